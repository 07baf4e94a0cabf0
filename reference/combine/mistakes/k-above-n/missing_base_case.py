def combine(n, k):
    if k == 0:
        return [[]]
    if k == n:
        return [list(range(1, n + 1))]
    return combine(n - 1, k) + [rest + [n] for rest in combine(n - 1, k - 1)]
