def combine(n, k):
    # Either n is in the subset or it is not.
    if k == 0:
        return [[]]
    if k > n:
        return []
    return combine(n - 1, k) + [rest + [n] for rest in combine(n - 1, k - 1)]
