"""Prints an input: generate.py SEED SHAPE M N, and for `random` the percentage of land."""

import random
import sys
from collections.abc import Callable

Grid = list[list[bool]]


def scatter(rng: random.Random, m: int, n: int, percent: int) -> Grid:
    return [[rng.randrange(100) < percent for _ in range(n)] for _ in range(m)]


def checkerboard(rng: random.Random, m: int, n: int) -> Grid:
    """Nearly as many islands as fit: one in a hundred is sunk, so that the count is not known."""
    return [[(r + c) % 2 == 0 and rng.randrange(100) > 0 for c in range(n)] for r in range(m)]


def snake(rng: random.Random, m: int, n: int) -> Grid:
    """One winding path, which is deep whichever direction is tried first. Its tail is cut up."""
    grid = [[r % 2 == 0 or c == (n - 1 if r % 4 == 1 else 0) for c in range(n)] for r in range(m)]
    grid[-1] = [land and rng.randrange(4) > 0 for land in grid[-1]]
    return grid


SHAPES: dict[str, Callable[..., Grid]] = {
    "random": scatter,
    "checkerboard": checkerboard,
    "snake": snake,
}

if __name__ == "__main__":
    seed, shape, *sizes = sys.argv[1:]
    print(*sizes[:2])
    for row in SHAPES[shape](random.Random(seed), *map(int, sizes)):
        print("".join("1" if land else "0" for land in row))
