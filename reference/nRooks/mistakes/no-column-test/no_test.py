n = int(input())

def place(rooks):
    if len(rooks) == n:
        print("\n".join("." * c + "Q" + "." * (n - c - 1) for c in rooks))
        return
    for c in range(n):
        place(rooks + [c])

place([])
