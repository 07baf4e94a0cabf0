n, k = map(int, input().split())
path = list(range(1, k + 1))
while True:
    print(*path)
    movable = [p for p in range(k) if path[p] < n - k + p + 1]
    if not movable:
        break
    p = movable[-1]
    path[p:] = range(path[p] + 1, path[p] + 1 + k - p)
