def coloring(v, edges):
    earlier = {u: [min(e) for e in edges if max(e) == u] for u in range(v)}
    finished, stack = [], [[]]
    while stack:
        colors = stack.pop()
        if len(colors) == v:
            finished.append(colors)
        else:
            banned = {colors[w] for w in earlier[len(colors)]}
            stack += [colors + [c] for c in {0, 1, 2} - banned]
    return finished
