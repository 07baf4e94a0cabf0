def numIslands(grid):
    land = {(r, c) for r, row in enumerate(grid) for c, x in enumerate(row) if x == "1"}
    count = 0
    while land:
        count += 1
        island = [land.pop()]
        for r, c in island:
            near = {(r + a, c + b) for a in (-1, 0, 1) for b in (-1, 0, 1)} & land
            land -= near
            island += near
    return count
