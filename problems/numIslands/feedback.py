"""Small inputs, explanations and the symptoms of each known mistake."""

from itertools import combinations, product
from random import Random
from string import ascii_letters

from feedback_kit import (
    CORNERS,
    SIDES,
    cells,
    grid_cells,
    grid_picture,
    grid_text,
    lines,
    mistake,
    neighbors,
    say,
    smaller_grids,
    transposed,
)

SIZE_LABEL = "side of a grid that is all land"

# Rows are parted by "/". Each grid is run on its side as well.
PROBES = [
    *("0", "1", "00", "01", "11", "101"),
    *("01/10", "10/01"),  # each diagonal
    *("01/11", "11/11", "101/101/111"),  # the fill must go left, and up
    *("101/000/101", "001/100/000"),  # land on opposite edges
    *("111/101/111", "101/010/101", "0111/0101/1101/0001", "1011/0000/1101/0100"),
    "101101/101001/111011/000110/110001/011101",
    *("001/001", "110/011", "101/111", "1001/1001", "10101/01010"),  # not square
    "/".join(["101010101010", "010101010101"] * 6),  # "1" + "11" and "11" + "1" are not one cell
]


def read(text):
    return text.split()[2:]


def probes():
    grids = [probe.split("/") for probe in PROBES]
    return [grid_text(rows) for rows in ([], *grids, *map(transposed, grids))]


def ladder():
    for m, n in product(range(1, 5), repeat=2):
        for bits in product("01", repeat=m * n) if m * n <= 6 else ():
            yield grid_text(["".join(bits[r * n : (r + 1) * n]) for r in range(m)])
    random = Random(1)
    for m, n in [*product(range(3, 6), repeat=2)] * 6 + [(1, 12), (12, 1), (12, 12)] * 2:
        yield grid_text(["".join(random.choices("01101", k=n)) for _ in range(m)])


def shrink(text):
    rows = read(text)
    yield from map(grid_text, smaller_grids(rows))
    for first, last in product((0, 1), repeat=2) if len(rows) > 1 and len(rows[0]) > 1 else ():
        # A row and a column at once, for a bug that needs a square.
        yield grid_text([row[last : len(row) - 1 + last] for row in rows[first:][: len(rows) - 1]])
    yield grid_text(transposed(rows))


def growth():
    return [(side, grid_text(["1" * side] * side)) for side in (2, 4, 8, 12, 16, 25, 50, 100, 200)]


def islands(rows, moves=SIDES):
    land = {(r, c) for r, c in grid_cells(rows) if rows[r][c] == "1"}
    found = []
    for start in sorted(land):
        if start in land:
            land.remove(start)
            island = [start]
            for cell in island:
                island += [near for near in neighbors(rows, cell, moves) if near in land]
                land.difference_update(island[-len(moves) :])
            found.append(sorted(island))
    return found


def count(output):
    rows = lines(output)
    return rows[0][0] if [len(row) for row in rows] == [1] else None


def explain(text, expected, got):
    rows, printed = read(text), count(got)
    found = islands(rows)
    if not isinstance(printed, int):
        return say(
            f"The output should be one number, {len(found)}, and nothing else.",
            f"输出应当只有 {len(found)} 这一个数。",
        )
    en = f"There {'is 1 island' if len(found) == 1 else f'are {len(found)} islands'}, not {printed}"
    zh = f"岛屿有 {len(found)} 个，而不是 {printed} 个"
    if not found:
        return say(f"{en}: the grid has no land.", f"{zh}：网格里没有陆地。")
    names = ascii_letters.swapcase()
    labels = {cell: names[n % len(names)] for n, island in enumerate(found) for cell in island}
    more_en, more_zh, corner = detail(rows, found, labels, too_few=printed < len(found))
    picture = grid_picture(rows, "Each island has its own letter", labels, bad_line=corner)
    return say(f"{en}. {more_en}", f"{zh}。{more_zh}", picture)


def detail(rows, found, labels, too_few):
    island = max(found, key=len)
    if not too_few and len(island) > 1:
        shown = cells(island[:12]) + " …" * (len(island) > 12)
        return f"These cells are one island: {shown}.", f"{shown} 同属一个岛。", ()
    for a, label in labels.items():
        for b in neighbors(rows, a, CORNERS):
            if too_few and labels.get(b, label) != label:
                return (
                    f"{cells([a])} and {cells([b])} touch only at a corner, "
                    "which does not join them.",
                    f"{cells([a])} 和 {cells([b])} 只在角上相接，不算相连。",
                    (a, b),
                )
    if len(found) == 1:
        return f"It begins at {cells(found[0][:1])}.", f"它从 {cells(found[0][:1])} 开始。", ()
    firsts = cells(island[0] for island in found[:12]) + " …" * (len(found) > 12)
    return (
        f"These cells lie on different islands: {firsts}.",
        f"这些格子各属于一个岛：{firsts}。",
        (),
    )


def fills(runs, moves):
    return runs.act_like(lambda text: len(islands(read(text), moves)), count)


@mistake("diagonals-joined")
def joins_corners(runs):
    some = (corners for size in (4, 3, 2, 1) for corners in combinations(CORNERS, size))
    return any(fills(runs, SIDES + corners) for corners in some)


@mistake("only-right-and-down")
def never_goes_back(runs):
    return fills(runs, ((0, 1), (1, 0)))


@mistake("m-n-swapped")
def needs_a_square(runs):
    def shape(text):
        return [int(side) for side in text.split()[:2]]

    def in_a_square_of_water(text):
        side = max(shape(text))
        return grid_text([row.ljust(side, "0") for row in [*read(text), *[""] * side][:side]])

    # A bug that only a single row or column shows is another one.
    failed = [run.input for run in runs.wrong if min(shape(run.input)) > 1]
    return (
        bool(failed)
        and runs.fail_only(lambda text: len(set(shape(text))) == 2)
        and all(runs.verdict(in_a_square_of_water(text)) == "AC" for text in failed[:3])
    )


@mistake("empty-grid")
def needs_a_row(runs):
    return runs.fail_only(lambda text: not read(text))
