"""Running the reference on generated inputs, and leaving out those that it cannot answer well.

What is left out must not depend on the machine, so work is counted in steps and never in seconds.
"""

import contextlib
import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from grader.errors import JudgeError
from grader.judge.endings import fault
from grader.judge.settings import limits_for
from grader.judge.toolbox import Toolbox
from grader.languages import Execution
from grader.locale import msg
from grader.problem import Tool
from grader.problem.reader import PYTHON_EXTENSIONS
from grader.result import Verdict
from grader.sandbox import Stop
from grader.source import Source
from grader.values.conform import conform
from grader.values.inputs.counting import MOST_STEPS
from grader.values.inputs.size import Candidate
from grader.values.notation import read_value
from grader.values.types import BITS, Kind

_STEPS_A_SECOND = 500_000  # of the time limit; Python takes about a tenth of that second for them
_SMALL_STEPS = 100_000
_STEPS_A_RUN = 3000
_STEPS_A_START_MS = 400
# For all the inputs of one kind together.
_BUDGETS = {
    "edge": 2_500_000,
    "constant": 1_000_000,
    "tiny": 1_000_000,
    "small": 3_000_000,
    "near": 2_500_000,
    "medium": 3_000_000,
    "large": 6_000_000,
    "graph": 5_000_000,
    "maze": 3_000_000,
    "notable": 2_000_000,
    "miss": 1_500_000,
    "corner": 4_000_000,
    "supplied": 20_000_000,
}
_SMALL_KINDS = ("edge", "constant", "tiny", "small", "near")
_SMALL_OUTPUT_BYTES = 20_000
_LARGE_OUTPUT_BYTES = 200_000
_MOST_DROPPED_CALLS = 3
_MARK = re.compile(rb"^@@ (\w+) (\d+)$", re.MULTILINE)
_TOKEN = re.compile(
    r"""(?s:\"\"\".*?\"\"\"|/\*.*?\*/)|(?:#|// ).*|"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'"""
    r"|(?<![\w.])(\d[\d_]{0,24}(?:\.\d{1,9})?)(?: *\*\* *(\d\d?))?"
)
_MOST_CONSTANTS = 14  # of numbers, and again of texts


class Answer(NamedTuple):
    input: Candidate
    output: bytes
    branches: frozenset[bytes]  # that a Python reference took
    steps: int


@dataclass
class Answers:
    """Of the valid inputs of one function."""

    kept: list[Answer] = field(default_factory=list)
    crashed: list[bytes] = field(default_factory=list)
    misfits: list[bytes] = field(default_factory=list)  # the answer does not fit its type
    timed_out: list[bytes] = field(default_factory=list)  # no count of steps foresaw it


class Solver:
    def __init__(self, toolbox: Toolbox) -> None:
        self.answers = Answers()
        self._toolbox = toolbox
        problem, source = toolbox.problem, toolbox.problem.references[0]
        self._is_class = bool(problem.signature and problem.signature.is_class)
        language = toolbox.settings.languages.of_source(source)
        is_one_module = source.name.lower().endswith(PYTHON_EXTENSIONS) and language.id == "python"
        self._counting = toolbox.ask("counting", source.text) if is_one_module else None
        limits = limits_for(problem, language)
        self._most_steps = int(_STEPS_A_SECOND * limits.cpu_seconds)
        seconds = limits.cpu_seconds if self._counting else limits.cpu_seconds / 3
        self._limits = replace(
            limits,
            cpu_seconds=seconds + language.start_ms / 250,
            output_mib=min(limits.output_mib, 2),
        )
        self._run_steps = _STEPS_A_RUN + int(_STEPS_A_START_MS * language.start_ms)
        self._spent: Counter[str] = Counter()
        self._seen: set[bytes] = set()
        self._too_hard: list[Candidate] = []
        self._crashes: dict[bytes, bool] = {}  # for the beginnings of call sequences

    def add(self, inputs: Iterable[Candidate]) -> None:
        for each in inputs:
            easier = [
                hard
                for hard in self._too_hard
                if hard.elements <= each.elements and hard.magnitude <= each.magnitude
            ]
            # A quadratic reference that gave up on 1,000 elements is not tried on 10,000.
            hopeless = len(easier) > 1 or any(h.elements * 4 < each.elements for h in easier)
            if hopeless and each.kind != "supplied":
                continue
            if each.stdin not in self._seen and self._spent[each.kind] < _BUDGETS[each.kind]:
                self._add(each)

    def _add(self, given: Candidate, drops: int = _MOST_DROPPED_CALLS) -> None:
        self._seen.add(given.stdin)
        if self._toolbox.problem.validators:
            self._spent[given.kind] += _STEPS_A_RUN // 2
            if self._toolbox.why_rejected(given.stdin):
                return
        if self._toolbox.problem.interactor:  # it needs no answers
            self._spent[given.kind] += _STEPS_A_RUN * 10 + len(given.stdin)
            self.answers.kept.append(Answer(given, b"", frozenset(), 0))
            return
        execution, steps, verdict = self._run(given)
        if verdict is Verdict.RE and self._is_class and b"\n" in given.stdin.strip():
            shorter = self._without_crash(given, drops)
            if shorter.stdin not in self._seen:
                self._add(shorter, drops - 1)
        elif verdict is Verdict.RE:
            self.answers.crashed.append(given.stdin)
        elif verdict is Verdict.WA or (verdict is None and not self._fits(given.stdin, execution)):
            self.answers.misfits.append(given.stdin)
        elif verdict:
            self._too_hard.append(given)
        else:
            marks = _MARK.finditer(execution.run.stderr)
            branches = frozenset(mark[0] for mark in marks if mark[1] != b"steps")
            self.answers.kept.append(Answer(given, execution.output, branches, steps))

    def _run(self, given: Candidate) -> tuple[Execution, int, Verdict | None]:
        # Until a few have been answered, it may be that every input is hard.
        is_small = given.kind in _SMALL_KINDS and len(self.answers.kept) >= 5
        most = min(self._most_steps, _SMALL_STEPS) if is_small else self._most_steps
        most *= 4 if given.kind == "supplied" else 1
        source = self._toolbox.problem.references[0]
        if self._counting:
            source = Source(source.name, self._counting.replace(MOST_STEPS, str(most)).encode())
        execution = self._toolbox.attempt(Tool(source), "reference", given.stdin, self._limits)
        marks = _MARK.findall(execution.run.stderr)
        steps = max((int(count) for name, count in marks if name == b"steps"), default=0)
        found = fault(execution, self._limits)
        verdict = found[0] if found else None
        room = _SMALL_OUTPUT_BYTES if is_small else _LARGE_OUTPUT_BYTES
        if steps > most or len(execution.output) > room + 2 * len(given.stdin):
            verdict = Verdict.OLE
        elif verdict is Verdict.TLE and execution.run.stop is not Stop.IDLE:
            self.answers.timed_out.append(given.stdin)
        if verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE):
            steps = most if self._counting else _STEPS_A_SECOND // 2
        else:
            steps += len(execution.output)
        self._spent[given.kind] += self._run_steps + steps
        return execution, steps, verdict

    def _without_crash(self, given: Candidate, drops: int) -> Candidate:
        """Without the first call on which the reference raises; in the end, nor any after it."""
        calls = given.stdin.splitlines(keepends=True)
        good, bad = 1, len(calls)
        while bad - good > 1:
            middle = min((good + bad) // 2, 2 * good)  # most such calls come early
            start = b"".join(calls[:middle])
            if start not in self._crashes:
                self._crashes[start] = self._run(given._replace(stdin=start))[2] is not None
            good, bad = (good, middle) if self._crashes[start] else (middle, bad)
        kept = calls[:good] + (calls[bad:] if drops else [])
        return given._replace(
            stdin=b"".join(kept), elements=max(given.elements - len(calls) + len(kept), 0)
        )

    def _fits(self, stdin: bytes, execution: Execution) -> bool:
        """Python's integers have no limit, but the same case must be right in C and Java."""
        signature, output = self._toolbox.problem.signature, execution.output
        if signature is None or not re.search(rb"\d{10}|NaN|Infinity|nan|inf", output):
            return True
        wanted = signature.answer(signature.read(stdin))
        if not any(
            type.kind in (*BITS, Kind.FLOAT) or type.kind.endswith("Node") for type in wanted.walk()
        ):
            return True
        try:
            layout = signature.layout
            value = layout.read_result(output.decode()) if layout else read_value(output.decode())
            return _is_finite(conform(value, wanted, bounded=True))
        except ValueError:
            return False

    def nothing_answered(self) -> JudgeError:
        """Runs the reference as it is written, so that its own failure is the one reported."""
        toolbox, answers = self._toolbox, self.answers
        for stdin in (*answers.crashed, *answers.misfits)[:1]:
            toolbox.solve(stdin)
        return JudgeError(
            msg(
                "{problem}: no case could be generated: every input is rejected by the validator, "
                "or its answer takes too long, is too large or does not fit its type",
                problem=toolbox.problem.id,
            )
        )


def _is_finite(value: Any) -> bool:
    if isinstance(value, list | tuple | set | dict):
        return all(map(_is_finite, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, float) or math.isfinite(value)


def constants_in(source: Source) -> list[Any]:
    """The numbers, characters and short strings of a source in any language, and neighbors."""
    numbers: list[Any] = []
    texts: list[str] = []
    code = "\n".join(file.text for file in source.files)
    for match in _TOKEN.finditer(code):
        if digits := (match[3] or "").replace("_", ""):
            numbers.append(float(digits) if "." in digits else int(digits) ** int(match[4] or 1))
            if re.search(r"[=<>(,] *-$", code[max(match.start() - 4, 0) : match.start()]):
                numbers[-1] *= -1
        elif (
            (text := match[1] or match[2]) and len(text) <= 30 and not re.search("%[.a-z]|__", text)
        ):
            texts.append(re.sub(r"\\([\\'\"])", r"\1", text))
    found: list[Any] = []
    for number in [n for n in dict.fromkeys(numbers) if n not in (0, 1, -1)][:_MOST_CONSTANTS]:
        step = 1 if isinstance(number, int) else 0.01
        found += [number, round(number - step, 9), round(number + step, 9)]
    for text in [t for t in dict.fromkeys(texts) if not re.search(r"\\\w", t)][:_MOST_CONSTANTS]:
        found.append(text)
        with contextlib.suppress(TypeError, ValueError):  # a single character has neighbors
            found += [chr(ord(text) - 1), chr(ord(text) + 1)] * text.isalnum()
    return list(dict.fromkeys(found))
