"""Lines of a student's code to point at: those at fault, and those that changed."""

import difflib
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.locale import msg, translate
from grader.report.view.fault import SourceLine
from grader.report.view.result import ResultView
from grader.result import Result, Verdict
from grader.source import Source
from grader.web.submissions.visibility import SubmissionView

_MOST_MARKS = 20
_MOST_COMPARED_LINES = 2000  # of all files; comparing is quadratic
_COMPILER_PLACE = re.compile(r"([^\s:\"]+\.\w+)(?::|\", line )(\d{1,7})\b")


class LineMark(NamedTuple):
    file: str
    line: int
    text: str  # as it was judged, so that the editor can tell where the line is now
    why: str


def line_marks(shown: SubmissionView, locale: str) -> list[LineMark]:
    """Only from what this viewer may see of the result."""
    places = list(_places(shown.result))[:_MOST_MARKS] if shown.result else []
    files = Source(shown.submission.file, shown.submission.source).files if places else ()
    marks = []
    for name, line, why in places:
        named = [each for each in files if f"/{name}".endswith(f"/{each.name}") or len(files) == 1]
        if named and 0 < line <= len(lines := named[0].text.split("\n")):
            marks.append(LineMark(named[0].name, line, lines[line - 1], translate(why, locale)))
    return marks


def _places(result: Result) -> Iterator[tuple[str, int, str]]:
    if fault := result.feedback and result.feedback.fault:
        yield from ((fault.file, line, fault.hint) for line in fault.lines)
    elif result.violations:
        yield from ((each.file, each.line, result.message) for each in result.violations)
    elif result.verdict is not Verdict.CE:
        yield from (("", line, result.message) for line in ResultView(result).marked_lines())
    else:
        for name, line in _COMPILER_PLACE.findall(result.message)[:1]:
            if result.file.endswith((".zip", PurePosixPath(name).suffix)):  # not in a header
                yield name, int(line), result.verdict.words


def changes(old: Source, new: Source) -> list[tuple[str, list[SourceLine]]]:
    """Each file that differs, with its changed lines among their neighbors."""
    olds, news = ({file.name: file for file in each.files} for each in (old, new))
    if len(olds) == len(news) == 1:  # whatever their names
        olds = dict(zip(news, olds.values(), strict=True))
    found, room, absent = [], _MOST_COMPARED_LINES, Source("", b"")
    for name in sorted(olds.keys() | news.keys()):
        pair = [files.get(name, absent) for files in (olds, news)]
        before, after = (file.text.splitlines() for file in pair)
        if before == after and (pair[0].data == pair[1].data or before):
            continue
        lines = [SourceLine("", msg("This file is too long to compare, or is not text."))]
        if 0 < (size := max(len(before), len(after))) <= room:
            room -= size
            lines = [
                SourceLine("", "…") if row[0] == "@" else SourceLine(row[0], row[1:], row[0] != " ")
                for row in list(difflib.unified_diff(before, after, lineterm=""))[3:]
            ]
        found.append((name, lines))
    return found
