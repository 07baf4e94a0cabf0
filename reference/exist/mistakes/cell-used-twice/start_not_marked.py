def exist(board, word):
    letters = {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}

    def extend(r, c, at, seen):
        if at == len(word):
            return True
        near = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
        options = [p for p in near if p not in seen and letters.get(p) == word[at]]
        return any(extend(*p, at + 1, seen | {p}) for p in options)

    return any(extend(*cell, 1, set()) for cell in letters if letters[cell] == word[0])
