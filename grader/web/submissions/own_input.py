"""A student's own input: one text, or a function's arguments with a field each."""

import contextlib
from collections.abc import Sequence

from grader.locale import joined
from grader.problem import Problem
from grader.values.notation import read_value, write_value
from grader.values.types import Kind, Type
from grader.web.refusal import Code, Refusal
from grader.web.submissions.visibility import SubmissionView

_MOST_FIELDS = 8  # a form's fields are limited


def parameters(problem: Problem) -> tuple[tuple[str, Type], ...]:
    """Empty where the input is not one call."""
    if problem.signature is None or problem.signature.is_class:
        return ()
    args = problem.signature.functions[0].args
    return args if len(args) <= _MOST_FIELDS else ()


def as_fields(problem: Problem, stdin: bytes) -> list[str]:
    """The input as text, and then each argument."""
    arguments = [""] * len(parameters(problem))
    if problem.signature and arguments:
        with contextlib.suppress(ValueError):
            arguments = [write_value(value) for value in problem.signature.read(stdin)[0].args]
    return [stdin.decode(errors="replace"), *arguments]


def as_call(problem: Problem, fields: Sequence[str]) -> str:
    """A string needs no quotes, and `name = ` may stand before a value, as in a statement."""
    assert problem.signature
    values = []
    for (name, type), field in zip(parameters(problem), fields, strict=True):
        before, equals, after = field.partition("=")
        text = (after if equals and before.strip() == name else field).strip()
        is_bare = type.kind in (Kind.STR, Kind.CHAR) and not text.startswith(('"', "'"))
        try:
            values.append(text if is_bare else read_value(text))
        except ValueError as error:
            raise Refusal(Code.INVALID, joined(": ", [name, error.args[0]])) from None
    return f"{problem.signature.name}({', '.join(map(write_value, values))})"


def failing_input(shown: SubmissionView) -> list[str] | None:
    smallest = shown.result and shown.result.feedback and shown.result.feedback.counterexample
    for problem in shown.coursework.assignment.problems:
        if smallest and problem.id == shown.submission.problem:
            return as_fields(problem, smallest.input.encode())
    return None
