n = int(input())
board, taken = [["."] * n for _ in range(n)], [False] * n

def place(r):
    if r == n:
        print("\n".join(map("".join, board)))
    for c in range(n):
        if not taken[c]:
            board[r][c], taken[c] = "Q", True
            place(r + 1)
            taken[c] = False

place(0)
