def parts(xs, words, pairs, root):
    total = sum(1 for _ in xs) + len([word for word in words])
    total -= len(pairs)
    return total + (root is not None)
