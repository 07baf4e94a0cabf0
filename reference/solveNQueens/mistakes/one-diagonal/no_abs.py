n = int(input())

def place(queens):
    r = len(queens)
    if r == n:
        print("\n".join("." * c + "Q" + "." * (n - c - 1) for c in queens))
    for c in range(n):
        if all(c != q and c - q != r - i for i, q in enumerate(queens)):
            place(queens + [c])

place([])
