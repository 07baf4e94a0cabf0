def coloring(v, edges):
    found, colors = [], [None] * v
    near = [[a + b - u for a, b in edges if u in (a, b)] for u in range(v)]

    def paint(u):
        if u == v:
            found.append(colors[:])
            return
        for color in range(3):
            if all(colors[w] != color for w in near[u]):
                colors[u] = color
                paint(u + 1)

    paint(0)
    return found
