"""Queens by recursion, one to a row, testing each square against the earlier queens."""


def is_safe(queens: list[int], column: int) -> bool:
    """May the next row's queen stand in this column?"""
    rows_apart = len(queens)
    for other in queens:
        if other == column or abs(other - column) == rows_apart:
            return False
        rows_apart -= 1
    return True


def solveNQueens(n: int) -> list[list[str]]:
    boards: list[list[str]] = []
    queens: list[int] = []  # the column of the queen in each row so far

    def place() -> None:
        if len(queens) == n:
            boards.append(["." * c + "Q" + "." * (n - 1 - c) for c in queens])
            return
        for column in range(n):
            if is_safe(queens, column):
                queens.append(column)
                place()
                queens.pop()

    place()
    return boards


if __name__ == "__main__":
    for board in solveNQueens(int(input())):
        print("\n".join(board), end="\n\n")
