def exist(board, word):
    letters = {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}

    def visit(r, c, path):
        if (r, c) in path or letters.get((r, c)) != word[len(path)]:
            return False
        path = path + [(r, c)]
        steps = (-1, 0, 1)
        return len(path) == len(word) or any(visit(r + a, c + b, path) for a in steps for b in steps)

    return any(visit(r, c, []) for r, c in letters)
