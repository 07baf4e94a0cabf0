"""Prints an input: generate.py SEED SHAPE M N, and a percentage for `random` and `maze`."""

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


def spiral(rng: random.Random, m: int, n: int) -> Grid:
    """One path that winds inwards, so a fill must go all four ways. It is cut in a few places."""
    grid = [[False] * n for _ in range(m)]
    r, c, dr, dc = 0, -1, 0, 1
    length, next_length = n, m - 1
    while length > 0:
        for _ in range(length):
            r, c = r + dr, c + dc
            grid[r][c] = rng.randrange(m * n) > 4
        is_first_turn = (r, c) == (0, n - 1)
        length, next_length = next_length, length - (1 if is_first_turn else 2)
        dr, dc = dc, -dr
    return grid


def maze(rng: random.Random, m: int, n: int, percent: int) -> Grid:
    """Long corridors that branch. `percent` of the walls are opened, which makes loops."""
    grid = [[(r + c) % 2 * percent > rng.randrange(100) for c in range(n)] for r in range(m)]
    waiting = [(0, 0, 0, 0)]
    while waiting:
        r, c, dr, dc = waiting.pop()
        if 0 <= r < m and 0 <= c < n and not grid[r][c]:
            grid[r - dr][c - dc] = rng.randrange(m * n) > 20  # a few corridors are cut
            grid[r][c] = True
            turns = rng.sample([(0, 1), (1, 0), (0, -1), (-1, 0)], 4)
            waiting += [(r + 2 * dr, c + 2 * dc, dr, dc) for dr, dc in turns]
    return grid


def comb(rng: random.Random, m: int, n: int) -> Grid:
    """Teeth that grow towards the right, and are joined only by the last rows."""
    tops = sorted((rng.randrange(m) for _ in range(n)), reverse=True)
    return [
        [r >= tops[c] if c % 2 == 0 else r >= m - 3 and rng.randrange(3) > 0 for c in range(n)]
        for r in range(m)
    ]


def stairs(rng: random.Random, m: int, n: int) -> Grid:
    """Bands that run down to the left, with a few bridges."""
    return [[(r + c) % 4 < 2 or rng.randrange(6) == 0 for c in range(n)] for r in range(m)]


def rings(rng: random.Random, m: int, n: int) -> Grid:
    """Islands in lakes in islands, with a few bridges."""
    return [
        [min(r, c, m - 1 - r, n - 1 - c) % 2 == 0 or rng.randrange(m * n) < 8 for c in range(n)]
        for r in range(m)
    ]


def fractal(rng: random.Random, m: int, n: int) -> Grid:
    """An H with a smaller H at each tip. A queue reaches all the last tips at once."""
    grid = [[r == 0 and c <= n // 2 for c in range(n)] for r in range(m)]
    for r in range(m // 2):
        grid[r][n // 2] = True
    tips, arm = [(m // 2, n // 2)], (min(m, n) + 1) // 4
    while arm > 1:
        for r, c in tips:
            for step in range(-arm, arm + 1):
                grid[r][c + step] = grid[r + step][c - arm] = grid[r + step][c + arm] = True
        tips = [(r + dr, c + dc) for r, c in tips for dr in (-arm, arm) for dc in (-arm, arm)]
        arm //= 2
    grid[-1] = [rng.randrange(2) == 0 for _ in range(n)]
    return grid


SHAPES: dict[str, Callable[..., Grid]] = {"random": scatter} | {
    shape.__name__: shape
    for shape in (checkerboard, snake, spiral, maze, comb, stairs, rings, fractal)
}

if __name__ == "__main__":
    seed, shape, *sizes = sys.argv[1:]
    print(*sizes[:2])
    for row in SHAPES[shape](random.Random(seed), *map(int, sizes)):
        print("".join("1" if land else "0" for land in row))
