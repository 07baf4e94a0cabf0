"""What a problem's feedback.py may import, as `feedback_kit`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

Cell = tuple[int, int]
Data = dict[str, Any]

SIDES = ((0, 1), (-1, 0), (0, -1), (1, 0))  # right, up, left, down
CORNERS = ((-1, 1), (-1, -1), (1, -1), (1, 1))


# Naming a mistake


class Run(NamedTuple):
    input: str
    expected: str
    got: str
    verdict: str

    @property
    def finished(self) -> bool:
        return self.verdict in ("AC", "WA")


class NotRunYet(BaseException):
    """Asks the grader to run an input and then to ask again."""


class Runs:
    """What one submission did."""

    def __init__(self, small: list[Run], others: list[Run]) -> None:
        self.small = small  # on the probes and the ladder
        self.wrong = [run for run in small if run.verdict != "AC"]
        # On larger inputs too. Of those, `expected` and `got` are empty.
        self.all_wrong = self.wrong + [run for run in others if run.verdict != "AC"]
        self._verdicts = {run.input: run.verdict for run in (*others, *small)}

    def act_like(self, model: Callable[[str], Any], read: Callable[[str], Any]) -> bool:
        """Is `read(output)` always `model(input)`? A model gives None where it would not finish."""
        right = [run for run in self.small if run.verdict == "AC"]
        return bool(self.wrong) and all(
            model(run.input) == (read(run.got) if run.finished else None)
            for run in (*self.wrong, *right)
        )

    def fail_only(self, where: Callable[[str], bool]) -> bool:
        """Does it fail, and only on inputs of this kind, however large?"""
        return bool(self.wrong) and all(where(run.input) for run in self.all_wrong)

    def only_too_slow(self) -> bool:
        """Is it right wherever it finishes, and out of time or memory elsewhere?"""
        return not self.wrong and all(run.verdict in ("TLE", "MLE") for run in self.all_wrong)

    def verdict(self, text: str) -> str:
        """Run one more input, under a short time limit."""
        if text not in self._verdicts:
            raise NotRunYet(text)
        return self._verdicts[text]

    def finishes(self, text: str) -> bool:
        return self.verdict(text) in ("AC", "WA")


Symptom = Callable[[Runs], bool]
SYMPTOMS: dict[str, Symptom] = {}


def mistake(mistake_id: str) -> Callable[[Symptom], Symptom]:
    """Marks the test for a mistake of mistakes.yaml, which is named when no other test holds."""
    return lambda symptom: SYMPTOMS.setdefault(mistake_id, symptom)


# Reading and comparing answers


def numbers(text: str) -> list[int]:
    return [int(word) for word in text.split()]


def lines(text: str) -> list[tuple[Any, ...]]:
    """Each line that is not blank, as a tuple: whole numbers as int, other words as str."""
    rows = filter(None, map(str.split, text.split("\n")))
    return [tuple(map(_number_or_word, row)) for row in rows]


def _number_or_word(word: str) -> int | str:
    digits = word.removeprefix("-")
    plain = digits.isdecimal() and len(digits) < 19 and str(int(word)) == word
    return int(word) if plain else word


def blocks(text: str, height: int) -> list[tuple[str, ...]]:
    rows = [row for row in map(str.strip, text.split("\n")) if row]
    return [tuple(rows[at : at + height]) for at in range(0, len(rows), height)]


class Difference(NamedTuple):
    wrong: list[Any]
    repeated: list[Any]
    missing: list[Any]


def difference(expected: Iterable[Any], got: Iterable[Any]) -> Difference:
    """Between two collections of answers, in whatever order."""
    wanted, printed = Counter(expected), Counter(got)
    return Difference(
        [answer for answer in printed if answer not in wanted],
        [answer for answer in printed if printed[answer] > wanted[answer] > 0],
        [answer for answer in wanted if answer not in printed],
    )


def spaced(values: Iterable[Any], limit: int = 80) -> str:
    """An answer as it is printed, cut short enough to quote."""
    text = " ".join(map(str, values))
    return text if len(text) <= limit else text[:limit] + "…"


# Explaining


def say(en: str, zh: str = "", picture: Data | None = None) -> Data:
    return {"en": en, "zh": zh, "picture": picture}


def say_what_is_absent(
    found: Difference,
    total: int,
    noun: tuple[str, str],
    show: Callable[[Any], str] = spaced,
    draw: Callable[[Any, str], Data] | None = None,
) -> Data | None:
    """Names a missing answer and a repeated one. `noun` is in English and in Chinese."""
    en, zh = [], []
    if found.missing:
        example, count = show(found.missing[0]), len(found.missing)
        if count == 1:
            en.append(f"The {noun[0]} {example} is missing.")
            zh.append(f"缺少{noun[1]} {example}。")
        else:
            en.append(f"{count:,} of the {total:,} {noun[0]}s are missing, such as {example}.")
            zh.append(f"应有 {total} 个{noun[1]}，缺少 {count} 个，例如 {example}。")
    if found.repeated:
        example = show(found.repeated[0])
        en.append(f"The {noun[0]} {example} comes more than once.")
        zh.append(f"{noun[1]} {example} 出现了不止一次。")
    if not en:
        return None
    caption = f"A {'missing' if found.missing else 'repeated'} {noun[0]}"
    picture = draw((found.missing or found.repeated)[0], caption) if draw else None
    return say(" ".join(en), "".join(zh), picture)


def cells(path: Iterable[Cell]) -> str:
    return " ".join(f"({row},{column})" for row, column in path)


def grid_picture(
    rows: Sequence[str],
    caption: str,
    labels: Mapping[Cell, object] | None = None,
    line: Sequence[Cell] = (),
    bad: Sequence[Cell] = (),
    bad_line: Sequence[Cell] = (),
) -> Data:
    labels = labels or {}
    return {
        "kind": "grid",
        "rows": rows,
        "caption": caption,
        "marks": [
            {"cell": cell, "label": str(labels.get(cell, "")), "bad": cell in bad}
            for cell in dict.fromkeys([*labels, *bad])
        ],
        "strokes": [
            {"cells": path, "bad": is_bad}
            for path, is_bad in ((line, False), (bad_line, True))
            if len(path) > 1
        ],
    }


def graph_picture(
    labels: Iterable[object], edges: Sequence[Cell], caption: str, bad_edges: Sequence[Cell] = ()
) -> Data:
    return {
        "kind": "graph",
        "labels": [str(label) for label in labels],
        "edges": edges,
        "bad_edges": bad_edges,
        "caption": caption,
    }


# Grids


def grid_text(rows: Sequence[str], *after: str) -> str:
    """An input: the grid's height and width, its rows, and any further lines."""
    return "\n".join([f"{len(rows)} {len(rows[0]) if rows else 0}", *rows, *after, ""])


def transposed(rows: Sequence[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]


def grid_cells(rows: Sequence[str]) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) for c in range(len(row))]


def neighbors(rows: Sequence[str], cell: Cell, moves: Iterable[Cell] = SIDES) -> list[Cell]:
    near = ((cell[0] + down, cell[1] + right) for down, right in moves)
    return [(r, c) for r, c in near if 0 <= r < len(rows) and 0 <= c < len(rows[0])]


def cuts(length: int) -> Iterator[range]:
    """Stretches to remove from a sequence, halves first and single items last, never all of it."""
    size = length // 2
    while size:
        yield from (range(at, min(at + size, length)) for at in range(0, length, size))
        size //= 2


def without(items: Any, cut: range) -> Any:
    return items[: cut.start] + items[cut.stop :]


def smaller_grids(rows: Sequence[str]) -> Iterator[list[str]]:
    """The grid without some rows or some columns, the largest cuts first."""
    height, width = len(rows), len(rows[0]) if rows else 0
    options = [(len(cut) / height, True, cut) for cut in cuts(height)]
    options += [(len(cut) / width, False, cut) for cut in cuts(width)]
    for _, of_rows, cut in sorted(options, key=lambda option: -option[0]):
        yield without(list(rows), cut) if of_rows else [without(row, cut) for row in rows]
