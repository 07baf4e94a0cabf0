def exist(board, word):
    letters = {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}
    seen = set()

    def visit(r, c, at):
        if letters.get((r, c)) != word[at]:
            return False
        seen.add((r, c))
        near = ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c))
        return at + 1 == len(word) or any(p not in seen and visit(*p, at + 1) for p in near)

    return any(visit(r, c, 0) for r, c in letters)
