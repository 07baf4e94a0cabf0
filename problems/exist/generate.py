"""Prints a random input: generate.py SEED found|missing M N WORD_LENGTH DIFFERENT_LETTERS

A missing word is a near miss: all but its last letter can be traced, and the board has enough of
every letter.
"""

import random
import string
import sys
from collections import Counter

Cell = tuple[int, int]
Board = dict[Cell, str]

# A search meets at most this many partial traces, whichever direction it tries first, from either
# end of the word, and even if it goes on after a success.
MAX_TRACES = 10_000


def steps(board: Board, path: list[Cell]) -> list[Cell]:
    r, c = path[-1]
    beside = ((r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c))
    return [cell for cell in beside if cell in board and cell not in path]


def random_word(rng: random.Random, board: Board, length: int) -> str:
    while True:
        path = [rng.choice(list(board))]
        while len(path) < length and (free := steps(board, path)):
            path.append(rng.choice(free))
        if len(path) == length:
            return "".join(board[cell] for cell in path)


def is_quickly(board: Board, word: str, *, found: bool) -> bool:
    paths = [[cell] for cell in board if board[cell] == word[0]]
    traces = len(paths)
    for letter in word[1:]:
        paths = [[*path, to] for path in paths for to in steps(board, path) if board[to] == letter]
        traces += len(paths)
        if traces > MAX_TRACES:
            return False
    return bool(paths) == found


def generate(rng: random.Random, found: bool, m: int, n: int, length: int, kinds: int) -> str:
    letters = rng.sample(string.ascii_letters, kinds)
    while True:
        board = {(r, c): rng.choice(letters) for r in range(m) for c in range(n)}
        word = random_word(rng, board, length)
        if not found:
            word = word[:-1] + rng.choice(letters)
        if Counter(word) <= Counter(board.values()) and all(
            is_quickly(board, spelling, found=found) for spelling in (word, word[::-1])
        ):
            rows = ("".join(board[r, c] for c in range(n)) for r in range(m))
            return "\n".join([f"{m} {n}", *rows, word])


if __name__ == "__main__":
    seed, answer, *sizes = sys.argv[1:]
    print(
        generate(random.Random(seed), {"found": True, "missing": False}[answer], *map(int, sizes))
    )
