m, n = map(int, input().split())
land = {(r, c) for r in range(m) for c, x in enumerate(input()) if x == "1"}
count = 0
while land:
    count += 1
    island = [land.pop()]
    for r, c in island:
        near = {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} & land
        land -= near
        island += near
if m:
    print(count)
