def combine(n, k):
    found = []

    def extend(start, path):
        if len(path) == k:
            found.append(path)
            return
        if n - start < k - len(path):
            return
        for i in range(start, n + 1):
            extend(i + 1, path + [i])

    extend(1, [])
    return found
