def numIslands(grid):
    m, n = len(grid), len(grid[0]) if grid else 0

    def sink(r, c):
        if not (0 <= r < n and 0 <= c < m) or grid[r][c] == "0":
            return 0
        grid[r][c] = "0"
        for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            sink(r + a, c + b)
        return 1

    return sum(sink(r, c) for r in range(m) for c in range(n))
