def numIslands(grid):
    def sink(r, c):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] == "0":
            return 0
        grid[r][c] = "0"
        for a, b in ((0, 1), (1, 0), (1, 1), (0, -1), (-1, 0)):
            sink(r + a, c + b)
        return 1

    return sum(sink(r, c) for r, row in enumerate(grid) for c in range(len(row)))
