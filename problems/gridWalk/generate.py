"""Prints a board of random letters: generate.py SEED M N R C"""

import random
import string
import sys

if __name__ == "__main__":
    seed, m, n, r, c = map(int, sys.argv[1:])
    # Letters repeat as little as they can, so that a wrong step shows in the output.
    letters = [string.ascii_letters[at % 52] for at in range(max(m * n, 52))]
    random.Random(seed).shuffle(letters)
    print(m, n)
    for row in range(m):
        print("".join(letters[row * n : (row + 1) * n]))
    print(r, c)
