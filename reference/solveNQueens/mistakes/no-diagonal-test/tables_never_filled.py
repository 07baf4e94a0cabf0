n = int(input())
rising, falling = set(), set()

def place(queens):
    r = len(queens)
    if r == n:
        print("\n".join("." * c + "Q" + "." * (n - c - 1) for c in queens))
    for c in range(n):
        if c not in queens and r + c not in rising and r - c not in falling:
            place(queens + [c])

place([])
