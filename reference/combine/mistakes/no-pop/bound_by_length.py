n, k = map(int, input().split())
path = []

def extend(start):
    if len(path) == k:
        print(*path)
        return
    for i in range(start, n - (k - len(path)) + 2):
        path.append(i)
        extend(i + 1)

extend(1)
