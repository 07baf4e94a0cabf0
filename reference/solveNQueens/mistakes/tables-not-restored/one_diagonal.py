def solveNQueens(n):
    found, rising, falling = [], set(), set()

    def place(queens):
        r = len(queens)
        if r == n:
            found.append(["." * c + "Q" + "." * (n - c - 1) for c in queens])
        for c in range(n):
            if c not in queens and r + c not in rising and r - c not in falling:
                rising.add(r + c)
                falling.add(r - c)
                place(queens + [c])
                rising.remove(r + c)

    place([])
    return found
