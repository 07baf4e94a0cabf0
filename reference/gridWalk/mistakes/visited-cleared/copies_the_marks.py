m, n = map(int, input().split())
board = [input() for _ in range(m)]

def enter(r, c, seen):
    if 0 <= r < m and 0 <= c < n and (r, c) not in seen:
        print(board[r][c], end="")
        for a, b in ((r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c)):
            enter(a, b, seen | {(r, c)})

enter(*map(int, input().split()), set())
