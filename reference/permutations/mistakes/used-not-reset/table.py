n = int(input())
used, path = [False] * (n + 1), []

def extend():
    if len(path) == n:
        print(*path)
    for x in range(1, n + 1):
        if not used[x]:
            used[x] = True
            path.append(x)
            extend()
            path.pop()

extend()
