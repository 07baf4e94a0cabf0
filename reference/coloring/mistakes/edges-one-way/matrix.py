v, e = map(int, input().split())
joined = [[False] * v for _ in range(v)]
for _ in range(e):
    a, b = map(int, input().split())
    joined[a][b] = True

def paint(colors):
    u = len(colors)
    if u == v:
        return print(*colors)
    for color in range(3):
        if not any(joined[w][u] and colors[w] == color for w in range(u)):
            paint(colors + [color])

paint([])
