"""Rooks without recursion: the placed rooks are the stack, and its top is where to resume."""


def nRooks(n: int) -> list[list[str]]:
    boards: list[list[str]] = []
    rooks: list[int] = []  # the column of the rook in each row so far
    column = 0  # the next one to try in the row below them
    while rooks or column < n:
        if column == n:  # nothing is left to try in this row, so go back one
            column = rooks.pop() + 1
        elif column in rooks:
            column += 1
        else:
            rooks.append(column)
            column = 0
            if len(rooks) == n:
                boards.append(["." * c + "Q" + "." * (n - 1 - c) for c in rooks])
                column = rooks.pop() + 1
    return boards


if __name__ == "__main__":
    for board in nRooks(int(input())):
        print("\n".join(board), end="\n\n")
