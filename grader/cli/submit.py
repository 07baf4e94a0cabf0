"""`grader submit`."""

import base64
import contextlib
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from grader.cli import exit_code
from grader.cli.client import connect
from grader.cli.options import JsonOption, Locale, LocaleOption
from grader.errors import InputError, JudgeError
from grader.locale import msg, translate
from grader.project import read_submission
from grader.report.text.terminal import show_result, show_verdict
from grader.report.view.blocks import Points
from grader.result import Result, Style, from_json, to_json
from grader.source import Source, read_source
from grader.text import printable


def submit(
    file: Annotated[Path, Argument(metavar="FILE", help="A source file, a folder or an archive.")],
    problem: Annotated[
        str | None,
        Option("--problem", "-p", metavar="ID", help="[default: by the file's name or function]"),
    ] = None,
    assignment: Annotated[
        int | None, Option(metavar="N", help="Its number, when several have this exercise.")
    ] = None,
    samples: Annotated[
        bool, Option("--samples", help="Run the samples alone. Uses no attempt.")
    ] = False,
    input_file: Annotated[
        Path | None,
        Option("--input", metavar="FILE", help="Run this stdin alone. Uses no attempt."),
    ] = None,
    style: Annotated[Style | None, Option(help="[default: as the source shows]")] = None,
    server: Annotated[
        str | None,
        Option(metavar="URL", envvar="GRADER_SERVER", help="[default: the one used last]"),
    ] = None,
    verdict_only: Annotated[
        bool, Option("--verdict-only", help="Do not wait for the explanation.")
    ] = False,
    as_json: JsonOption = False,
    locale: LocaleOption = Locale.EN,
) -> None:
    """Send a file, a folder or an archive to a web judge.

    The first time, it asks for the token from your account page and keeps it. A script sets
    GRADER_TOKEN instead.
    """
    if samples and input_file:
        raise InputError(msg("give --samples or --input, not both"))
    source = read_submission(file)
    request = {
        "file": printable(source.name),
        **_content(source),
        "problem": problem,
        "assignment": assignment,
        "mode": "input" if input_file else "samples" if samples else "submit",
        "input": input_file and read_source(input_file).text,
        "style": style,
    }
    client = connect(server, locale)
    submission = client.submit(request)
    stored = msg("Stored as submission {id}: {url}", id=submission["id"], url=submission["url"])
    if samples or input_file:
        stored = msg("Stored as a practice run: {url}", url=submission["url"])
    print(printable(translate(stored, locale)), file=sys.stderr)
    submission = client.wait_for(submission, explained=False)
    result, printed = _result(submission, input_file or file), []
    # Of an accepted submission only a trace is to come, which no terminal shows.
    if submission.get("explaining") and not verdict_only and (as_json or result.first_failure):
        if not as_json:
            printed = show_verdict(
                result, file=str(file), locale=locale, counted=_points(submission)
            )
        with contextlib.suppress(JudgeError, KeyboardInterrupt):  # the verdict stands
            submission = client.wait_for(submission, explained=True)
        result = _result(submission, input_file or file)
    if as_json:
        print(to_json(result, indent=2))
    else:
        show_result(
            result,
            file=str(file),
            replay_options=["--problem", result.problem],
            locale=locale,
            counted=_points(submission),
            printed=printed,
        )
        if reason := (submission.get("points") or {}).get("reason"):
            print(f"\n{printable(reason)}")
    raise typer.Exit(exit_code(result.verdict))


def _points(submission: dict[str, Any]) -> Points | None:
    points = submission.get("points")  # a server of release 1.0.0 sends none
    return Points(points["score"], points["max_score"]) if points else None


def _content(source: Source) -> dict[str, str]:
    """Either way the server stores these very bytes, so that the SHA-256 is the file's own."""
    if not source.is_project:
        with contextlib.suppress(UnicodeDecodeError):
            return {"source": source.data.decode()}
    return {"source_base64": base64.b64encode(source.data).decode()}


def _result(submission: dict[str, Any], culprit: Path) -> Result:
    if submission["result"] is not None:
        return from_json(Result, to_json(submission["result"]), "the server's answer")
    if submission["verdict"] == "JE":
        raise JudgeError(submission["error"])
    raise InputError(msg("{file}: {flaw}", file=culprit, flaw=submission["error"]))
