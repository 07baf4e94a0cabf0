m, n = map(int, input().split())
board = [input() for _ in range(m)]
word = input()

def visit(r, c, at, seen):
    if at == len(word):
        return True
    if not (0 <= r < m and 0 <= c < n) or (r, c) in seen or board[r][c] != word[at]:
        return False
    seen.add((r, c))
    near = ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
    return any(visit(a, b, at + 1, seen) for a, b in near)

print(any(visit(r, c, 0, set()) for r in range(m) for c in range(n)))
