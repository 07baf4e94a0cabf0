def combine(n, k):
    found = []

    def extend(start, path):
        if len(path) == k:
            found.append(path)
            return
        for i in range(start, n - (k - len(path)) + 2):
            extend(start + 1, path + [i])

    extend(1, [])
    return found
