"""The inputs that the search may try: those of a feedback.py, and else those of the constraints."""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from grader import cache, notices
from grader.errors import JudgeError
from grader.feedback.author import Hooks, ask_hooks, ask_smaller, host_of
from grader.judge import BuiltCase, Toolbox, build_cases, derived
from grader.judge.endings import fault
from grader.judge.settings import limits_for
from grader.locale import msg
from grader.problem import Problem, Tool
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES
from grader.text import excerpt

T = TypeVar("T")

_SMALLEST_KEY_INPUTS = 12  # of an author's list; of derived inputs, half as many
_SPREAD_KEY_INPUTS = 10
# What makes a derived input tiny. A number that is an argument by itself is often a size.
_TINY_PARTS = 16
_TINY_ITEM = 1000
_TINY_STEP = 5  # above the least that such an argument can be


class Inputs:
    """Of one function, where a file has several."""

    def __init__(self, toolbox: Toolbox, function: str = "", hooks: Hooks | None = None) -> None:
        self.toolbox = toolbox
        self.problem = toolbox.problem
        self.function = function
        self.hooks = hooks or Hooks()
        self.can_derive = _can_derive(self.problem, function)
        self._by_author = bool(self.hooks.ladder) or not self.can_derive
        self._meet_constraints: set[bytes] = set()
        self._sizes: dict[bytes, tuple[object, ...]] = {}

    @cached_property
    def all(self) -> tuple[bytes, ...]:
        """The small inputs, smallest first."""
        found = {*self.hooks.probes, *self.hooks.ladder}
        if found and self.problem.has_constraints:  # in one question, as each starts a process
            listed = sorted(found)
            key = cache.digest(self._makers, listed)
            reasons = cache.remember("valid", key, lambda: self.toolbox.why_each_invalid(listed))
            self._meet_constraints.update(
                stdin for stdin, why in zip(listed, reasons, strict=True) if not why
            )
        if not self._by_author:
            made = derived.small_inputs(self.toolbox, self.function)
            self._meet_constraints.update(made)
            found.update(stdin for stdin in made if len(stdin) <= MAX_SHOWN_INPUT_BYTES)
        return tuple(sorted(found, key=self.size))

    @cached_property
    def key(self) -> tuple[bytes, ...]:
        """They tell bugs apart, so every failing submission runs on them."""
        if self.hooks.probes:
            return tuple(sorted(set(self.hooks.probes), key=self.size))
        if self._by_author:
            return self.all[:_SMALLEST_KEY_INPUTS]
        tiny, first = list(filter(self.is_tiny, self.all)), _SMALLEST_KEY_INPUTS // 2
        return (*tiny[:first], *spread(tiny[first:], _SPREAD_KEY_INPUTS))

    @cached_property
    def cases(self) -> list[BuiltCase]:
        """The problem's own."""
        cases = (case for group in self.problem.groups for case in build_cases(self.toolbox, group))
        return [case for case in cases if function_of(self.problem, case.stdin) == self.function]

    def size(self, stdin: bytes) -> tuple[Any, ...]:
        """The order in which inputs are smaller. Of two as long, lower case is the plainer."""
        if self._by_author or self.hooks.shrinks:
            return len(stdin), stdin.swapcase()
        if stdin not in self._sizes:
            size = derived.input_size(self.problem.declared, stdin)
            self._sizes[stdin] = (len(stdin) > MAX_SHOWN_INPUT_BYTES, *size)
        return self._sizes[stdin]

    def smaller(self, stdin: bytes) -> list[bytes]:
        if self.hooks.shrinks:
            return ask_smaller(self.toolbox, stdin)
        found = derived.smaller_inputs(self.toolbox, stdin) if self.can_derive else []
        self._meet_constraints.update(found)
        return found

    def is_tiny(self, stdin: bytes) -> bool:
        """Whether even a slow program ends at once. `fib(45)` is short, but it is not tiny."""
        if not self.all or len(stdin) > MAX_SHOWN_INPUT_BYTES:
            return False
        if stdin in (*self.hooks.probes, *self.hooks.ladder, self.all[0]):
            return True
        if self._by_author:
            return all(case.stdin != stdin for case in self.cases)  # then it was shrunk from one
        alone, inside = self._numbers(stdin)
        least = self._least_numbers
        return (
            len(inside) <= _TINY_PARTS
            and max(inside, default=0) <= _TINY_ITEM
            and all(number <= least.get(name, 0) + _TINY_STEP for name, number in alone.items())
        )

    def case(self, stdin: bytes, *, is_shown: bool = True) -> BuiltCase | None:
        """With the reference's answer. None for an input that is not valid.

        One that no student is shown is not checked against the constraints, which takes time.
        """
        problem, trusted = self.problem, not is_shown or stdin in self._meet_constraints
        if len(stdin) > MAX_SHOWN_INPUT_BYTES:
            answers = self._answers(stdin, trusted)
        else:
            key = cache.digest(self._makers, stdin, is_shown)
            answers = cache.remember("answers", key, lambda: self._answers(stdin, trusted))
        if not answers:
            return None
        return BuiltCase("small", stdin, answers[0], problem.checker_for(stdin), hidden=False)

    @cached_property
    def _makers(self) -> str:
        problem = self.problem
        makers = (problem.references[0], problem.validators, problem.declared, problem.limits)
        return cache.digest(makers, cache.code_version())

    def _answers(self, stdin: bytes, trusted: bool) -> list[bytes]:
        toolbox, problem = self.toolbox, self.problem
        if toolbox.why_rejected(stdin) if trusted else toolbox.why_invalid(stdin):
            return []
        if self._by_author and not trusted:
            return [toolbox.solve(stdin).output]
        # Constraints may allow more than the reference can answer.
        reference = problem.references[0]
        limits = limits_for(problem, toolbox.settings.languages.of_source(reference))
        execution = toolbox.attempt(Tool(reference), "reference", stdin, limits)
        return [] if fault(execution, limits) else [execution.output]

    @cached_property
    def _least_numbers(self) -> dict[str, float]:
        least: dict[str, float] = {}
        for stdin in self.all:
            for name, number in self._numbers(stdin)[0].items():
                least[name] = min(number, least.get(name, number))
        return least

    def _numbers(self, stdin: bytes) -> tuple[dict[str, float], list[float]]:
        """The magnitudes of the arguments that are numbers, and of all that the others hold."""
        signature = self.problem.declared
        assert signature
        alone: dict[str, float] = {}
        inside: list[float] = []
        for call in signature.read(stdin):
            for (name, _), value in zip(signature.function(call.name).args, call.args, strict=True):
                if isinstance(value, int | float) and not signature.is_class:
                    alone[name] = abs(value)
                else:
                    inside += _magnitudes(value)
        return alone, inside


def spread(items: Sequence[T], most: int) -> list[T]:
    """Evenly from the whole sequence."""
    count = min(most, len(items))
    return [items[at * len(items) // count] for at in range(count)]


def function_of(problem: Problem, stdin: bytes) -> str:
    """Empty unless a file has several."""
    signature = problem.signature
    if signature is None or signature.is_class or len(signature.functions) == 1:
        return ""
    return signature.read(stdin)[0].name


def small_inputs(toolbox: Toolbox) -> Sequence[bytes]:
    """Smallest first. Raises JudgeError for a faulty feedback.py or an invalid input."""
    problem, hooks = toolbox.problem, load_hooks(toolbox)
    functions = problem.signature.functions if problem.signature else ()
    several = problem.signature and not problem.signature.is_class and len(functions) > 1
    every = [Inputs(toolbox, f.name, hooks) for f in functions if several]
    every = every or [Inputs(toolbox, "", hooks)]
    for stdin in (*hooks.probes, *hooks.ladder):
        if every[0].case(stdin) is None:
            raise JudgeError(
                msg(
                    "{problem}: the feedback program's input {input} is invalid: {reason}",
                    problem=problem.id,
                    input=repr(excerpt(stdin, 60)),
                    reason=toolbox.why_invalid(stdin),
                )
            )
    return tuple(dict.fromkeys(stdin for inputs in every for stdin in inputs.all))


def load_hooks(toolbox: Toolbox) -> Hooks:
    problem = toolbox.problem
    if problem.feedback is None or not problem.references:
        return Hooks()
    key = cache.digest(host_of(problem.feedback), sys.version, cache.code_version())
    return cache.remember("small-inputs", key, lambda: _ask(toolbox))


def _ask(toolbox: Toolbox) -> Hooks:
    notices.preparing(msg("the small inputs of {problem}", problem=toolbox.problem.id))
    hooks = ask_hooks(toolbox)
    longest = max((*hooks.probes, *hooks.ladder), key=len, default=b"")
    if len(longest) > MAX_SHOWN_INPUT_BYTES:
        raise JudgeError(
            msg(
                "{problem}: the feedback program's input {input} is over {limit} bytes",
                problem=toolbox.problem.id,
                input=repr(excerpt(longest, 60)),
                limit=MAX_SHOWN_INPUT_BYTES,
            )
        )
    return hooks


def _can_derive(problem: Problem, function: str) -> bool:
    """Types alone do not say which inputs are valid, unless the graded cases rest on them too."""
    signature = problem.declared
    if signature is None or not problem.references:
        return False
    declaration = signature.function(function) if function else signature.functions[0]
    generated = any(case.auto in ("", declaration.name) for case in problem.cases)
    return bool(declaration.constraints or problem.validators or generated)


def _magnitudes(value: Any) -> Iterator[float]:
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set):
        for item in value:
            yield from _magnitudes(item)
    elif isinstance(value, str):
        yield from [0] * len(value)
    else:
        yield abs(value or 0)
