n = int(input())

def place(queens):
    if len(queens) == n:
        for queen in queens:
            print("." * queen + "Q" + "." * (n - 1 - queen))
    for c in range(n):
        if c not in queens:
            place(queens + [c])

place([])
