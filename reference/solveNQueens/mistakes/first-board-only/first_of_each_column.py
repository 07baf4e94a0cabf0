def solveNQueens(n):
    def complete(queens):
        r = len(queens)
        if r == n:
            return ["." * c + "Q" + "." * (n - c - 1) for c in queens]
        for c in range(n):
            if all(abs(c - q) not in (0, r - i) for i, q in enumerate(queens)):
                if board := complete(queens + [c]):
                    return board

    return [board for c in range(n) if (board := complete([c]))]
