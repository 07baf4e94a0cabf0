def nRooks(n):
    found, board = [], [["."] * n for _ in range(n)]

    def place(r, free):
        if not free:
            found.append(["".join(row) for row in board])
        for c in free:
            board[r][c] = "Q"
            place(r + 1, free - {c})

    place(0, set(range(n)))
    return found
