"""Asking a problem's feedback.py, which runs in the sandbox like all of an author's programs."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from grader.errors import JudgeError
from grader.judge import Outcome, Toolbox
from grader.problem import Tool
from grader.result.feedback import GraphPicture, GridPicture, Mark, Picture, Stroke
from grader.source import Source
from grader.text import printable

_MAX_OUTPUT_BYTES = 256 * 1024  # of one run, as the author's code sees it
_MAX_NOTE_CHARACTERS = 1000


@dataclass(frozen=True)
class Note:
    """An explanation."""

    en: str
    zh: str
    picture: Picture | None = None


class Inputs(NamedTuple):
    probes: list[bytes]
    ladder: list[bytes]
    growth: list[tuple[int, bytes]]
    size_label: str


class Diagnosis(NamedTuple):
    fits: list[str]  # the ids of the mistakes whose symptoms the submission has
    wanted: bytes | None  # an input to run before asking again


def host_of(feedback: Tool) -> Tool:
    host, kit = _jailed("feedback_host.py"), _jailed("feedback_kit.py")
    return Tool(host, (*feedback.helpers, feedback.main, kit), (Path(feedback.main.name).stem,))


def ask_inputs(toolbox: Toolbox) -> Inputs:
    reply = _ask(toolbox, "inputs")
    try:
        return Inputs(
            [text.encode() for text in reply["probes"]],
            [text.encode() for text in reply["ladder"]],
            [(int(size), text.encode()) for size, text in reply["growth"]],
            printable(reply["size_label"]),
        )
    except (AttributeError, TypeError, ValueError):
        raise JudgeError(
            f"{toolbox.problem.id}: in the feedback program, probes() and ladder() must give "
            "strings, and growth() pairs of a size and a string"
        ) from None


def ask_smaller(toolbox: Toolbox, stdin: bytes) -> list[bytes]:
    return [text.encode() for text in _ask(toolbox, "shrink", text=_text(stdin))]


def ask_explanation(toolbox: Toolbox, outcome: Outcome) -> Note | None:
    text, expected, got, _ = _whole(outcome)
    if max(len(expected), len(got)) >= _MAX_OUTPUT_BYTES:  # what was cut off would seem missing
        return None
    reply = _ask(toolbox, "explain", text=text, expected=expected, got=got)
    if reply is None:
        return None
    en, zh = (printable(reply[locale])[:_MAX_NOTE_CHARACTERS] for locale in ("en", "zh"))
    return Note(en, zh or en, reply["picture"] and _picture(reply["picture"]))


def ask_diagnosis(
    toolbox: Toolbox, small: Sequence[Outcome], others: Sequence[Outcome]
) -> Diagnosis:
    reply = _ask(
        toolbox,
        "name",
        small=[_whole(outcome) for outcome in small],
        others=[(_text(outcome.trial.stdin), "", "", outcome.verdict) for outcome in others],
    )
    return Diagnosis(reply.get("fits", []), reply["run"].encode() if "run" in reply else None)


def _ask(toolbox: Toolbox, question: str, **arguments: object) -> Any:
    assert toolbox.problem.feedback is not None
    request = json.dumps({"ask": question, **arguments}).encode()
    return json.loads(toolbox.run(host_of(toolbox.problem.feedback), "feedback", request).output)


@functools.cache
def _jailed(name: str) -> Source:
    return Source(name, (Path(__file__).with_name("jailed") / name).read_bytes())


def _text(data: bytes) -> str:
    return data.decode(errors="replace")


def _whole(outcome: Outcome) -> tuple[str, str, str, str]:
    trial = outcome.trial
    expected, got = trial.expected, outcome.execution.output
    return (
        _text(trial.stdin),
        _text(expected[:_MAX_OUTPUT_BYTES]),
        _text(got[:_MAX_OUTPUT_BYTES]),
        outcome.verdict,
    )


def _picture(data: dict[str, Any]) -> Picture:
    """Refuses one that a report could not draw."""
    caption = printable(data["caption"])
    if data["kind"] == "graph":
        labels = tuple(map(printable, data["labels"]))
        edges, bad_edges = (
            tuple(_pair(edge, len(labels), len(labels)) for edge in data[key])
            for key in ("edges", "bad_edges")
        )
        return GraphPicture(labels, edges, bad_edges, caption)
    rows = tuple(map(printable, data["rows"]))
    (width,) = set(map(len, rows))
    marks = tuple(
        Mark(_pair(mark["cell"], len(rows), width), printable(mark["label"]), mark["bad"])
        for mark in data["marks"]
    )
    strokes = tuple(
        Stroke(tuple(_pair(cell, len(rows), width) for cell in stroke["cells"]), stroke["bad"])
        for stroke in data["strokes"]
    )
    return GridPicture(rows, marks, strokes, caption)


def _pair(pair: Sequence[int], first_limit: int, second_limit: int) -> tuple[int, int]:
    first, second = map(int, pair)
    if not (0 <= first < first_limit and 0 <= second < second_limit):
        raise ValueError(f"({first}, {second}) lies outside the picture")
    return first, second
