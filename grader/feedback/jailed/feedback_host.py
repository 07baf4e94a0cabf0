"""Answers one JSON request, on stdin, from the feedback module named by the first argument."""

import contextlib
import importlib
import itertools
import json
import os
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.feedback.jailed import feedback_kit as kit
else:
    sys.path.insert(0, os.path.dirname(__file__))
    import feedback_kit as kit

MAX_LADDER = 2000
MAX_CANDIDATES = 200
MAX_CANDIDATE_BYTES = 2_000_000  # of all of them together


def inputs(module: Any) -> dict[str, Any]:
    found = {
        name: list(itertools.islice(getattr(module, name, list)(), MAX_LADDER))
        for name in ("probes", "ladder", "growth")
    }
    return {**found, "size_label": getattr(module, "SIZE_LABEL", "size")}


def shrink(module: Any, text: str) -> list[str]:
    candidates = []
    room = MAX_CANDIDATE_BYTES
    offered = module.shrink(text) if hasattr(module, "shrink") else ()
    for candidate in itertools.islice(offered, MAX_CANDIDATES):
        room -= len(candidate)
        if room < 0:
            break
        candidates.append(candidate)
    return candidates


def explain(module: Any, text: str, expected: str, got: str) -> Any:
    return module.explain(text, expected, got) if hasattr(module, "explain") else None


def name(_: Any, small: list[list[str]], others: list[list[str]]) -> dict[str, Any]:
    runs = kit.Runs([kit.Run(*run) for run in small], [kit.Run(*run) for run in others])
    try:
        return {"fits": [mistake for mistake, fits in kit.SYMPTOMS.items() if fits(runs)]}
    except kit.NotRunYet as wanted:
        return {"run": wanted.args[0]}


def main() -> None:
    request = json.load(sys.stdin)
    question: Any = {f.__name__: f for f in (inputs, shrink, explain, name)}[request.pop("ask")]
    with contextlib.redirect_stdout(sys.stderr):  # an author's debug prints
        reply = question(importlib.import_module(sys.argv[1]), **request)
    sys.stdout.write(json.dumps(reply))


if __name__ == "__main__":
    main()
