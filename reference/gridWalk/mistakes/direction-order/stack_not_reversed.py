m, n = map(int, input().split())
left = {(r, c): x for r in range(m) for c, x in enumerate(input())}
stack = [tuple(map(int, input().split()))]
while stack:
    r, c = stack.pop()
    if (r, c) in left:
        print(left.pop((r, c)), end="")
        stack += [(r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c)]
