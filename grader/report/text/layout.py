"""Lines of text for a terminal. Whatever is passed in as text comes out printable."""

import itertools
import re
import textwrap
import unicodedata
from collections.abc import Sequence

import typer

from grader.text import printable

INDENT = "  "
_GAP = "   "
_STYLE = re.compile("\x1b\\[[0-9;]*m")


def paint(text: str, color: str | None = None, *, bold: bool = False) -> str:
    """One line, which no text in it can break or restyle."""
    text = printable(text).replace("\n", "\\n")
    return typer.style(text, fg=color, bold=bold or None) if color or bold else text


def unpainted(text: str) -> str:
    return _STYLE.sub("", text)


def cells_wide(text: str) -> int:
    text = unpainted(text)
    return len(text) + sum(unicodedata.east_asian_width(char) in "WF" for char in text)


def prose(text: str, width: int | None, indent: str = "") -> list[str]:
    """Wrapped for a terminal; left whole where `width` is None, so that it can be searched."""
    lines = []
    for paragraph in printable(text).split("\n"):
        if width is None or not paragraph:
            lines.append(paragraph)
        else:
            room = (width - len(indent)) * len(paragraph) // cells_wide(paragraph)
            lines += textwrap.wrap(paragraph, max(room, 10), break_on_hyphens=False)
    return [indent + line for line in lines]


def quoted(text: str) -> list[str]:
    """A program's own words, set off so that they cannot pass for the judge's."""
    return [f"{INDENT}| {line}".rstrip() for line in printable(text).rstrip().split("\n")]


def table(rows: Sequence[Sequence[str]], *, right: Sequence[int] = ()) -> list[str]:
    """Of cells that are painted already. The columns in `right` are aligned to the right."""
    columns = itertools.zip_longest(*rows, fillvalue="")
    widths = [max(map(cells_wide, column)) for column in columns]

    def pad(number: int, cell: str) -> str:
        space = " " * (widths[number] - cells_wide(cell))
        return space + cell if number in right else cell + space

    lines = (INDENT + _GAP.join(itertools.starmap(pad, enumerate(row))) for row in rows)
    return [line.rstrip() for line in lines]


def side_by_side(columns: Sequence[Sequence[str]], width: int) -> list[str]:
    """Painted columns beside each other where they fit, and otherwise one under another."""
    beside = table(list(itertools.zip_longest(*columns, fillvalue="")))
    if max(map(cells_wide, beside)) <= width:
        return beside
    return [INDENT + line for column in columns for line in column]
