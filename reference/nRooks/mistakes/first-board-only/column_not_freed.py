n = int(input())
taken = set()

def place(rooks):
    if len(rooks) == n:
        print("\n".join("." * c + "Q" + "." * (n - c - 1) for c in rooks))
    for c in range(n):
        if c not in taken:
            taken.add(c)
            place(rooks + [c])

place([])
