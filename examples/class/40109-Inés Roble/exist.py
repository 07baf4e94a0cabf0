DR = [0, -1, 0, 1]
DC = [1, 0, -1, 0]


def backtrack(grid, s, pos, row, col):
    if pos == len(s):
        return 1
    keep = grid[row][col]
    grid[row][col] = " "
    d = 0
    hit = 0
    while d < 4 and not hit:
        if grid[row + DR[d]][col + DC[d]] == s[pos]:
            hit = backtrack(grid, s, pos + 1, row + DR[d], col + DC[d])
        d += 1
    grid[row][col] = keep
    return hit


height, width = map(int, input().split())
wall = [" "] * (width + 2)
g = [wall] + [list(" " + input().strip() + " ") for _ in range(height)] + [wall]
s = input().strip()
answer = "false"
for row in range(1, height + 1):
    for col in range(1, width + 1):
        if g[row][col] == s[0] and backtrack(g, s, 1, row, col):
            answer = "true"
print(answer)
