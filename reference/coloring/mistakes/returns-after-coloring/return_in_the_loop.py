def coloring(v, edges):
    found = []

    def paint(colors):
        u = len(colors)
        for color in (2, 1, 0):
            if all(colors[min(edge)] != color for edge in edges if max(edge) == u):
                if u == v - 1:
                    found.append(colors + [color])
                    return
                paint(colors + [color])

    paint([])
    return found
