def coloring(v, edges):
    found, colors = [], [0] * v

    def paint(u):
        if u < v:
            for colors[u] in range(3):
                paint(u + 1)
        elif all(colors[a] != colors[b] for a, b in edges):
            found.append(colors[:])

    paint(0)
    return found
