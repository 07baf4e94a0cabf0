"""Results, statements and the catalog in a terminal."""

import os
import shutil
import sys
from collections.abc import Iterable, Sequence

import typer

from grader.problem.model import Problem, translate
from grader.report import units
from grader.report.difference import as_lines
from grader.report.plain import ResultText
from grader.report.replay import replay_command
from grader.report.text_layout import INDENT, paint, prose, side_by_side, table
from grader.report.words import Words
from grader.result import Result
from grader.text import printable

_WIDEST = 100  # longer lines of prose are hard to read


def show_result(
    result: Result, *, file: str, replay_options: Sequence[str] = (), locale: str = "en"
) -> None:
    """Print all that `result` holds, so pass it through `for_student` first."""
    replay = replay_command(file, replay_options)
    _print(ResultText(result, file, replay, Words(locale), _width()).lines())


def show_statement(
    problem: Problem, samples: Sequence[tuple[str, str]], locale: str = "en"
) -> None:
    _ = Words(locale)
    limits = _(
        "Limits: {time} of CPU time, {memory} of memory",
        time=units.duration(problem.limits.cpu_seconds * 1000),
        memory=units.memory(problem.limits.memory_mib * 1024),
    )
    title = paint(f"{translate(problem.title, locale)} ({problem.id})", bold=True)
    lines = [title, *prose(limits, _width())]
    if statement := translate(problem.statement, locale):
        lines += ["", *_markdown(statement)]
    if problem.signature:
        lines += ["", paint(_("Write a whole program, or just this function"), bold=True)]
        lines.append(INDENT + paint(str(problem.signature)))
    for number, sample in enumerate(samples, 1):
        columns = [
            [paint(name, bold=True), *([line.text for line in as_lines(text)] or [_("(nothing)")])]
            for name, text in zip((_("Input"), _("Output")), sample, strict=True)
        ]
        lines += ["", paint(_("Sample {number}", number=number), bold=True)]
        lines += side_by_side(columns, _width() or _WIDEST)
    command = f"grader new {paint(problem.id)} --lang python"
    _print([*lines, "", _("Start with: {command}", command=command)])


def show_catalog(problems: Iterable[Problem], locale: str = "en") -> None:
    _ = Words(locale)
    rows = [[paint(title, bold=True) for title in (_("Exercise"), _("Title"), _("Points"))]]
    for problem in problems:
        title = translate(problem.title, locale)
        rows.append([paint(problem.id), paint(title), units.score(problem.max_score)])
    _print([*table(rows, right=(2,)), "", _("Read one with: grader show EXERCISE")])


def _markdown(text: str) -> list[str]:
    from rich.console import Console
    from rich.markdown import Markdown
    from rich.theme import Theme

    plain = Theme({"markdown.code": "cyan", "markdown.h2": "bold", "markdown.h3": "bold"})
    console = Console(width=_width() or _WIDEST, theme=plain)
    with console.capture() as capture:
        console.print(Markdown(printable(text), code_theme="ansi_dark", hyperlinks=False))
    return [line.rstrip() for line in capture.get().splitlines()]


def _width() -> int | None:
    return min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else None


def _print(lines: Iterable[str]) -> None:
    colorless = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    encoding = sys.stdout.encoding or "utf-8"
    text = "\n".join(lines).encode(encoding, "backslashreplace").decode(encoding)
    typer.echo(text, color=False if colorless else None)
