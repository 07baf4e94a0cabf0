n, k = map(int, input().split())
path = []

def extend(start, depth):
    if depth == k:
        print(*path)
        return
    for i in range(start, n - (k - depth) + 2):
        path.append(i)
        extend(i + 1, depth + 1)

extend(1, 0)
