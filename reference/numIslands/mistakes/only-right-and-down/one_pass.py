m, n = map(int, input().split())
grid = [input() for _ in range(m)]
count = 0
for r in range(m):
    for c in range(n):
        joined = (r and grid[r - 1][c] == "1") or (c and grid[r][c - 1] == "1")
        count += grid[r][c] == "1" and not joined
print(count)
