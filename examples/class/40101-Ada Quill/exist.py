def exist(board, word):
    free = {complex(r, c): ch for r, row in enumerate(board) for c, ch in enumerate(row)}

    def spell(at, letters):
        if free.get(at) != letters[0]:
            return False
        if len(letters) == 1:
            return True
        del free[at]
        ok = any(spell(at + step, letters[1:]) for step in (1, -1, 1j, -1j))
        free[at] = letters[0]
        return ok

    return any(spell(start, word) for start in list(free))
