def exist(board, word):
    letters = {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}

    def visit(r, c, path):
        if (r, c) in path or letters.get((r, c)) != word[len(path)]:
            return False
        near = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
        return len(path) + 1 == len(word) or any(visit(*p, path + [(r, c)]) for p in near)

    for cell, letter in letters.items():
        if letter == word[0]:
            return visit(*cell, [])
    return False
