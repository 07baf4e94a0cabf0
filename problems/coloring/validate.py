"""Checks an input: v and e, then e edges of a simple graph with few enough colorings."""

import re
import sys

MAX_VERTICES = 30
MAX_COLORINGS = 20_000
PAIR = re.compile(r"[ \t]*-?[0-9]{1,9}[ \t]+-?[0-9]{1,9}\s*")


def flaw(text: str) -> str | None:
    size, *lines = text.rstrip().split("\n")
    if not PAIR.fullmatch(size):
        return "line 1 should have two whole numbers, v and e"
    v, e = map(int, size.split())
    if not 1 <= v <= MAX_VERTICES:
        return f"v should be from 1 to {MAX_VERTICES}, not {v}"
    if len(lines) != e:
        return f"e is {e}, but the number of lines after the first is {len(lines)}"
    neighbors: list[set[int]] = [set() for _ in range(v)]
    for number, line in enumerate(lines, 2):
        if not PAIR.fullmatch(line):
            return f"line {number} should have two whole numbers, the ends of an edge"
        a, b = map(int, line.split())
        if not (0 <= a < v and 0 <= b < v):
            return f"line {number}: the vertices are numbered from 0 to {v - 1}"
        if a == b:
            return f"line {number} joins vertex {a} to itself"
        if b in neighbors[a]:
            return f"line {number} repeats the edge between {a} and {b}"
        neighbors[a].add(b)
        neighbors[b].add(a)
    if has_too_many_colorings(neighbors):
        return f"this graph has more than {MAX_COLORINGS:,} colorings; add edges or drop vertices"
    return None


def has_too_many_colorings(neighbors: list[set[int]]) -> bool:
    # Vertices with few neighbors go last, where they cannot multiply the dead ends.
    left = set(range(len(neighbors)))
    order: list[tuple[int, set[int]]] = []
    while left:
        vertex = min(left, key=lambda other: len(neighbors[other] & left))
        left.remove(vertex)
        order.insert(0, (vertex, neighbors[vertex] & left))
    colors = [0] * len(order)

    def count(at: int) -> int:
        if at == len(order):
            return 1
        vertex, earlier = order[at]
        total = 0
        for color in {0, 1, 2} - {colors[other] for other in earlier}:
            if total <= MAX_COLORINGS:
                colors[vertex] = color
                total += count(at + 1)
        return total

    # The first vertex keeps color 0, and each of its other two gives as many colorings.
    return 3 * count(1) > MAX_COLORINGS


if __name__ == "__main__":
    sys.exit(flaw(sys.stdin.read()))
