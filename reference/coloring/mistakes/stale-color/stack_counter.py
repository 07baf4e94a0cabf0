v, e = map(int, input().split())
edges = [sorted(map(int, input().split())) for _ in range(e)]
colors, u = [-1] * v, 0
while u >= 0:
    colors[u] += 1
    if colors[u] > 2:
        u -= 1
    elif all(colors[a] != colors[u] for a, b in edges if b == u):
        if u == v - 1:
            print(*colors)
        else:
            u += 1
