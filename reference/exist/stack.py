"""Word search without recursion: the stack holds each cell of the trace and its next step."""

STEPS = ((0, 1), (-1, 0), (0, -1), (1, 0))


def trace_from(board: list[list[str]], word: str, row: int, column: int) -> bool:
    if board[row][column] != word[0]:
        return False
    m, n = len(board), len(board[0])
    visited = [[False] * n for _ in range(m)]
    visited[row][column] = True
    stack = [(row, column, 0)]
    while 0 < len(stack) < len(word):
        r, c, step = stack.pop()
        if step == len(STEPS):
            visited[r][c] = False  # a dead end, but another trace may need this cell
            continue
        stack.append((r, c, step + 1))
        dr, dc = STEPS[step]
        r, c = r + dr, c + dc
        if 0 <= r < m and 0 <= c < n and not visited[r][c] and board[r][c] == word[len(stack)]:
            visited[r][c] = True
            stack.append((r, c, 0))
    return len(stack) == len(word)


def exist(board: list[list[str]], word: str) -> bool:
    m, n = len(board), len(board[0])
    return any(trace_from(board, word, r, c) for r in range(m) for c in range(n))


if __name__ == "__main__":
    rows = int(input().split()[0])
    board = [list(input().strip()) for _ in range(rows)]
    print("true" if exist(board, input().strip()) else "false")
