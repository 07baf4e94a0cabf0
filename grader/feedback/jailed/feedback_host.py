"""Answers one JSON request, on stdin, from the feedback module named by the first argument."""

import contextlib
import importlib
import itertools
import json
import os
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.feedback.jailed.feedback_kit import message, runs
else:
    sys.path.insert(0, os.path.dirname(__file__))
    from feedback_kit import message, runs

MAX_INPUTS = 2000
MAX_CANDIDATES = 200
MAX_CANDIDATE_BYTES = 2_000_000  # of all of them together


def inputs(module: Any) -> dict[str, Any]:
    found = {
        name: list(itertools.islice(getattr(module, name, list)(), MAX_INPUTS))
        for name in ("probes", "ladder", "growth")
    }
    return {
        **found,
        "size_label": getattr(module, "SIZE_LABEL", message.msg("size")),
        "shrinks": hasattr(module, "shrink"),
        "detects": list(runs.SYMPTOMS),
    }


def shrink(module: Any, text: str) -> list[str]:
    candidates = []
    room = MAX_CANDIDATE_BYTES
    for candidate in itertools.islice(module.shrink(text), MAX_CANDIDATES):
        room -= len(candidate)
        if room < 0:
            break
        candidates.append(candidate)
    return candidates


def explain(module: Any, text: str, expected: str, got: str) -> Any:
    return module.explain(text, expected, got) if hasattr(module, "explain") else None


def name(_: Any, small: list[list[str]], others: list[list[str]]) -> dict[str, Any]:
    seen = runs.Runs([runs.Run(*run) for run in small], [runs.Run(*run) for run in others])
    try:
        return {"fits": [mistake for mistake, fits in runs.SYMPTOMS.items() if fits(seen)]}
    except runs.NotRunYet as wanted:
        return {"run": wanted.args[0]}


def with_message_ids(value: Any) -> Any:
    """JSON would keep only the English of a message."""
    if isinstance(value, message.Message):
        return {"english": value, **with_message_ids(vars(value))}
    if isinstance(value, dict):
        return {key: with_message_ids(item) for key, item in value.items()}
    return value


def main() -> None:
    request = json.load(sys.stdin)
    question: Any = {f.__name__: f for f in (inputs, shrink, explain, name)}[request.pop("ask")]
    with contextlib.redirect_stdout(sys.stderr):  # an author's debug prints
        reply = question(importlib.import_module(sys.argv[1]), **request)
    sys.stdout.write(json.dumps(with_message_ids(reply)))


if __name__ == "__main__":
    main()
