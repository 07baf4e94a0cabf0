size = int(input())
partial = [()]
for row in range(size):
    partial = [
        p + (col,)
        for p in partial
        for col in range(size)
        if all(abs(col - q) not in (0, row - i) for i, q in enumerate(p))
    ]
for p in partial:
    for q in p:
        print("".join("Q" if j == q else "." for j in range(size)))
    print()
