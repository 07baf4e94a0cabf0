m, n = map(int, input().split())
board = [input() for _ in range(m)]
word = input()

def visit(r, c, path):
    if not (0 <= r < m and 0 <= c < n) or (r, c) in path or board[r][c] != word[len(path)]:
        return False
    near = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
    return len(path) + 1 == len(word) or any(visit(*p, path + [(r, c)]) for p in near)

print(any(visit(r, row.find(word[0]), []) for r, row in enumerate(board)))
