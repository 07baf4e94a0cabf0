n = int(input())
taken, rows = [False] * n, []

def place():
    if len(rows) == n:
        print("\n".join(rows))
        return
    for c in range(n):
        if not taken[c]:
            rows.append("." * c + "Q" + "." * (n - c - 1))
            place()
            rows.pop()

place()
