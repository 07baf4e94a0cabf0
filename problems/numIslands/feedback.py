"""Explains a wrong answer in the exercise's own terms."""

from string import ascii_letters

from feedback_kit import (
    CORNERS,
    cells,
    grid_cells,
    grid_picture,
    grid_text,
    lines,
    mistake,
    neighbors,
    say,
    translated,
    transposed,
)

# Rows are parted by "/". These tell bugs apart, and each is run on its side as well.
PROBES = [
    *("0", "1", "00", "01", "11", "101", "01/10", "10/01", "01/11", "11/11", "101/101/111"),
    *("101/000/101", "001/100/000", "111/101/111", "101/010/101", "0111/0101/1101/0001"),
    *("001/001", "110/011", "101/111", "1001/1001", "10101/01010", "1011/0000/1101/0100"),
    "101101/101001/111011/000110/110001/011101",
    "/".join(["101010101010", "010101010101"] * 6),  # "1" + "11" and "11" + "1" are not one cell
]


def probes():
    grids = [probe.split("/") for probe in PROBES]
    return [grid_text(rows) for rows in ([], *grids, *map(transposed, grids))]


def islands(rows):
    land = {(r, c) for r, c in grid_cells(rows) if rows[r][c] == "1"}
    found = []
    for start in sorted(land):
        if start in land:
            land.remove(start)
            island = [start]
            for cell in island:
                island += [near for near in neighbors(rows, cell) if near in land]
                land.difference_update(island[-4:])
            found.append(sorted(island))
    return found


def count(output):
    rows = lines(output)
    return rows[0][0] if [len(row) for row in rows] == [1] else None


def explain(text, expected, got):
    rows, printed = text.split()[2:], count(got)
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
    picture = grid_picture(
        rows,
        translated("Each island has its own letter", zh="每个岛用一个字母表示"),
        labels,
        bad_line=corner,
    )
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


@mistake("m-n-swapped")
def needs_a_square(runs):
    """It fails only on oblong grids, not just strips, and passes them once padded to a square."""

    def padded(rows):
        side = max(len(rows), len(rows[0]))
        return grid_text([row.ljust(side, "0") for row in [*rows, *[""] * side][:side]])

    failed = [g for run in runs.wrong if len(g := run.input.split()[2:]) > 1 and len(g[0]) > 1]
    oblong = runs.fail_only(lambda text: len({*text.split()[:2]}) == 2)
    return failed and oblong and all(runs.verdict(padded(rows)) == "AC" for rows in failed[:3])
