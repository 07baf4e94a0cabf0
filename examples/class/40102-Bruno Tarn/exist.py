m, n = map(int, input().split())
board = [input() for _ in range(m)]
word = input()
seen = set()


def walk(r, c, k):
    if board[r][c] != word[k]:
        return False
    if k == len(word) - 1:
        return True
    seen.add((r, c))
    for nr, nc in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
        if 0 <= nr < m and 0 <= nc < n and (nr, nc) not in seen and walk(nr, nc, k + 1):
            return True
    return False


found = any(walk(r, c, 0) for r in range(m) for c in range(n))
print("true" if found else "false")
