"""Islands by recursive flood fill."""

import sys

sys.setrecursionlimit(200_000)  # a map that is all land is 90,000 calls deep


def sink(grid: list[list[str]], r: int, c: int) -> None:
    """Turn the whole island at (r, c) into water, so that it is counted once."""
    if 0 <= r < len(grid) and 0 <= c < len(grid[r]) and grid[r][c] == "1":
        grid[r][c] = "0"
        sink(grid, r, c + 1)
        sink(grid, r - 1, c)
        sink(grid, r, c - 1)
        sink(grid, r + 1, c)


def numIslands(grid: list[list[str]]) -> int:
    islands = 0
    for r, row in enumerate(grid):
        for c in range(len(row)):
            if row[c] == "1":
                islands += 1
                sink(grid, r, c)
    return islands


if __name__ == "__main__":
    rows = int(input().split()[0])
    print(numIslands([list(input().strip()) for _ in range(rows)]))
