n, k = map(int, input().split())
stack = [(n, [])]
while stack:
    top, path = stack.pop()
    if len(path) == k:
        print(*path)
        continue
    for i in range(k - len(path), top + 1):
        stack.append((i, path + [i]))
