v, e = map(int, input().split())
edges = [sorted(map(int, input().split())) for _ in range(e)]
colors = [-1]
while colors:
    u = len(colors) - 1
    colors[u] += 1
    if colors[u] == 3:
        colors.pop()
    elif all(colors[a] != colors[u] for a, b in edges if b == u):
        if u == v - 1:
            print(*colors)
            colors.pop()
        else:
            colors.append(-1)
