n = int(input())
cols, diag = set(), set()
rows = []


def solve(r):
    if r == n:
        print("\n".join(rows) + "\n")
        return
    for c in range(n):
        if c in cols or r - c in diag:
            continue
        cols.add(c)
        diag.add(r - c)
        rows.append("." * c + "Q" + "." * (n - c - 1))
        solve(r + 1)
        rows.pop()
        diag.remove(r - c)
        cols.remove(c)


solve(0)
