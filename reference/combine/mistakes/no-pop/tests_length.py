def combine(n, k):
    found, path = [], []

    def extend(start):
        if len(path) == k:
            found.append(path[:])
            return
        for i in range(start, n + 1):
            path.append(i)
            extend(i + 1)

    extend(1)
    return found
