def exist(board, word):
    letters = {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}

    def visit(cell, before, at):
        if letters.get(cell) != word[at]:
            return False
        r, c = cell
        near = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
        return at + 1 == len(word) or any(visit(p, cell, at + 1) for p in near if p != before)

    return any(visit(cell, None, 0) for cell in letters)
