m, n = map(int, input().split())
board = [input() for _ in range(m)]
word = input()

def search(start):
    seen, stack = set(), [(*start, 0)]
    while stack:
        r, c, at = stack.pop()
        if 0 <= r < m and 0 <= c < n and (r, c) not in seen and board[r][c] == word[at]:
            if at + 1 == len(word):
                return True
            seen.add((r, c))
            stack += [(r, c + 1, at + 1), (r - 1, c, at + 1), (r, c - 1, at + 1), (r + 1, c, at + 1)]
    return False

print(any(search((r, c)) for r in range(m) for c in range(n)))
