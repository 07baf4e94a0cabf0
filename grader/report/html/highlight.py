"""Source code as numbered lines of HTML, in bounded time whatever the file holds."""

import functools
import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from markupsafe import Markup

from grader import cache
from grader.files import MIB
from grader.notebook import is_notebook
from grader.source import Source, limit_mib
from grader.text import printable

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_MOST_LINES = 3000
_MOST_CHARACTERS = 150_000
_MOST_PROJECT_CHARACTERS = 300_000
# Some patterns of a lexer take far more than linear time, and one match cannot be interrupted.
# So it is given a piece at a time, and what is left when its time is up stays uncolored.
_PIECE_CHARACTERS = 4000
_LONGEST_COLORED_LINE = 400
_CPU_SECONDS = 0.3

_CLASSES = {
    "Token.Comment.Preproc": "k",
    "Token.Comment.PreprocFile": "s",
    "Token.Comment": "c",
    "Token.Keyword": "k",
    "Token.Operator.Word": "k",
    "Token.Literal.String": "s",
    "Token.Literal.Number": "n",
    "Token.Name.Function": "f",
    "Token.Name.Class": "f",
}
# With the name of this module, which a cached `Listing` refers to.
_VERSION = cache.digest(__name__, Path(__file__).read_bytes())


@dataclass(frozen=True)
class Listing:
    lines: tuple[str, ...]  # HTML
    cut: bool

    def html(self, marked: tuple[int, ...] = ()) -> Markup:
        """The items of a list, with the lines of these numbers marked."""
        chosen = set(marked)
        return Markup(
            "".join(
                f"<li><mark>{line}</mark></li>" if number in chosen else f"<li>{line}</li>"
                for number, line in enumerate(self.lines, 1)
            )
        )


@dataclass(frozen=True)
class ProjectFile:
    source: Source
    is_shown: bool  # False for what is not text, and for what a page has no room for


def project_files(project: Source) -> list[ProjectFile]:
    """The source files first, so that large data files cannot crowd them out."""
    from grader.report.lexers import lexer_for

    def is_data(file: Source) -> bool:
        kind = lexer_for(file.name).name
        return kind in ("Text only", "JSON", "Markdown", "XML") and not is_notebook(file.name)

    room, files = _MOST_PROJECT_CHARACTERS, []
    for file in sorted(project.files, key=is_data):
        is_shown = room > 0 and len(file.data) <= limit_mib(file.name) * MIB and bool(file.text)
        room -= min(len(file.text), _MOST_CHARACTERS) if is_shown else 0
        files.append(ProjectFile(file, is_shown))
    return files


def highlight(source: Source) -> Listing:
    key = cache.digest(_VERSION, PurePath(source.name).suffix, source.data)
    return cache.remember("listings", key, lambda: _listing(source))


def _listing(source: Source) -> Listing:
    from grader.report.lexers import lexer_for  # Pygments is slow to import

    text = source.text.rstrip()
    lines = printable(text[:_MOST_CHARACTERS]).split("\n")
    lexer = lexer_for("cells.py" if is_notebook(source.name) else source.name)
    deadline = time.thread_time() + _CPU_SECONDS
    html: list[str] = []
    for piece in _pieces(lines[:_MOST_LINES]):
        colorable = max(map(len, piece)) <= _LONGEST_COLORED_LINE
        colored = _colored(lexer, piece, deadline) if colorable else []
        html += [*colored, *map(escape, piece[len(colored) :])]
    return Listing(tuple(html), len(text) > _MOST_CHARACTERS or len(lines) > _MOST_LINES)


def _pieces(lines: list[str]) -> Iterator[list[str]]:
    offsets = itertools.accumulate(len(line) + 1 for line in lines)
    placed = zip(offsets, lines, strict=True)
    for _, piece in itertools.groupby(placed, lambda pair: pair[0] // _PIECE_CHARACTERS):
        yield [line for _, line in piece]


def _colored(lexer: "Lexer", lines: list[str], deadline: float) -> list[str]:
    """As many of the lines as there is time for."""
    if time.thread_time() > deadline:
        return []
    html = []
    for kind, value in lexer.get_tokens("\n".join(lines) + "\n"):
        style = _style(kind)
        parts = escape(value).split("\n")
        html.append("\n".join(f'<i class="{style}">{p}</i>' if style and p else p for p in parts))
        if time.thread_time() > deadline:
            break
    return "".join(html).split("\n")[:-1][: len(lines)]


@functools.cache
def _style(kind: object) -> str | None:
    return next((style for name, style in _CLASSES.items() if str(kind).startswith(name)), None)
