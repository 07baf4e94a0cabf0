"""Queens by recursion, one to a row, with tables of the columns and diagonals under attack."""


def solveNQueens(n: int) -> list[list[str]]:
    boards: list[list[str]] = []
    queens: list[int] = []  # the column of the queen in each row so far
    column = [False] * n
    rising = [False] * (2 * n - 1)  # r + c is the same all along a / diagonal
    falling = [False] * (2 * n - 1)  # and r - c along a \ one; adding n - 1 makes it an index

    def place(r: int) -> None:
        if r == n:
            boards.append(["." * c + "Q" + "." * (n - 1 - c) for c in queens])
            return
        for c in range(n):
            if column[c] or rising[r + c] or falling[r - c + n - 1]:
                continue
            column[c] = rising[r + c] = falling[r - c + n - 1] = True
            queens.append(c)
            place(r + 1)
            queens.pop()
            column[c] = rising[r + c] = falling[r - c + n - 1] = False

    place(0)
    return boards


if __name__ == "__main__":
    for board in solveNQueens(int(input())):
        print("\n".join(board), end="\n\n")
