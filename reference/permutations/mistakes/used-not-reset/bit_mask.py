n, used = int(input()), 0

def extend(path):
    global used
    if len(path) == n:
        print(*path)
    for x in range(1, n + 1):
        if not used >> x & 1:
            used |= 1 << x
            extend(path + [x])

extend([])
