def numIslands(grid):
    def sink(r, c):
        if r == len(grid) or c == len(grid[0]) or grid[r][c] == "0":
            return 0
        grid[r][c] = "0"
        sink(r + 1, c)
        sink(r, c + 1)
        return 1

    return sum(sink(r, c) for r, row in enumerate(grid) for c in range(len(row)))
