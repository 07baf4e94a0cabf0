n = int(input())
found, path = [], []

def extend():
    if len(path) == n:
        found.append(path)
    for x in range(1, n + 1):
        if x not in path:
            path.append(x)
            extend()
            path.pop()

extend()
print("\n".join(" ".join(map(str, p)) for p in found))
