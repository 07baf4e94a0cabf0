def solveNQueens(n):
    # Each queen strikes squares out of the rows below it.
    def fill(open_squares):
        if not open_squares:
            return [[]]
        boards = []
        for x in open_squares[0]:
            below = [s - {x, x - d, x + d} for d, s in enumerate(open_squares[1:], start=1)]
            if all(below):
                line = "Q".rjust(x + 1, ".") + "." * (n - 1 - x)
                boards += [[line] + lower for lower in fill(below)]
        return boards

    return fill([set(range(n))] * n)
