n = int(input())

def place(rooks):
    r = len(rooks)
    if r == n:
        print("\n".join("." * c + "Q" + "." * (n - c - 1) for c in rooks))
    for c in range(n):
        if all(abs(c - q) not in (0, r - i) for i, q in enumerate(rooks)):
            place(rooks + [c])

place([])
