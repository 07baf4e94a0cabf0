def gridWalk(board, r, c):
    letters, stack, seen = "", [(r, c)], {(r, c)}
    while stack:
        r, c = stack.pop()
        letters += board[r][c]
        for a, b in ((r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1)):
            if 0 <= a < len(board) and 0 <= b < len(board[0]) and (a, b) not in seen:
                seen.add((a, b))
                stack.append((a, b))
    return letters
