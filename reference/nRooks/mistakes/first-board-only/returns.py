def nRooks(n):
    def place(rooks):
        if len(rooks) == n:
            return [["." * c + "Q" + "." * (n - c - 1) for c in rooks]]
        for c in range(n):
            if c not in rooks:
                return place(rooks + [c])

    return place([])
