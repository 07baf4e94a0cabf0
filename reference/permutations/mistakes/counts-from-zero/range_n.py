def permutations(n):
    paths = [[]]
    for _ in range(n):
        paths = [path + [x] for path in paths for x in range(n) if x not in path]
    return paths
