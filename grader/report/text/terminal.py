"""Results, statements and the catalog in a terminal."""

import os
import shutil
import sys
from collections.abc import Iterable, Sequence

import typer

from grader.locale import DEFAULT_LOCALE, msg
from grader.problem.model import Problem, localized
from grader.problem.statement import full_statement, sample_titles, what_to_write
from grader.report.text.layout import INDENT, paint
from grader.report.text.result import TextRenderer
from grader.report.view import units
from grader.report.view.blocks import Pane, Points, Row, Table
from grader.report.view.difference import as_lines
from grader.report.view.replay import replay_command
from grader.report.view.result import ResultView
from grader.result import Result
from grader.text import printable

_WIDEST = 100  # longer lines of prose are hard to read


def show_result(
    result: Result,
    *,
    file: str,
    replay_options: Sequence[str] = (),
    locale: str = DEFAULT_LOCALE,
    counted: Points | None = None,
    printed: Sequence[str] = (),
) -> None:
    """Print all that `result` holds, so pass it through `for_student` first.

    `printed` is what `show_verdict` gave.
    """
    view = ResultView(result, file, replay_command(file, replay_options), counted)
    lines = TextRenderer(locale, _width()).lines(view)
    _print(lines[len(printed) :] if lines[: len(printed)] == list(printed) else lines)


def show_verdict(
    result: Result, *, file: str, locale: str = DEFAULT_LOCALE, counted: Points | None = None
) -> list[str]:
    """Print the first lines of `show_result`, which do not wait for the explanation."""
    lines = TextRenderer(locale, _width()).heading(ResultView(result, file, counted=counted))
    _print(lines)
    return lines


def show_trace(result: Result, *, file: str, locale: str = DEFAULT_LOCALE) -> None:
    from grader.report.text.trace import trace_lines

    text = TextRenderer(locale, _width())
    _print([*text.heading(ResultView(result, file)), "", *trace_lines(result, text)])


def show_statement(problem: Problem, samples: Sequence[tuple[str, str]], locale: str) -> None:
    text = TextRenderer(locale, _width())
    limits = msg(
        "Limits: {time} of CPU time, {memory} of memory",
        time=units.duration(problem.limits.cpu_seconds * 1000),
        memory=units.memory(problem.limits.memory_mib * 1024),
    )
    lines = [text.title(f"{localized(problem.title, locale)} ({problem.id})"), *text.prose(limits)]
    if statement := full_statement(problem, locale):
        lines += ["", *_markdown(statement)]
    if problem.signature:
        heading, declared = what_to_write(problem.signature)
        lines += ["", text.title(heading), *(INDENT + paint(line) for line in declared)]
    given, answer = sample_titles(problem)
    for number, sample in enumerate(samples, 1):
        stdin, stdout = (tuple(as_lines(part)) for part in sample)
        lines += ["", text.title(msg("Sample {number}", number=number))]
        lines += text.panes(Pane(given, stdin), Pane(answer, stdout))
    language = problem.suite.language if problem.suite else "python"
    command = f"grader new {problem.id} --lang {language}"
    _print([*lines, "", text.paint(msg("Start with: {command}", command=command))])


def show_catalog(problems: Iterable[Problem], locale: str) -> None:
    text = TextRenderer(locale, _width())
    rows = tuple(
        Row((problem.id, localized(problem.title, locale), units.score(problem.max_score)))
        for problem in problems
    )
    table = text.table(Table((msg("Exercise"), msg("Title"), msg("Points")), rows))
    _print([*table, "", text.paint(msg("Read one with: grader show EXERCISE"))])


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
