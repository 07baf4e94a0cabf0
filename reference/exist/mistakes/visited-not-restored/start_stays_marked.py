def exist(board, word):
    free = {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}

    def extend(r, c, at):
        if at == len(word):
            return True
        for cell in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if free.get(cell) == word[at]:
                del free[cell]
                if extend(*cell, at + 1):
                    return True
                free[cell] = word[at]
        return False

    for cell in [cell for cell in free if free[cell] == word[0]]:
        del free[cell]
        if extend(*cell, 1):
            return True
    return False
