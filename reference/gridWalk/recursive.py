"""A depth-first walk by recursion."""

import sys

sys.setrecursionlimit(200_000)  # Python's own 1,000 is too few for a walk through 2,500 cells

STEPS = ((0, 1), (-1, 0), (0, -1), (1, 0))  # right, up, left, down


def gridWalk(board: list[list[str]], r: int, c: int) -> str:
    m, n = len(board), len(board[0])
    visited = [[False] * n for _ in range(m)]
    letters: list[str] = []

    def enter(r: int, c: int) -> None:
        if 0 <= r < m and 0 <= c < n and not visited[r][c]:
            visited[r][c] = True  # for good: unlike a search, a walk never undoes this
            letters.append(board[r][c])
            for dr, dc in STEPS:
                enter(r + dr, c + dc)

    enter(r, c)
    return "".join(letters)


if __name__ == "__main__":
    rows = int(input().split()[0])
    board = [list(input().strip()) for _ in range(rows)]
    r, c = map(int, input().split())
    print(gridWalk(board, r, c))
