"""Small inputs, explanations and the symptoms of each known mistake."""

from collections import Counter
from functools import partial
from itertools import combinations, product
from random import Random

from feedback_kit import (
    cuts,
    difference,
    graph_picture,
    lines,
    mistake,
    numbers,
    say,
    say_what_is_absent,
    spaced,
    without,
)

SIZE_LABEL = "vertices of a strip of triangles"
COLORS = (0, 1, 2)

# The number of vertices, then each edge as two digits.
PROBES = [
    *("1", "2", "2 01", "2 10", "3 02", "3 21"),
    *("3 01 02", "3 20 21", "3 10 12", "3 02 12", "3 01 12 20"),
    *("4 01 32", "4 01 02 21 23", "4 01 20 03 21 13 32", "4 30 12 01 23", "5 04 31 12 24 03"),
]


def read(text):
    v, _, *ends = numbers(text)
    return v, list(zip(ends[::2], ends[1::2], strict=True))


def graph_text(v, edges):
    return f"{v} {len(edges)}\n" + "".join(f"{a} {b}\n" for a, b in edges)


def probes():
    for v, *edges in map(str.split, PROBES):
        yield graph_text(v, edges)


def ladder():
    yield from (graph_text(v, []) for v in range(1, 7))
    for v, e in ((2, 1), (3, 1), (4, 1), (3, 2), (4, 2), (3, 3)):
        for edges in combinations(combinations(range(v), 2), e):
            for ways in product((1, -1), repeat=e):
                yield graph_text(v, [edge[::way] for edge, way in zip(edges, ways, strict=True)])
    random = Random(1)
    for v, e in [(4, 3), (4, 4), (4, 5), (5, 4), (5, 6), (5, 8), (6, 6), (6, 9)] * 6:
        edges = random.sample(list(combinations(range(v), 2)), e)
        yield graph_text(v, [random.sample(edge, 2) for edge in edges])


def shrink(text):
    v, edges = read(text)
    for cut in cuts(v):
        name = {old: new for new, old in enumerate(without(list(range(v)), cut))}
        yield graph_text(len(name), [(name[a], name[b]) for a, b in edges if {a, b} <= name.keys()])
    yield graph_text(v, [])
    yield from (graph_text(v, without(edges, cut)) for cut in cuts(len(edges)))


def strip(v):
    """Six colorings at any size, and a wrong color shows at once."""
    return graph_text(v, [(a, b) for b in range(v) for a in (b - 2, b - 1) if a >= 0])


def growth():
    return [(v, strip(v)) for v in (4, 6, *range(8, 21), 25, 30)]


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
    if len(colors) != v or not set(colors) <= set(COLORS):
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
        graph_picture(colors, edges, "An edge with one color at both ends", bad),
    )


def acts_like(runs, search):
    """With the colors tried from 0 up or from 2 down."""

    def model(names):
        return lambda text: Counter(tuple(names[c] for c in found) for found in search(*read(text)))

    return any(
        runs.act_like(model(names), lambda got: Counter(lines(got)))
        for names in (COLORS, COLORS[::-1])
    )


def proper(v, edges):
    return (c for c in product(COLORS, repeat=v) if all(c[a] != c[b] for a, b in edges))


def taken(u, edges, colors):
    return {colors[a + b - u] for a, b in edges if u in (a, b)}


def with_stale_colors(v, edges, writes_first, looks_once):
    """Looks at every neighbor, and leaves a vertex its last color on the way back."""
    colors = [None] * v

    def paint(u):
        if u == v:
            yield tuple(colors)
            return
        at_first = taken(u, edges, colors)
        for color in COLORS:
            allowed = color not in (at_first if looks_once else taken(u, edges, colors))
            if allowed or writes_first:
                colors[u] = color
            if allowed:
                yield from paint(u + 1)

    return paint(0)


def returning_early(v, edges, clears_at_the_end):
    """Returns from the last vertex's loop, which also skips taking its color back."""
    colors = [None] * v

    def paint(u):
        for color in COLORS:
            if color not in taken(u, edges, colors):
                colors[u] = color
                if u == v - 1:
                    yield tuple(colors)
                    return
                yield from paint(u + 1)
                colors[u] = None
        if clears_at_the_end:
            colors[u] = None

    return paint(0)


def with_spent_counters(v, edges):
    """An explicit stack on which a vertex that has tried every color never starts again."""
    colors = []
    for u in range(v):
        earlier = {colors[min(edge)] for edge in edges if max(edge) == u}
        free = [color for color in COLORS if color not in earlier]
        if u == v - 1 or not free:
            return [(*colors, color) for color in free]
        colors.append(free[0])
    return []


@mistake("stale-color")
def sees_colors_that_are_gone(runs):
    return acts_like(runs, with_spent_counters) or any(
        acts_like(runs, partial(with_stale_colors, writes_first=first, looks_once=once))
        for first, once in product((False, True), repeat=2)
    )


@mistake("edges-one-way")
def misses_half_the_edges(runs):
    return any(
        acts_like(
            runs, lambda v, edges, up=up: proper(v, [e for e in edges if (e[0] < e[1]) == up])
        )
        for up in (False, True)
    )


@mistake("returns-after-coloring")
def gives_the_last_vertex_one_color(runs):
    def fits(run, others):
        got, expected = lines(run.got), lines(run.expected)
        once_each = Counter({colors[others] for colors in expected})
        kept = Counter(colors[others] for colors in got)
        return run.finished and set(got) <= set(expected) and kept == once_each

    if any(acts_like(runs, partial(returning_early, clears_at_the_end=c)) for c in (False, True)):
        return True
    # The last vertex to be colored is v - 1, or 0 for a search that counts down.
    return any(
        all(fits(run, others) for run in runs.small) for others in (slice(-1), slice(1, None))
    )


@mistake("no-pruning")
def tries_every_assignment(runs):
    return runs.only_too_slow() and runs.finishes(strip(8)) and not runs.finishes(strip(24))
