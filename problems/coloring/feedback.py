"""Explains a wrong answer in the exercise's own terms."""

from feedback_kit import (
    difference,
    graph_picture,
    lines,
    numbers,
    say,
    say_what_is_absent,
    spaced,
    translated,
)

SIZE_LABEL = translated("vertices of a strip of triangles", zh="三角形条带的顶点数")


def read(text):
    v, _, *ends = numbers(text)
    return v, list(zip(ends[::2], ends[1::2], strict=True))


def growth():
    """A strip of triangles has six colorings at any size, and a wrong color shows at once."""
    for v in (4, 6, *range(8, 21), 25, 30):
        edges = [f"{a} {b}\n" for b in range(v) for a in (b - 2, b - 1) if a >= 0]
        yield v, f"{v} {len(edges)}\n" + "".join(edges)


def explain(text, expected, got):
    v, edges = read(text)
    found = difference(lines(expected), lines(got))
    if not found.wrong:
        return say_what_is_absent(
            found,
            len(lines(expected)),
            ("coloring", "着色方案"),
            draw=lambda colors, caption: graph_picture(colors, edges, caption),
        )
    colors, line = found.wrong[0], spaced(found.wrong[0])
    if len(colors) != v or not set(colors) <= {0, 1, 2}:
        return say(
            f"The line {line} is not a coloring, which gives each vertex one of 0, 1 and 2. "
            f"The number of vertices is {v}.",
            f"{line} 不是着色方案：{v} 个顶点应各有 0、1、2 中的一种颜色。",
        )
    bad = [(a, b) for a, b in edges if colors[a] == colors[b]]
    a, b = bad[0]
    return say(
        f"In the coloring {line}, edge {a}-{b} has color {colors[a]} at both ends.",
        f"着色方案 {line} 中，边 {a}-{b} 的两端都是颜色 {colors[a]}。",
        graph_picture(
            colors, edges, translated("An edge with one color at both ends", zh="两端同色的边"), bad
        ),
    )
