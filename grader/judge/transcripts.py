"""A run on an input that may be shown: its call, and its answer beside the expected one."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.judge.session import Outcome, Session
from grader.judge.values import read_answer
from grader.languages.dialect import spell_call
from grader.problem import Checker, CheckerKind, Problem
from grader.result import Style, Transcript, Verdict
from grader.result.feedback import Answer
from grader.text import excerpt, printable
from grader.values.compare import Equality, difference
from grader.values.notation import read_value, write_value
from grader.values.signature import Call
from grader.values.types import NODES, Kind, Type

_MAX_VALUE_BYTES = 200_000  # a longer answer is shown as text
_MAX_SHOWN_BYTES = 10_000
_MAX_LINES = _MAX_SHOWN_BYTES // 4
_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|null|true|false')
_PYTHON_WORDS = {"null": "None", "true": "True", "false": "False"}

_Marks = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]  # missing, wrong and extra


class Values(NamedTuple):
    calls: list[Call]
    type: Type  # of the answer
    expected: Any
    got: Any
    answered: bool  # False where `got` means nothing, as after a crash


def transcript(session: Session, outcome: Outcome) -> Transcript:
    case, execution = outcome.case, outcome.execution
    if outcome.dialogue:
        # A package's text forbids showing what its interactor reads.
        given = "" if session.toolbox.problem.package else excerpt(case.stdin)
        return Transcript(given, "", "", printable(execution.stderr), dialogue=outcome.dialogue)
    return Transcript(
        excerpt(case.stdin),
        excerpt(case.expected),
        excerpt(execution.output),
        printable(execution.stderr),
        call_of(session, case.stdin),
        answer_of(session, outcome),
    )


def calls_of(problem: Problem, stdin: bytes) -> list[Call]:
    """Empty where no types are declared, or the input does not fit them."""
    try:
        return problem.declared.read(stdin) if problem.declared else []
    except ValueError:
        return []


def call_of(session: Session, stdin: bytes) -> str | None:
    """In the submission's language."""
    problem = session.toolbox.problem
    if problem.signature and len(stdin) <= _MAX_SHOWN_BYTES and (calls := calls_of(problem, stdin)):
        return printable(spell_call(session.program.language, problem.signature, calls))
    return None


def values_of(problem: Problem, outcome: Outcome) -> Values | None:
    signature, case, execution = problem.signature, outcome.case, outcome.execution
    calls = calls_of(problem, case.stdin)
    if not (signature and calls) or len(case.expected) > _MAX_VALUE_BYTES:
        return None
    try:
        expected = read_answer(signature, calls, case.expected)
    except ValueError:
        return None
    got, answered = None, False
    if outcome.verdict in (Verdict.AC, Verdict.WA):
        data = execution.value or execution.output
        if len(data) > _MAX_VALUE_BYTES:
            return None
        try:
            if execution.value:
                got, answered = read_value(data.decode(errors="replace")), True
            elif data or not execution.bad_return:
                got, answered = read_answer(signature, calls, data), True
        except ValueError:
            pass
    return Values(calls, signature.answer(calls), expected, got, answered)


def answer_of(session: Session, outcome: Outcome) -> Answer | None:
    """None for a whole program, whose output is shown as it is."""
    problem, checker = session.toolbox.problem, outcome.case.checker
    signature = problem.signature
    if session.program.style is not Style.FUNCTION or signature is None:
        return None
    values = values_of(problem, outcome)
    if values is None:
        return None
    calls, type, expected, got, answered = values
    function = signature.function(calls[0].name)
    changes = None if signature.is_class else function.changes
    before = dict(zip(dict(function.args), calls[0].args, strict=True)).get(changes or "")
    levels = free_levels(checker, type)
    by_item = signature.is_class or (
        type.kind is Kind.LIST and bool(levels or type.item.parts or type.item.kind in NODES)
    )

    def text(value: Any) -> str:
        if signature.is_class and isinstance(value, list | tuple):
            pairs = zip(calls, value, strict=False)
            written = "\n".join(f"{call.name}: {write_value(each)}" for call, each in pairs)
        elif by_item and isinstance(value, list) and value:
            written = "[" + ",\n ".join(map(write_value, value)) + "]"
        else:
            written = write_value(value)
        if session.program.language.dialect == "python":
            written = _WORD.sub(lambda word: _PYTHON_WORDS.get(word[0], word[0]), written)
        return excerpt(written.encode(errors="replace"), _MAX_SHOWN_BYTES)

    one_of_many = bool(checker.accepts or checker.program)
    marks: _Marks = ((), (), ())
    if answered and outcome.verdict is Verdict.WA and not (one_of_many and by_item):
        marks = _marks(checker, values, levels, by_item=by_item, of_class=signature.is_class)
    return Answer(
        text(expected),
        text(got) if answered else None,
        *marks,
        changes=changes,
        before=text(before) if changes else None,
        of_class=signature.is_class,
        one_of_many=one_of_many,
    )


def free_levels(checker: Checker, type: Type) -> int:
    """How many of the outermost levels of lists may come in any order."""
    if checker.kind in (CheckerKind.LINES, CheckerKind.BLOCKS) and type.depth:
        return max(checker.any_order, 2 if checker.any_order_in_line else 1)
    return 0 if type.kind is Kind.TREE else checker.any_order


def equality(checker: Checker, levels: int = 0) -> Equality:
    tolerances = checker.absolute_tolerance or 0, checker.relative_tolerance or 0
    return Equality(levels, *tolerances, checker.ignore_case)


def _marks(
    checker: Checker, values: Values, levels: int, *, by_item: bool, of_class: bool
) -> _Marks:
    expected, got = values.expected, values.got
    found = difference(expected, got, equality(checker, levels))
    if found is None or not (by_item and isinstance(got, list | tuple)):
        return (), (0,) if found else (), ()
    if found.any_order and not found.path:
        missing = _places(found.missing, expected)
        return missing, _places(found.extra, got), _places(found.repeated, got)
    inner = equality(checker, checker.any_order if of_class else 0)
    wrong = tuple(
        at
        for at, item in enumerate(got[:_MAX_LINES])
        if at >= len(expected) or difference(expected[at], item, inner)
    )
    if of_class:  # what follows the first wrong result may only be its consequence
        return (), wrong[:1], ()
    return tuple(range(len(expected))[len(got) : _MAX_LINES]), wrong, ()


def _places(items: Sequence[Any], among: Sequence[Any]) -> tuple[int, ...]:
    """Of equal items, the last ones."""
    left, places = Counter(map(write_value, items)), []
    for at, written in reversed(list(enumerate(map(write_value, among)))):
        left[written] -= 1
        if left[written] >= 0 and at < _MAX_LINES:
            places.append(at)
    return tuple(reversed(places))
