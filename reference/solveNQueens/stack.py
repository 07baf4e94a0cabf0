"""Queens without recursion: the placed queens are the stack, and its top is where to resume."""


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
    column = 0  # the next one to try in the row below them
    while queens or column < n:
        if column == n:  # nothing is left to try in this row, so go back one
            column = queens.pop() + 1
        elif not is_safe(queens, column):
            column += 1
        else:
            queens.append(column)
            column = 0
            if len(queens) == n:
                boards.append(["." * c + "Q" + "." * (n - 1 - c) for c in queens])
                column = queens.pop() + 1
    return boards


if __name__ == "__main__":
    for board in solveNQueens(int(input())):
        print("\n".join(board), end="\n\n")
