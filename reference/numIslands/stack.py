"""Islands by flood fill with a stack of the cells whose neighbors are still to be tried."""


def sink(grid: list[list[str]], row: int, column: int) -> None:
    """Turn the whole island at (row, column) into water, so that it is counted once."""
    m, n = len(grid), len(grid[0])
    grid[row][column] = "0"
    stack = [(row, column)]
    while stack:
        row, column = stack.pop()
        for r, c in (row, column + 1), (row - 1, column), (row, column - 1), (row + 1, column):
            if 0 <= r < m and 0 <= c < n and grid[r][c] == "1":
                grid[r][c] = "0"
                stack.append((r, c))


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
