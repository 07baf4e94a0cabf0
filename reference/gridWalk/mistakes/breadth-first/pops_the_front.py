m, n = map(int, input().split())
left = {(r, c): x for r in range(m) for c, x in enumerate(input())}
waiting = [tuple(map(int, input().split()))]
while waiting:
    r, c = waiting.pop(0)
    if (r, c) in left:
        print(left.pop((r, c)), end="")
        waiting += [(r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c)]
