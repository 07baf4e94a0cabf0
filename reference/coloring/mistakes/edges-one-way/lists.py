v, e = map(int, input().split())
near = [[] for _ in range(v)]
for _ in range(e):
    a, b = map(int, input().split())
    near[a].append(b)

def paint(colors):
    u = len(colors)
    if u == v:
        print(*colors)
        return
    for color in range(3):
        if all(colors[w] != color for w in near[u] if w < u):
            paint(colors + [color])

paint([])
