"""Checks what the constraints cannot say: that the graph has few enough colorings."""

import sys

MAX_COLORINGS = 20_000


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
    v, _, *ends = map(int, sys.stdin.read().split())
    edges = list(zip(ends[::2], ends[1::2], strict=True))
    if has_too_many_colorings([{a + b - at for a, b in edges if at in (a, b)} for at in range(v)]):
        sys.exit(f"this graph has more than {MAX_COLORINGS:,} colorings")
