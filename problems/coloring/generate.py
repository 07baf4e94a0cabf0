"""Prints a random input: generate.py SEED SHAPE V, and for `sparse` two more numbers.

Every shape is built outwards from vertex 0, so that coloring the vertices in their order meets few
dead ends. The edges are then shuffled, and about half of them turned round.
"""

import itertools
import random
import sys

Edge = tuple[int, int]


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


SHAPES = {"sparse": sparse, "blocked": blocked, "dense": dense, "complete": complete}

if __name__ == "__main__":
    seed, shape, *sizes = sys.argv[1:]
    rng = random.Random(seed)
    edges = SHAPES[shape](rng, *map(int, sizes))
    rng.shuffle(edges)
    print(sizes[0], len(edges))
    for edge in edges:
        print(*rng.sample(edge, 2))
