n = int(input())

def extend(path):
    if len(path) == n:
        print(*path)
        return
    for x in range(n + 1):
        if x not in path:
            extend(path + [x])

extend([])
