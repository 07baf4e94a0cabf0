"""Rooks by recursion, one to a row, with a table of the columns in use."""


def nRooks(n: int) -> list[list[str]]:
    boards: list[list[str]] = []
    rows: list[str] = []
    taken = [False] * n

    def place() -> None:
        if len(rows) == n:
            boards.append(rows.copy())
            return
        for c in range(n):
            if not taken[c]:
                taken[c] = True
                rows.append("." * c + "Q" + "." * (n - 1 - c))
                place()
                rows.pop()
                taken[c] = False

    place()
    return boards


if __name__ == "__main__":
    for board in nRooks(int(input())):
        print("\n".join(board), end="\n\n")
