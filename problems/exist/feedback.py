"""Explains a wrong answer in the exercise's own terms."""

from functools import partial
from itertools import pairwise

from feedback_kit import (
    CORNERS,
    SIDES,
    cells,
    grid_cells,
    grid_picture,
    grid_text,
    neighbors,
    say,
    translated,
    transposed,
)

# A board, with its rows parted by "/", and a word. Each tells one bug from the others.
PROBES = [
    *("a a", "a b", "a aa", "a A", "ab aB", "ab b"),
    *("ab/cd ad", "ab/cd da", "ab/cd bc", "ab/cd cb"),  # each diagonal
    "abc/def cd",  # from the end of a row to the start of the next
    "abxbc abc",  # each pair of letters is there, but not in one path
    "abca/xxxx ab",  # a later start must not undo an earlier success
    "abx/dca abcda",  # round a loop to the first cell
    "abc/hid/gfe abcdefghi",  # all four ways, and no cell is left over
]
# These are run on their side as well, since a search tries one direction before another.
PROBES_BOTH_WAYS = [
    *("ab ab", "ab ba", "abc ab"),
    *("abxa aba", "abcxb abcb"),  # the first cell again; a later one again
    *("abc ac", "abc ca"),  # over each edge
    "acab ab",  # the first start leads nowhere
    *("babc abc", "cbab abc"),  # a dead end that is not in the way
    *("aab ab", "aaab aab"),  # one start's dead end lies on another's path
    "abc/bbx abbbc",  # a dead end lies on the path from the same start
    "abc/bed abcdeb",  # and is needed at another depth, so that remembering failures is harmless
]


def probes():
    for probe in PROBES + PROBES_BOTH_WAYS:
        board, word = probe.split()
        yield grid_text(board.split("/"), word)
        if probe in PROBES_BOTH_WAYS:
            yield grid_text(transposed(board.split("/")), word)


def wrapped(rows, cell):
    return [((cell[0] + r) % len(rows), (cell[1] + c) % len(rows[0])) for r, c in SIDES]


def trace(rows, word, near=neighbors, reuse=False):
    """A path that spells the word, under the real rules or looser ones; None if there is none."""
    hopeless = set()  # only where cells may be reused does a failure not depend on the path

    def extend(path, options):
        if len(path) == len(word):
            return path
        for cell in options:
            free = (cell, len(path)) not in hopeless if reuse else cell not in path
            if free and rows[cell[0]][cell[1]] == word[len(path)]:
                if found := extend([*path, cell], near(rows, cell)):
                    return found
                hopeless.add((cell, len(path)))
        return None

    return extend([], grid_cells(rows))


def steps(path):
    return {cell: ",".join(str(n) for n, c in enumerate(path, 1) if c == cell) for cell in path}


def drawn(rows, path, en, zh, **marks):
    return grid_picture(rows, translated(en, zh=zh), steps(path), **{"line": path} | marks)


def explain(text, expected, got):
    _, _, *rows, word = text.split()
    if got.strip().lower() not in ("true", "false"):
        return say(
            f"The output should be the one word {expected.strip()}, and nothing else.",
            f"输出应当只有 {expected.strip()} 这一个词。",
        )
    if path := trace(rows, word):
        picture = drawn(rows, path, f"The path of {word}", f"{word} 的路径")
        return say(f"The word is there: {cells(path)}.", f"单词存在：{cells(path)}。", picture)
    en, zh, picture = temptation(rows, word) or longest_start(rows, word)
    return say(f"The word is not there. {en}", f"单词不存在。{zh}", picture)


def temptation(rows, word):
    """A path that spells the word by breaking one rule."""
    if path := trace([row.lower() for row in rows], word.lower()):
        bad = [(r, c) for (r, c), letter in zip(path, word, strict=True) if rows[r][c] != letter]
        return (
            f"The letter at {cells(bad[:1])} is in the other case, and case matters.",
            f"{cells(bad[:1])} 处字母的大小写不同，而大小写是有区别的。",
            drawn(rows, path, "A letter in the other case", "大小写不同的字母", bad=bad),
        )
    if path := trace(rows, word, reuse=True):
        bad = [cell for cell in path if path.count(cell) > 1]
        return (
            f"The path {cells(path)} spells it, but uses {cells(bad[:1])} twice.",
            f"路径 {cells(path)} 能拼出它，但 {cells(bad[:1])} 用了两次。",
            drawn(rows, path, "A cell is used twice", "一个格子用了两次", bad=bad),
        )
    for near, en, zh in (
        (partial(neighbors, moves=SIDES + CORNERS), "moves diagonally", "是斜着走的"),
        (wrapped, "leaves the board and comes back on the other side", "越过边界绕到了另一侧"),
    ):
        if path := trace(rows, word, near):
            a, b = step = next((a, b) for a, b in pairwise(path) if b not in neighbors(rows, a))
            caption = "A step that is not allowed", "不允许的一步"
            return (
                f"The path {cells(path)} spells it, but from {cells([a])} to {cells([b])} it {en}.",
                f"路径 {cells(path)} 能拼出它，但从 {cells([a])} 到 {cells([b])} {zh}。",
                drawn(rows, path, *caption, line=(), bad_line=step),
            )
    return None


def longest_start(rows, word):
    for length in range(len(word) - 1, 0, -1):
        if path := trace(rows, word[:length]):
            return (
                f"A path gets as far as {word[:length]}, at {cells(path)}, "
                f"but no free cell beside its end holds {word[length]}.",
                f"最多只能拼到 {word[:length]}：{cells(path)}，"
                f"而终点旁边没有未用过的 {word[length]}。",
                drawn(rows, path, "The longest start of the word", "能拼出的最长前缀"),
            )
    board = drawn(rows, [], "The board", "字母网格")
    return f"No cell holds {word[0]}.", f"没有格子是 {word[0]}。", board
