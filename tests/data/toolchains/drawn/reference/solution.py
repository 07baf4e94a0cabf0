def parts(xs, words, pairs, root):
    return len(xs) + len(words) + len(pairs) + (root is not None)
