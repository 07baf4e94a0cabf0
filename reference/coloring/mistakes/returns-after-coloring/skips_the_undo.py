v, e = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(e)]
near = [[a + b - u for a, b in edges if u in (a, b)] for u in range(v)]
colors = [-1] * v

def paint(u):
    for color in range(3):
        if all(colors[w] != color for w in near[u]):
            colors[u] = color
            if u == v - 1:
                print(*colors)
                return
            paint(u + 1)
            colors[u] = -1

paint(0)
