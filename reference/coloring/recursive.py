"""Three-colorings by recursion, one vertex at a time."""

UNCOLORED = -1


def coloring(v: int, edges: list[list[int]]) -> list[list[int]]:
    neighbors: list[list[int]] = [[] for _ in range(v)]
    for a, b in edges:
        neighbors[a].append(b)
        neighbors[b].append(a)
    found: list[list[int]] = []
    colors = [UNCOLORED] * v

    def paint(vertex: int) -> None:
        if vertex == v:
            found.append(colors.copy())
            return
        for color in range(3):
            if all(colors[other] != color for other in neighbors[vertex]):
                colors[vertex] = color
                paint(vertex + 1)
                colors[vertex] = UNCOLORED  # or it would hold back the vertices before it

    paint(0)
    return found


if __name__ == "__main__":
    v, e = map(int, input().split())
    edges = [list(map(int, input().split())) for _ in range(e)]
    for colors in coloring(v, edges):
        print(" ".join(map(str, colors)))
