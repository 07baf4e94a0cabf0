m, n = map(int, input().split())
board = [input() for _ in range(m)]
start = tuple(map(int, input().split()))
free = {(r, c) for r in range(m) for c in range(n)} - {start}

def enter(r, c):
    print(board[r][c], end="")
    near = [p for p in ((r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c)) if p in free]
    free.difference_update(near)
    for p in near:
        enter(*p)

enter(*start)
