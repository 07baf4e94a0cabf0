"""Prints a random input: generate.py SEED SHAPE V, and for `sparse` two more numbers.

The edges are shuffled, and about half of them turned round.
"""

import itertools
import random
import sys
from collections.abc import Callable, Iterable

Edge = tuple[int, int]

# A search meets at most this many partial colorings, whether it takes the vertices from the first,
# from the last, or by falling degree.
MAX_PARTIAL_COLORINGS = 10_000


def strip(rng: random.Random, vertices: range) -> list[Edge]:
    """Triangles that share sides: the colors of the first two vertices decide all the others."""
    side = (vertices[0], vertices[1])
    edges = [side]
    for vertex in vertices[2:]:
        edges += [(end, vertex) for end in side]
        side = (rng.choice(side), vertex)
    return edges


def sparse(rng: random.Random, v: int, loose: int, parts: int) -> list[Edge]:
    """Separate strips, and `loose` vertices hung on by one edge: 6^parts * 2^loose colorings."""
    fixed = v - loose
    edges = [edge for part in range(parts) for edge in strip(rng, range(part, fixed, parts))]
    return edges + [(rng.randrange(fixed), vertex) for vertex in range(fixed, v)]


def blocked(rng: random.Random, v: int) -> list[Edge]:
    """No coloring, which shows only at the last vertex: it has neighbors of all three colors."""
    edges = strip(rng, range(v - 1))
    colors = {0: 0, 1: 1}
    for (a, vertex), (b, _) in zip(edges[1::2], edges[2::2], strict=True):
        colors[vertex] = 3 - colors[a] - colors[b]
    classes = ([vertex for vertex in colors if colors[vertex] == color] for color in range(3))
    return edges + [(rng.choice(members), v - 1) for members in classes]


def dense(rng: random.Random, v: int) -> list[Edge]:
    """As many edges as three colors allow, which leaves six colorings."""
    colors = [color for _ in range(0, v, 3) for color in rng.sample(range(3), 3)]
    return [(a, b) for a, b in complete(rng, v) if colors[a] != colors[b]]


def complete(_: random.Random, v: int) -> list[Edge]:
    return list(itertools.combinations(range(v), 2))


SHAPES: dict[str, Callable[..., list[Edge]]] = {
    "sparse": sparse,
    "blocked": blocked,
    "dense": dense,
    "complete": complete,
}


def is_quick(neighbors: list[set[int]], order: Iterable[int]) -> bool:
    partials: list[dict[int, int]] = [{}]
    met = 0
    for vertex in order:
        partials = [
            colors | {vertex: color}
            for colors in partials
            for color in {0, 1, 2} - set(map(colors.get, neighbors[vertex]))
        ]
        met += len(partials)
        if met > MAX_PARTIAL_COLORINGS:
            return False
    return True


def generate(rng: random.Random, shape: str, v: int, *sizes: int) -> list[Edge]:
    while True:
        edges = SHAPES[shape](rng, v, *sizes)
        neighbors = [{a + b - at for a, b in edges if at in (a, b)} for at in range(v)]
        by_degree = sorted(range(v), key=lambda vertex: -len(neighbors[vertex]))
        if all(is_quick(neighbors, order) for order in (range(v)[::-1], by_degree, range(v))):
            return edges


if __name__ == "__main__":
    seed, shape, *sizes = sys.argv[1:]
    rng = random.Random(seed)
    edges = generate(rng, shape, *map(int, sizes))
    rng.shuffle(edges)
    print(sizes[0], len(edges))
    for edge in edges:
        print(*rng.sample(edge, 2))
