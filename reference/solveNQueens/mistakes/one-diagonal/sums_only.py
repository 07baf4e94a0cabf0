def solveNQueens(n):
    def place(queens, sums):
        r = len(queens)
        if r == n:
            yield ["." * c + "Q" + "." * (n - c - 1) for c in queens]
        for c in range(n):
            if c not in queens and r + c not in sums:
                yield from place(queens + [c], sums + [r + c])

    return list(place([], []))
