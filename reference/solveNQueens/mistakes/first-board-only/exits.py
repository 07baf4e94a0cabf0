n = int(input())

def place(queens):
    r = len(queens)
    if r == n:
        print("\n".join("." * c + "Q" + "." * (n - c - 1) for c in queens))
        raise SystemExit
    for c in range(n):
        if all(abs(c - q) not in (0, r - i) for i, q in enumerate(queens)):
            place(queens + [c])

place([])
