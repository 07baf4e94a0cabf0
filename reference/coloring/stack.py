"""Three-colorings without recursion: the colors are the stack, and its top is where to resume."""


def coloring(v: int, edges: list[list[int]]) -> list[list[int]]:
    earlier: list[list[int]] = [[] for _ in range(v)]  # the neighbors that are colored first
    for a, b in edges:
        earlier[max(a, b)].append(min(a, b))
    found: list[list[int]] = []
    colors: list[int] = []
    color = 0  # the next one to try on the vertex len(colors)
    while colors or color < 3:
        if color == 3:  # nothing is left to try here, so go back one vertex
            color = colors.pop() + 1
        elif any(colors[other] == color for other in earlier[len(colors)]):
            color += 1
        else:
            colors.append(color)
            color = 0
            if len(colors) == v:
                found.append(colors.copy())
                color = colors.pop() + 1  # the last vertex may have other colors too
    return found


if __name__ == "__main__":
    v, e = map(int, input().split())
    edges = [list(map(int, input().split())) for _ in range(e)]
    for colors in coloring(v, edges):
        print(" ".join(map(str, colors)))
