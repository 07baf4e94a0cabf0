m, n = map(int, input().split())
a = [list(input()) for _ in range(m)]


def sink(x, y):
    if x in range(m) and y in range(n) and a[x][y] == "1":
        a[x][y] = "0"
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                sink(x + dx, y + dy)


cnt = 0
for x in range(m):
    for y in range(n):
        cnt += a[x][y] == "1"
        sink(x, y)
print(cnt)
