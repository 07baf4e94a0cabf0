n, k = map(int, input().split())

def extend(start, path):
    if len(path) == k:
        print(*path)
        return
    for i in range(start, n - (k - len(path)) + 1):
        extend(i + 1, path + [i])

extend(1, [])
