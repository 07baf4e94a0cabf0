"""Running a problem's own programs: sandboxed like any other, but their failure is the judge's."""

import contextlib
import itertools
import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from grader.cache import digest
from grader.errors import InputError, JudgeError
from grader.judge.checkers import Mismatch, compare
from grader.judge.cores import hold_cores
from grader.judge.endings import fault
from grader.judge.settings import Settings
from grader.languages import CompileError, Execution, Program, open_program
from grader.problem import Case, Checker, Problem, Tool
from grader.problem.reader import case_data
from grader.sandbox import Limits, Stop
from grader.text import excerpt

# As in ICPC packages. A crash can be mistaken for neither.
ACCEPT, REJECT = 42, 43

_TOOL_LIMITS = Limits(cpu_seconds=60, memory_mib=2048, output_mib=256, scratch_mib=512)
_CHECKER_FILES = ("teammessage.txt", "judgemessage.txt", "score.txt", "score_multiplier.txt")
_EXITS = (*range(256), -signal.SIGABRT)  # a failed `assert` in C is a way to say no


class Toolbox:
    """Builds each program when it is first needed, and keeps it until closed."""

    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem = problem
        self.settings = settings
        self._programs: dict[Tool, Program] = {}
        self._open = contextlib.ExitStack()
        self._last_review: tuple[object, Execution] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def generate(self, case: Case, limits: Limits = _TOOL_LIMITS) -> bytes:
        """The generator gets a seed, and then the case's own arguments."""
        problem = self.problem
        assert problem.generator is not None
        is_public = any(case in group.cases for group in problem.samples)
        seed = int(digest("" if is_public else problem.seed, case.name, case.generate)[:7], 16)
        args = (str(seed), *case.generate)
        return case_data(self.run(problem.generator, "generator", args=args, limits=limits).output)

    def why_invalid(self, stdin: bytes, case: Case | None = None) -> str | None:
        """`case` is the one whose arguments the validators get; by default, the first."""
        problem = self.problem
        all_args = (case or problem.groups[0].cases[0]).validator_args
        valid = (ACCEPT,) if problem.package else (0, ACCEPT)
        for validator, args in itertools.zip_longest(problem.validators, all_args):
            execution = self.run(validator, "validator", stdin, args=args or (), exit_codes=_EXITS)
            if execution.run.exit_code not in valid:
                said = (execution.stderr or excerpt(execution.output)).strip()
                return said.splitlines()[-1] if said else "the validator rejects it"
        return None

    def solve(self, stdin: bytes) -> Execution:
        """Run the reference solution."""
        return self.run(Tool(self.problem.references[0]), "reference", stdin)

    def check(
        self, checker: Checker, stdin: bytes, expected: bytes, got: bytes, *, hidden: bool
    ) -> Mismatch | None:
        if checker.program is None:
            return compare(checker, expected, got, hidden=hidden)
        execution = self.review(checker.program, stdin, expected, got)
        if execution.run.exit_code == ACCEPT:
            return None
        summary = "the checker rejects the answer"
        # Its words may quote the input or the output, so a hidden case goes without them.
        said = b"" if hidden else execution.run.files.get("teammessage.txt", b"")
        return Mismatch(summary, excerpt(said.strip(), 400) or summary)

    def review(self, checker: Tool, stdin: bytes, expected: bytes, got: bytes) -> Execution:
        """Run a custom checker. The last run is kept, as a score is read after the verdict."""
        asked = (checker, stdin, expected, got)
        if self._last_review is None or self._last_review[0] != asked:
            execution = self.run(
                checker,
                "checker",
                got,
                args=("input", "answer", "./"),
                files={"input": stdin, "answer": expected},
                collect=_CHECKER_FILES,
                exit_codes=(ACCEPT, REJECT),
            )
            self._last_review = asked, execution
        return self._last_review[1]

    def run(
        self,
        tool: Tool,
        role: str,
        stdin: bytes = b"",
        *,
        args: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
        collect: Sequence[str] = (),
        exit_codes: Sequence[int] = (0,),
        limits: Limits = _TOOL_LIMITS,
    ) -> Execution:
        execution = self.attempt(tool, role, stdin, limits, args, files or {}, collect)
        run, culprit = execution.run, self._culprit(tool, role)
        expected_exit = run.stop is None and run.exit_code in exit_codes
        found = fault(execution, limits)
        if expected_exit and (run.exit_code or not found):
            return execution
        if found is None or (role == "checker" and run.exit_code > 0 and not execution.error):
            words = f"exited with {run.exit_code}; {ACCEPT} accepts and {REJECT} rejects"
            raise JudgeError(f"{culprit} failed: {words}")
        raise JudgeError(f"{culprit} failed: {found[1]}")

    def attempt(
        self,
        tool: Tool,
        role: str,
        stdin: bytes,
        limits: Limits,
        args: Sequence[str] = (),
        files: Mapping[str, bytes] = {},
        collect: Sequence[str] = (),
    ) -> Execution:
        """As `run`, but the program is allowed to fail."""
        with hold_cores():
            execution = self._program(tool, role).run(
                stdin, limits, args=(*args, *tool.args), files=files, collect=collect
            )
        if execution.run.stop is Stop.STARVED:
            raise JudgeError(f"{self._culprit(tool, role)} was not run: the machine is overloaded")
        return execution

    def _culprit(self, tool: Tool, role: str) -> str:
        return f"{self.problem.id}: the {role} {tool.main.name}"

    def _program(self, tool: Tool, role: str) -> Program:
        key = replace(tool, args=())
        if key not in self._programs:
            try:
                program = open_program(
                    tool.main,
                    self.settings.languages.of(tool.main.name),
                    self.settings.isolation,
                    signature=self.problem.signature if role == "reference" else None,
                    helpers=tool.helpers,
                )
                self._programs[key] = self._open.enter_context(program)
            except (CompileError, InputError) as error:
                raise JudgeError(f"{self._culprit(tool, role)} does not build: {error}") from None
        return self._programs[key]
