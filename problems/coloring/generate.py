"""Prints a random input: generate.py SEED SHAPE V, and any further numbers of that shape.

About half of the edges are turned round.
"""

import itertools
import random
import sys
from collections.abc import Callable, Iterable, Sequence

Edge = tuple[int, int]

# A search meets at most this many partial colorings, whether it takes the vertices from the first,
# from the last, or by falling degree.
MAX_PARTIAL_COLORINGS = 10_000


def strip(rng: random.Random, vertices: Sequence[int]) -> list[Edge]:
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


def mirrored(rng: random.Random, v: int, loose: int, parts: int) -> list[Edge]:
    """As `sparse`, numbered from the other end: some colorings differ only in the first vertex."""
    return [(v - 1 - a, v - 1 - b) for a, b in sparse(rng, v, loose, parts)]


def gaps(rng: random.Random, v: int, isolated: int) -> list[Edge]:
    """One strip, which leaves some vertices out: 6 * 3^isolated colorings."""
    return strip(rng, sorted(rng.sample(range(v), v - isolated)))


def hub(_: random.Random, v: int, decisive: int) -> list[Edge]:
    """No coloring: the last vertex is joined to all of two colors, and to one of the third."""
    chain = [(a, b) for a, b in itertools.combinations(range(v - 1), 2) if b - a <= 2]
    return chain + [(a, v - 1) for a in range(v - 1) if a == decisive or (a - decisive) % 3]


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


def tangled(rng: random.Random, v: int, e: int) -> list[Edge]:
    """Some edges of a `dense` graph. It has colorings, with dead ends between them."""
    return rng.sample(dense(rng, v), e)


def complete(_: random.Random, v: int) -> list[Edge]:
    return list(itertools.combinations(range(v), 2))


SHAPES: dict[str, Callable[..., list[Edge]]] = {
    "sparse": sparse,
    "mirrored": mirrored,
    "gaps": gaps,
    "hub": hub,
    "blocked": blocked,
    "dense": dense,
    "tangled": tangled,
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
    if shape != "hub":  # whose decisive edge must stay the first or the last of its vertex
        rng.shuffle(edges)
    print(sizes[0], len(edges))
    for edge in edges:
        print(*rng.sample(edge, 2))
