from itertools import permutations

def nRooks(n):
    return [
        ["." * c + "Q" + "." * (n - c - 1) for c in rooks]
        for rooks in permutations(range(n))
        if all(len({c + way * r for r, c in enumerate(rooks)}) == n for way in (1, -1))
    ]
