n = int(input())
todo = [()]
while todo:
    prefix = todo.pop()
    if len(prefix) == n:
        print(*prefix)
        continue
    todo.extend(prefix + (x,) for x in range(n, 0, -1) if x not in prefix)
