def numIslands(grid):
    land = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == "1"}
    islands = 0
    while land:
        islands += 1
        shore = [land.pop()]
        for r, c in shore:
            near = land & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            land -= near
            shore.extend(near)
    return islands
