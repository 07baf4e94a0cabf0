"""Three-colorings by recursion, leaving the vertices with few neighbors until last.

The cases do not need this order. It keeps the search quick on any input, such as one where four
joined vertices follow many isolated ones, and so this program gives the expected output.
"""

UNCOLORED = -1


def search_order(neighbors: list[set[int]]) -> list[int]:
    left = set(range(len(neighbors)))
    easiest_first: list[int] = []
    while left:
        vertex = min(left, key=lambda other: len(neighbors[other] & left))
        left.remove(vertex)
        easiest_first.append(vertex)
    return easiest_first[::-1]


def coloring(v: int, edges: list[list[int]]) -> list[list[int]]:
    neighbors: list[set[int]] = [set() for _ in range(v)]
    for a, b in edges:
        neighbors[a].add(b)
        neighbors[b].add(a)
    order = search_order(neighbors)
    found: list[list[int]] = []
    colors = [UNCOLORED] * v

    def paint(done: int) -> None:
        if done == v:
            found.append(colors.copy())
            return
        vertex = order[done]
        for color in {0, 1, 2} - {colors[other] for other in neighbors[vertex]}:
            colors[vertex] = color
            paint(done + 1)
        colors[vertex] = UNCOLORED

    paint(0)
    return sorted(found)


if __name__ == "__main__":
    v, e = map(int, input().split())
    edges = [list(map(int, input().split())) for _ in range(e)]
    for colors in coloring(v, edges):
        print(" ".join(map(str, colors)))
