"""Running a problem's own programs: sandboxed like any other, but their failure is the judge's."""

import contextlib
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
from grader.sandbox import Limits, Stop
from grader.text import excerpt

# As in ICPC packages. A crash can be mistaken for neither.
ACCEPT, REJECT = 42, 43

_TOOL_LIMITS = Limits(cpu_seconds=30, memory_mib=2048, output_mib=256, scratch_mib=512)


class Toolbox:
    """Builds each program when it is first needed, and keeps it until closed."""

    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem = problem
        self.settings = settings
        self._programs: dict[Tool, Program] = {}
        self._open = contextlib.ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def generate(self, case: Case) -> bytes:
        """The generator gets a seed, and then the case's own arguments."""
        assert self.problem.generator is not None
        seed = int(digest(self.problem.seed, case.name, case.generate)[:7], 16)
        args = (str(seed), *case.generate)
        return self.run(self.problem.generator, "generator", args=args).output

    def why_invalid(self, stdin: bytes) -> str | None:
        for validator in self.problem.validators:
            execution = self.run(validator, "validator", stdin, exit_codes=range(256))
            if execution.run.exit_code not in (0, ACCEPT):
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
        execution = self.run(
            checker.program,
            "checker",
            got,
            args=("input", "answer", "./"),
            files={"input": stdin, "answer": expected},
            collect=("*.txt",),
            exit_codes=(ACCEPT, REJECT),
        )
        if execution.run.exit_code == ACCEPT:
            return None
        summary = "the checker rejects the answer"
        # Its words may quote the input or the output, so a hidden case goes without them.
        said = b"" if hidden else execution.run.files.get("teammessage.txt", b"")
        return Mismatch(summary, excerpt(said.strip(), 400) or summary)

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
    ) -> Execution:
        culprit = f"{self.problem.id}: the {role} {tool.main.name}"
        with hold_cores():
            execution = self._program(tool, role, culprit).run(
                stdin, _TOOL_LIMITS, args=(*args, *tool.args), files=files or {}, collect=collect
            )
        run = execution.run
        if run.stop is Stop.STARVED:
            raise JudgeError(f"{culprit} could not be run: the machine is overloaded")
        expected_exit = run.stop is None and run.exit_code in exit_codes
        if expected_exit and not execution.bad_return:
            return execution
        _, words = fault(execution, _TOOL_LIMITS) or (None, f"exited with 0, not {ACCEPT}/{REJECT}")
        raise JudgeError(f"{culprit} failed: {words}")

    def _program(self, tool: Tool, role: str, culprit: str) -> Program:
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
                raise JudgeError(f"{culprit} does not build: {error}") from None
        return self._programs[key]
