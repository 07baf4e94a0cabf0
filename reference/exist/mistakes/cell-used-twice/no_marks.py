def exist(board, word):
    letters = {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}
    ends = {cell for cell in letters if letters[cell] == word[0]}
    for letter in word[1:]:
        near = {p for r, c in ends for p in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))}
        ends = {cell for cell in near if letters.get(cell) == letter}
    return bool(ends)
