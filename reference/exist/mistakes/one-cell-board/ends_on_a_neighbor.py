def exist(board, word):
    letters = {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}

    def visit(r, c, path):
        if len(path) == len(word):
            return True
        if (r, c) in path or letters[r, c] != word[len(path)]:
            return False
        near = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
        return any(visit(*p, path + [(r, c)]) for p in near if p in letters)

    return any(visit(r, c, []) for r, c in letters)
