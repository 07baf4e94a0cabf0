def safe(queens, col):
    row = len(queens)
    for r, c in enumerate(queens):
        if c == col or row - r == c - col:
            return False
    return True


def solveNQueens(n):
    boards = []

    def search(queens):
        if len(queens) == n:
            boards.append([("." * c + "Q").ljust(n, ".") for c in queens])
        for col in range(n):
            if safe(queens, col):
                search(queens + [col])

    search([])
    return boards
