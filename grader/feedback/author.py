"""Asking a problem's feedback.py, which runs in the sandbox like all of an author's programs."""

import functools
import inspect
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.errors import JudgeError
from grader.judge import Outcome, Toolbox
from grader.locale import Message, authored, msg
from grader.problem import Tool
from grader.result.feedback import GraphPicture, GridPicture, Mark, Picture, Stroke
from grader.source import Source
from grader.text import printable

_MAX_OUTPUT_BYTES = 256 * 1024  # of one run, as the author's code sees it
_MAX_NOTE_CHARACTERS = 1000


class Note(NamedTuple):
    explanation: str
    picture: Picture | None = None


class Hooks(NamedTuple):
    """What a feedback.py offers. All that it leaves out is derived."""

    probes: tuple[bytes, ...] = ()  # the key inputs
    ladder: tuple[bytes, ...] = ()  # the other small inputs
    growth: tuple[tuple[int, bytes], ...] = ()
    size_label: str = ""
    shrinks: bool = False
    detects: tuple[str, ...] = ()  # ids of mistakes


class Diagnosis(NamedTuple):
    fits: list[str]  # the ids of the mistakes whose symptoms the submission has
    wanted: bytes | None  # an input to run before asking again


def host_of(feedback: Tool) -> Tool:
    host, *kit = _jailed_files()
    return Tool(host, (*feedback.helpers, feedback.main, *kit), (Path(feedback.main.name).stem,))


def ask_hooks(toolbox: Toolbox) -> Hooks:
    reply = _ask(toolbox, "inputs")
    try:
        return Hooks(
            tuple(text.encode() for text in reply["probes"]),
            tuple(text.encode() for text in reply["ladder"]),
            tuple((int(size), text.encode()) for size, text in reply["growth"]),
            _message(reply["size_label"]),
            reply["shrinks"],
            tuple(reply["detects"]),
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        raise JudgeError(
            msg(
                "{problem}: in the feedback program, probes() and ladder() must give "
                "strings, and growth() pairs of a size and a string",
                problem=toolbox.problem.id,
            )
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
    explanation = _message(reply["en"])
    if reply["zh"]:
        explanation = authored(
            explanation, {**explanation.translations, "zh": _message(reply["zh"])}
        )
    return Note(explanation, reply["picture"] and _picture(reply["picture"]))


def ask_diagnosis(
    toolbox: Toolbox, small: Sequence[Outcome], others: Sequence[Outcome]
) -> Diagnosis:
    reply = _ask(
        toolbox,
        "name",
        small=[_whole(outcome) for outcome in small],
        others=[(_text(outcome.case.stdin), "", "", outcome.verdict) for outcome in others],
    )
    return Diagnosis(reply.get("fits", []), reply["run"].encode() if "run" in reply else None)


def _ask(toolbox: Toolbox, question: str, **arguments: object) -> Any:
    assert toolbox.problem.feedback is not None
    request = json.dumps({"ask": question, **arguments}).encode()
    return json.loads(toolbox.run(host_of(toolbox.problem.feedback), "feedback", request).output)


@functools.cache
def _jailed_files() -> list[Source]:
    """The program that calls feedback.py, and then the files of `feedback_kit`."""
    folder = Path(__file__).with_name("jailed")
    paths = {"feedback_host.py": folder / "feedback_host.py"}
    paths |= {f"feedback_kit/{p.name}": p for p in sorted(folder.glob("feedback_kit/*.py"))}
    paths["feedback_kit/message.py"] = Path(inspect.getfile(Message))
    return [Source(name, path.read_bytes()) for name, path in paths.items()]


def _message(data: Any) -> Message:
    """From plain text, or from a message as feedback_host.py writes one."""
    if isinstance(data, str):
        return Message(printable(data)[:_MAX_NOTE_CHARACTERS])
    values = data["values"].items()
    return Message(
        _message(data["english"]),
        data["id"],
        {name: value if isinstance(value, int) else _message(value) for name, value in values},
        {locale: _message(text) for locale, text in data["translations"].items()},
    )


def _text(data: bytes) -> str:
    return data.decode(errors="replace")


def _whole(outcome: Outcome) -> tuple[str, str, str, str]:
    case = outcome.case
    expected, got = case.expected, outcome.execution.output
    return (
        _text(case.stdin),
        _text(expected[:_MAX_OUTPUT_BYTES]),
        _text(got[:_MAX_OUTPUT_BYTES]),
        outcome.verdict,
    )


def _picture(data: dict[str, Any]) -> Picture:
    """Refuses one that a report could not draw."""
    caption = _message(data["caption"])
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
