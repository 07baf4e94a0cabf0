n = int(input())
column, rising, falling = [False] * n, [False] * 2 * n, [False] * 2 * n

def place(queens):
    r = len(queens)
    if r == n:
        print("\n".join("." * c + "Q" + "." * (n - c - 1) for c in queens))
        return
    for c in range(n):
        if not (column[c] or rising[r + c] or falling[r - c + n - 1]):
            column[c] = rising[r + c] = falling[r - c + n - 1] = True
            place(queens + [c])

place([])
