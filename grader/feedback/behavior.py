"""What a program did on one input, without what the checker or the language leaves free."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader import cache
from grader.judge import Outcome
from grader.problem import Checker, CheckerKind, Problem
from grader.result import Verdict
from grader.values.notation import read_value, write_value

_MAX_BYTES = 100_000  # longer outputs are not told apart


class Behavior(NamedTuple):
    exact: str
    # The same for two searches that lose or add as many answers, in whatever order they search.
    rough: str


RIGHT = Behavior("right", "right")
CRASH = Behavior("crash", "no answer")
OVERRUN = Behavior("over a limit", "no answer")


def behavior_of(problem: Problem, outcome: Outcome) -> Behavior:
    if outcome.verdict is not Verdict.WA:
        return {Verdict.AC: RIGHT, Verdict.RE: CRASH}.get(outcome.verdict, OVERRUN)
    case, execution = outcome.case, outcome.execution
    checker = case.checker
    if execution.bad_return:
        return Behavior(str(execution.bad_return), "wrong type")
    if len(execution.output) > _MAX_BYTES:
        return Behavior("long", "long")
    if problem.signature and not problem.signature.layout:
        expected, got = (
            read_value(data.decode(errors="replace")) for data in (case.expected, execution.output)
        )
        expected, got = (_ordered(value, checker.any_order) for value in (expected, got))
        unordered = bool(checker.any_order) or isinstance(expected, set)
    else:
        unordered = checker.kind in (CheckerKind.LINES, CheckerKind.BLOCKS) or checker.any_order > 0
        expected, got = _rows(case.expected, checker), _rows(execution.output, checker)
        if checker.kind is CheckerKind.BLOCKS:
            height = len(_rows(re.split(rb"\n\s*\n", case.expected.strip())[0], checker))
            height = height or len(got[0][0] if got and got[0] else "") or 1  # square boards
            expected, got = (
                [rows[at : at + height] for at in range(0, len(rows), height)]
                for rows in (expected, got)
            )
        got = sorted(got) if unordered else got
    exact = cache.digest(write_value(got))
    if checker.accepts or checker.program:  # its reason, without the values that it quotes
        return Behavior(exact, cache.digest(re.sub(r"[\W\d]+", " ", outcome.message), not got))
    if unordered and isinstance(expected, list | set) and isinstance(got, list | set):
        return Behavior(exact, cache.digest(_tally(list(expected), list(got))))
    return Behavior(exact, exact)


def _ordered(value: Any, levels: int) -> Any:
    """With that many of the outermost levels of lists sorted."""
    if levels and isinstance(value, list | tuple):
        return sorted((_ordered(item, levels - 1) for item in value), key=write_value)
    return value


def _rows(data: bytes, checker: Checker) -> list[Any]:
    text = (data.lower() if checker.ignore_case else data).decode(errors="replace")
    if not text.replace("[]", "").strip():  # empty answers, as a function or a program gives them
        return [[]] * text.count("\n") if text.count("\n") > 1 else []
    rows = list(filter(None, map(str.split, text.split("\n"))))
    in_any_order = checker.any_order_in_line or checker.any_order > 1
    return [sorted(row) for row in rows] if in_any_order else rows


def _tally(expected: list[Any], got: list[Any]) -> object:
    """How many answers are missing, wrong and repeated, and what the wrong ones are made of."""
    wanted, given = (Counter(map(write_value, answers)) for answers in (expected, got))
    wrong = [answer for answer in got if write_value(answer) not in wanted]
    foreign = set(_atoms(wrong)) - set(_atoms(expected)) if expected else set()
    sizes = sorted(len(list(_atoms(answer))) for answer in wrong)
    return (wanted - given).total(), len(got), len(given), sizes, sorted(foreign)


def _atoms(value: Any) -> Iterator[str]:
    if isinstance(value, list | tuple | set):
        for item in value:
            yield from _atoms(item)
    elif isinstance(value, str) and not value.lstrip("-").isdigit():
        yield from value
    else:
        yield str(value)
