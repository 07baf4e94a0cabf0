v, e = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(e)]
colors = [-1] * v

def paint(u):
    if u == v:
        print(*colors)
        return
    for colors[u] in range(3):
        if all(colors[a] != colors[b] for a, b in edges if u in (a, b)):
            paint(u + 1)

paint(0)
