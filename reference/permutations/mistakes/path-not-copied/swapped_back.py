def permutations(n):
    found, items = [], list(range(1, n + 1))

    def extend(k):
        if k == n:
            found.append(items)
        for i in range(k, n):
            items[k], items[i] = items[i], items[k]
            extend(k + 1)
            items[k], items[i] = items[i], items[k]

    extend(0)
    return found
