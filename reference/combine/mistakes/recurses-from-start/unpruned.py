n, k = map(int, input().split())

def extend(start, path):
    if len(path) == k:
        return print(*path)
    for i in range(start, n + 1):
        extend(start + 1, path + [i])

extend(1, [])
