"""Small inputs, explanations and the symptoms of each known mistake."""

from collections import deque
from functools import partial
from itertools import pairwise, permutations, product
from random import Random

from feedback_kit import (
    CORNERS,
    SIDES,
    cells,
    cuts,
    grid_cells,
    grid_picture,
    grid_text,
    mistake,
    neighbors,
    say,
    smaller_grids,
    transposed,
    without,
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


def read(text):
    _, _, *rows, word = text.split()
    return rows, word


def probes():
    for probe in PROBES + PROBES_BOTH_WAYS:
        board, word = probe.split()
        yield grid_text(board.split("/"), word)
        if probe in PROBES_BOTH_WAYS:
            yield grid_text(transposed(board.split("/")), word)


def ladder():
    for m, n, longest in ((1, 1, 2), (1, 2, 3), (2, 1, 3), (1, 3, 3), (3, 1, 2), (2, 2, 2)):
        for length in range(1, longest + 1):
            for rest in product("ab", repeat=m * n + length - 1):
                letters = "a" + "".join(rest)
                rows = [letters[r * n : (r + 1) * n] for r in range(m)]
                yield grid_text(rows, letters[m * n :])
    random = Random(1)
    for m, n in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (2, 4), (4, 2), (3, 4)] * 20:
        rows = ["".join(random.choices("aab", k=n)) for _ in range(m)]
        path = [random.choice(grid_cells(rows))]
        while len(path) < 8 and (free := [c for c in neighbors(rows, path[-1]) if c not in path]):
            path.append(random.choice(free))
        word = "".join(rows[r][c] for r, c in path)
        yield grid_text(rows, word[:-1] + random.choice(word[-1] + "ab"))


def shrink(text):
    rows, word = read(text)
    boards = list(smaller_grids(rows))
    yield from (grid_text(board, word) for board in boards)
    yield from (grid_text(rows, without(word, cut)) for cut in cuts(len(word)))
    # A path that crosses the row or column that goes has to lose letters with it.
    ends = [part for part in (word[1:], word[:-1], word[2:], word[:-2]) if part]
    yield from (grid_text(board, part) for board in boards for part in ends)
    yield grid_text(transposed(rows), word)


def wrapped(rows, cell, moves=SIDES):
    return [((cell[0] + r) % len(rows), (cell[1] + c) % len(rows[0])) for r, c in moves]


def with_diagonals(rows, cell):
    return neighbors(rows, cell, SIDES + CORNERS)


def trace(rows, word, near=neighbors, reuse=False, starts=None):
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

    return extend([], grid_cells(rows) if starts is None else starts)


def steps(path):
    return {cell: ",".join(str(n) for n, c in enumerate(path, 1) if c == cell) for cell in path}


def explain(text, expected, got):
    rows, word = read(text)
    if answer(got) is None:
        return say(
            f"The output should be the one word {expected.strip()}, and nothing else.",
            f"输出应当只有 {expected.strip()} 这一个词。",
        )
    if path := trace(rows, word):
        picture = grid_picture(rows, f"The path of {word}", steps(path), path)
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
            grid_picture(rows, "A letter in the other case", steps(path), path, bad),
        )
    if path := trace(rows, word, reuse=True):
        bad = [cell for cell in path if path.count(cell) > 1]
        return (
            f"The path {cells(path)} spells it, but uses {cells(bad[:1])} twice.",
            f"路径 {cells(path)} 能拼出它，但 {cells(bad[:1])} 用了两次。",
            grid_picture(rows, "A cell is used twice", steps(path), path, bad),
        )
    for near, en, zh in (
        (with_diagonals, "moves diagonally", "是斜着走的"),
        (wrapped, "leaves the board and comes back on the other side", "越过边界绕到了另一侧"),
    ):
        if path := trace(rows, word, near):
            a, b = next((a, b) for a, b in pairwise(path) if b not in neighbors(rows, a))
            return (
                f"The path {cells(path)} spells it, but from {cells([a])} to {cells([b])} it {en}.",
                f"路径 {cells(path)} 能拼出它，但从 {cells([a])} 到 {cells([b])} {zh}。",
                grid_picture(rows, "A step that is not allowed", steps(path), bad_line=[a, b]),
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
                grid_picture(rows, "The longest start of the word", steps(path), path),
            )
    return f"No cell holds {word[0]}.", f"没有格子是 {word[0]}。", grid_picture(rows, "The board")


def answer(output):
    return {"true": True, "false": False}.get(output.strip().lower())


def acts_like(runs, search):
    return runs.act_like(lambda text: bool(search(*read(text))), answer)


def is_too_generous(runs, search, crashes=()):
    """It sees words that are not there, and only those that `search` would find."""
    answered = [run for run in runs.wrong if run.verdict not in crashes]
    return bool(answered) and all(
        run.finished and answer(run.got) and search(*read(run.input)) for run in answered
    )


def depth_first(rows, word, moves, keeps, marks_any_letter, tests_start):
    """A search that does not take its marks back. `keeps` says which outlast their start."""
    marked = set()

    def visit(cell, at):
        matches = cell not in marked and rows[cell[0]][cell[1]] == word[at]
        if matches or marks_any_letter:
            marked.add(cell)
        return matches and (
            at + 1 == len(word) or any(visit(c, at + 1) for c in neighbors(rows, cell, moves))
        )

    for start in grid_cells(rows):
        if rows[start[0]][start[1]] == word[0] and not (tests_start and start in marked):
            marked.discard(start)
            if visit(start, 0):
                return True
            if keeps == "none":
                marked.clear()
            elif keeps == "all but the start":
                marked.remove(start)
    return False


def with_spent_starts(rows, word):
    """Takes back every mark but that of the first cell."""
    board = [list(row) for row in rows]
    for r, c in grid_cells(rows):
        if board[r][c] == word[0]:
            if trace(board, word, starts=[(r, c)]):
                return True
            board[r][c] = None
    return False


def with_a_list(rows, word, moves, take, marks_early, shared):
    """A stack or a queue with one table of marks, set as a cell joins it or as it leaves."""
    marked = set()
    for start in grid_cells(rows):
        marked = marked if shared else set()
        if rows[start[0]][start[1]] != word[0] or start in marked:
            continue
        waiting = deque([(start, 1)])
        while waiting:
            cell, at = take(waiting)
            if at == len(word):
                return True
            marked.add(cell)
            for r, c in neighbors(rows, cell, moves):
                if (r, c) not in marked and rows[r][c] == word[at]:
                    waiting.append(((r, c), at + 1))
                    marked.update([(r, c)] * marks_early)
    return False


@mistake("visited-not-restored")
def is_blocked_by_its_dead_ends(runs):
    either = (False, True)
    searches = [
        partial(depth_first, keeps=keeps, marks_any_letter=any_letter, tests_start=tests)
        for keeps, any_letter, tests in product(
            ("all", "none", "all but the start"), either, either
        )
    ] + [
        partial(with_a_list, take=take, marks_early=early, shared=shared)
        for take, early, shared in product((deque.pop, deque.popleft), either, either)
    ]
    if any(answer(run.got) for run in runs.wrong):
        return False
    return acts_like(runs, with_spent_starts) or any(
        acts_like(runs, partial(search, moves=moves))
        for search, moves in product(searches, permutations(SIDES))
    )


@mistake("cell-used-twice")
def steps_back(runs):
    """Goes before the next two: a word that loops round can often be spelled their way too."""
    return is_too_generous(runs, partial(trace, reuse=True))


@mistake("diagonal-moves")
def cuts_corners(runs):
    return is_too_generous(runs, partial(trace, near=with_diagonals)) and not steps_back(runs)


@mistake("index-wraps")
def leaves_by_the_top_or_left(runs):
    """Row -1 is the last row again, under another name. Further out, it may crash."""

    def unbounded(rows, cell):
        m, n = len(rows), len(rows[0])
        near = ((cell[0] + r, cell[1] + c) for r, c in SIDES)
        return [(r, c) for r, c in near if -m <= r < m and -n <= c < n]

    wraps = is_too_generous(runs, partial(trace, near=unbounded), crashes=("RE",))
    return wraps and not steps_back(runs)


@mistake("first-start-only")
def gives_up_after_one_start(runs):
    def from_first(rows, word, pick):
        starts = [(r, c) for r, c in grid_cells(rows) if rows[r][c] == word[0]]
        return starts and trace(rows, word, starts=pick(starts))

    picks = (
        lambda starts: starts[:1],
        lambda starts: [min(starts, key=lambda cell: cell[::-1])],  # column by column
        lambda starts: list({r: (r, c) for r, c in reversed(starts)}.values()),  # one in each row
        lambda starts: [min(starts, key=lambda cell: -cell[0])],  # and the last row's verdict stays
    )
    return any(acts_like(runs, partial(from_first, pick=pick)) for pick in picks)


@mistake("one-cell-board")
def needs_a_cell_to_step_to(runs):
    def needs_a_free_neighbor(rows, word):
        def extend(path, options):
            return any(
                len(path) == len(word)
                or (rows[r][c] == word[len(path)] and extend([*path, (r, c)], near(r, c)))
                for r, c in options
                if (r, c) not in path
            )

        def near(r, c):
            return neighbors(rows, (r, c))

        return extend([], grid_cells(rows))

    only_there = runs.fail_only(lambda text: text.split()[:2] == ["1", "1"])
    return only_there or acts_like(runs, needs_a_free_neighbor)
