def gridWalk(board, r, c):
    order, seen = [(r, c)], {(r, c)}
    for r, c in order:
        for a, b in ((r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c)):
            if 0 <= a < len(board) and 0 <= b < len(board[0]) and (a, b) not in seen:
                seen.add((a, b))
                order.append((a, b))
    return "".join(board[r][c] for r, c in order)
