"""Running a problem's own programs: sandboxed like any other, but their failure is the judge's."""

import contextlib
import functools
import itertools
import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from grader import cache
from grader.cache import digest
from grader.errors import InputError, JudgeError
from grader.judge.checkers import Mismatch, compare
from grader.judge.cores import hold_cores
from grader.judge.endings import fault
from grader.judge.settings import Settings
from grader.languages import CompileError, Execution, Program, open_program
from grader.languages.projects import assemble, language_of
from grader.locale import msg
from grader.problem import Case, Checker, CheckerKind, Problem, Tool
from grader.problem.reader import PYTHON_EXTENSIONS, case_data
from grader.result import Style
from grader.sandbox import Jail, Limits, Stop
from grader.text import excerpt

if TYPE_CHECKING:
    from grader.judge.structure import Structure

# The exit codes of a checker, as in ICPC packages. A crash is unlikely to give either.
ACCEPT, REJECT = 42, 43

_TOOL_LIMITS = Limits(cpu_seconds=60, memory_mib=2048, output_mib=256, scratch_mib=512)
CHECKER_FILES = ("teammessage.txt", "judgemessage.txt", "score.txt", "score_multiplier.txt")
_ROLES: dict[str, str] = {
    role: role
    for role in (
        msg("generator"),
        msg("validator"),
        msg("reference"),
        msg("checker"),
        msg("interactor"),
    )
}
_EXITS = (*range(256), -signal.SIGABRT)  # a failed `assert` in C is a way to reject


class Toolbox:
    """Builds each program when it is first needed, and keeps it until closed."""

    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem = problem
        self.settings = settings
        self._programs: dict[Tool, Program] = {}
        self._open = contextlib.ExitStack()
        self._constraint_jail: Jail | None = None
        self._last_review: tuple[object, Execution] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def generate(self, case: Case, limits: Limits = _TOOL_LIMITS, seed: str | None = None) -> bytes:
        """The generator gets a number made from `seed`, and then the case's own arguments."""
        problem = self.problem
        assert problem.generator is not None
        if seed is None:
            seed = "" if any(case in group.cases for group in problem.samples) else problem.seed
        args = (str(int(digest(seed, case.name, case.generate)[:7], 16)), *case.generate)
        return case_data(self.run(problem.generator, "generator", args=args, limits=limits).output)

    def ask(self, question: str, *arguments: object) -> Any:
        """Of the jail that evaluates constraints. Raises InputError for a faulty one."""
        from grader.judge import constraint_jail

        if self._constraint_jail is None:
            jail = constraint_jail.open_jail(self.settings.isolation)
            self._constraint_jail = self._open.enter_context(jail)
        return constraint_jail.ask(self._constraint_jail, self.problem, question, *arguments)

    def why_invalid(self, stdin: bytes, case: Case | None = None) -> str | None:
        """By the validators, the types and the constraints."""
        if self.problem.has_constraints:  # a validator may then rely on them
            return self.why_each_invalid([stdin])[0] or self.why_rejected(stdin, case)
        return self.why_rejected(stdin, case) or self.why_each_invalid([stdin])[0]

    def why_each_invalid(self, inputs: Sequence[bytes]) -> list[str | None]:
        """By the types and the constraints alone. No reason quotes its input."""
        signature = self.problem.declared
        if signature and inputs and self.problem.has_constraints:
            return list(self.ask("why_invalid", inputs))
        reasons: list[str | None] = [None] * len(inputs)
        for at, stdin in enumerate(inputs):
            try:
                if signature:
                    signature.read(stdin)
            except ValueError as error:
                reasons[at] = str(error)
        return reasons

    def why_rejected(self, stdin: bytes, case: Case | None = None) -> str | None:
        """By the validators alone. They get the arguments of `case`; by default, of the first."""
        problem = self.problem
        all_args = (case or problem.groups[0].cases[0]).validator_args
        valid = (ACCEPT,) if problem.package else (0, ACCEPT)
        for validator, args in itertools.zip_longest(problem.validators, all_args):
            execution = self.run(validator, "validator", stdin, args=args or (), exit_codes=_EXITS)
            if execution.run.exit_code not in valid:
                said = (execution.stderr or excerpt(execution.output)).strip()
                return said.splitlines()[-1] if said else msg("the validator rejects it")
        return None

    def solve(self, stdin: bytes) -> Execution:
        """Run the reference solution."""
        return self.run(Tool(self.problem.references[0]), "reference", stdin)

    def check(
        self,
        checker: Checker,
        stdin: bytes,
        expected: bytes,
        got: bytes,
        *,
        hidden: bool,
        value: bytes | None = None,
    ) -> Mismatch | None:
        """`value` is a function's result, where `got` is that result as a program's text."""
        signature = self.problem.signature
        if signature and signature.layout and value and (checker.program or b"[]" in expected):
            from grader.judge.structure import with_empty_lists_shown

            got = with_empty_lists_shown(signature.layout, expected, got, value)
        if checker.program:
            return self._ask(checker.program, stdin, expected, got, hidden)
        if checker.accepts or (signature and (checker.any_order or not signature.layout)):
            return self._check_value(checker, stdin, expected, got, hidden, value)
        if checker.kind is CheckerKind.ANSWERS:
            from grader.judge.answers import compare_answers

            found = compare_answers(checker, stdin, expected, got, hidden=hidden)
        else:
            found = compare(checker, expected, got, hidden=hidden)
        if found or not (value and self._structure):
            return found
        reference = functools.partial(self._reference_value, stdin)
        return self._structure.check(checker, expected, got, value, reference, hidden=hidden)

    @functools.cached_property
    def _structure(self) -> "Structure | None":
        from grader.judge.structure import Structure, is_nested

        signature = self.problem.signature
        if signature and signature.layout and is_nested(signature.layout):
            return Structure(self.problem, signature, signature.layout)
        return None

    def _reference_value(self, stdin: bytes) -> bytes | None:
        """What a reference returns, if the first one or a Python one is a function."""
        references = self.problem.references
        others = (s for s in references[1:] if s.name.lower().endswith(PYTHON_EXTENSIONS))
        tools = [Tool(source) for source in (*references[:1], *others)]

        def run() -> list[bytes | None]:
            functions = (t for t in tools if self.program(t, "reference").style is Style.FUNCTION)
            return [
                self.run(tool, "reference", stdin).value for tool in itertools.islice(functions, 1)
            ] or [None]

        if not tools:
            return None
        key = cache.digest(self.problem.digest, stdin, cache.code_version())
        return cache.remember("values", key, run)[0]

    def _check_value(
        self,
        checker: Checker,
        stdin: bytes,
        expected: bytes,
        got: bytes,
        hidden: bool,
        value: bytes | None,
    ) -> Mismatch | None:
        if got == expected and not checker.accepts:
            return None
        from grader.judge import accepts, values

        signature = self.problem.signature
        if signature is None:
            assert checker.accepts
            given = accepts.program_arguments(self.problem.program_input, stdin, got, expected)
            return self._ask(accepts.as_checker(checker.accepts), b"", b"", given, hidden)
        try:
            calls = signature.read(stdin)
            wanted = values.read_answer(signature, calls, expected)
        except ValueError as error:
            raise JudgeError(
                msg("{problem}: a case cannot be read: {why}", problem=self.problem.id, why=error)
            ) from None
        try:
            notated = replace(signature, layout=None) if value else signature
            result = values.read_answer(notated, calls, value or got)
        except ValueError:
            why = msg("the output is not {wanted}", wanted=signature.answer(calls).words)
            return Mismatch(why, why)
        if checker.accepts:
            given = accepts.arguments(signature, calls, result, wanted)
            return self._ask(accepts.as_checker(checker.accepts), b"", b"", given, hidden)
        found = values.value_difference(checker, signature, calls, wanted, result)
        of_class = calls if signature.is_class else ()
        return values.describe(found, checker, hidden=hidden, calls=of_class) if found else None

    def _ask(
        self, checker: Tool, stdin: bytes, expected: bytes, got: bytes, hidden: bool
    ) -> Mismatch | None:
        execution = self.review(checker, stdin, expected, got)
        if execution.run.exit_code == ACCEPT:
            return None
        summary = msg("the checker rejects the answer")
        # The checker's message may quote the input or output, so a hidden case does not show it.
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
                collect=CHECKER_FILES,
                exit_codes=(ACCEPT, REJECT),
                limits=self.problem.checker_limits(_TOOL_LIMITS),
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
        run, culprit = execution.run, self.culprit(tool, role)
        expected_exit = run.stop is None and run.exit_code in exit_codes
        found = fault(execution, limits)
        if expected_exit and (run.exit_code or not found):
            return execution
        if found is None or (role == "checker" and run.exit_code > 0 and not execution.error):
            why: str = msg("exited with {code}; 42 accepts and 43 rejects", code=run.exit_code)
        else:
            why = found[1]
        raise JudgeError(msg("{program} failed: {why}", program=culprit, why=why))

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
            execution = self.program(tool, role).run(
                stdin, limits, args=(*args, *tool.args), files=files, collect=collect
            )
        if execution.run.stop is Stop.STARVED:
            raise JudgeError(
                msg(
                    "{program} was not run: the machine is overloaded",
                    program=self.culprit(tool, role),
                )
            )
        return execution

    def culprit(self, tool: Tool, role: str) -> str:
        return msg(
            "{problem}: the {role} {file}",
            problem=self.problem.id,
            role=_ROLES.get(role, role),
            file=tool.main.name,
        )

    def program(self, tool: Tool, role: str) -> Program:
        key = replace(tool, args=())
        if key not in self._programs:
            try:
                languages = self.settings.languages
                if tool.is_scripted:
                    from grader.languages.scripts import open_scripts

                    program = open_scripts(tool, languages, self.settings.isolation)
                    return self._programs.setdefault(key, self._open.enter_context(program))
                own = tool.main if tool.main.is_project else tool
                files = assemble(own, self.problem, languages) if role == "reference" else tool
                program = open_program(
                    files,
                    language_of(files, languages),
                    self.settings.isolation,
                    signature=self.problem.signature if role == "reference" else None,
                )
                self._programs[key] = self._open.enter_context(program)
            except (CompileError, InputError) as error:
                raise JudgeError(
                    msg(
                        "{program} does not build: {why}",
                        program=self.culprit(tool, role),
                        why=error,
                    )
                ) from None
        return self._programs[key]
