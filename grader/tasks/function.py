"""A function as on LeetCode, which a driver calls with each case's arguments."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grader.errors import JudgeError
from grader.locale import msg
from grader.result import Style
from grader.sandbox import Run, Stop
from grader.syntax import Function, Outline, fold
from grader.tasks import wire
from grader.tasks.task import Execution, Likelihood, Task
from grader.values.conform import Leeway
from grader.values.signature import Call, Declaration, Signature


@dataclass(frozen=True)
class Convention:
    """How values pass to and from one language's driver."""

    null: str  # the language's word for no value
    encode: Callable[[Signature, Sequence[Call]], bytes] = wire.write_calls
    needs: Leeway = Leeway.ALL  # what its results cannot tell apart, even with `strict_types`


@dataclass(frozen=True)
class FunctionTask(Task):
    style = Style.FUNCTION

    signature: Signature
    convention: Convention

    @property
    def wanted(self) -> Sequence[Declaration]:
        """What a file defines at its top level: the functions, or the class."""
        return self.signature.functions[: 1 if self.signature.is_class else None]

    def may_be_in(self, text: str) -> bool:
        folded = fold(text)
        return "Solution" in text or any(fold(each.name) in folded for each in self.wanted)

    def likelihood(self, outline: Outline) -> Likelihood:
        if self.candidates(outline):
            return Likelihood.LIKELY
        if self.guess(outline):
            return Likelihood.UNLIKELY
        attempted = self.same_name(outline) or "Solution" in outline.names("class")
        return Likelihood.MISSPELLED if attempted else Likelihood.NONE

    def same_name(self, outline: Outline, wanted: Declaration | None = None) -> list[Function]:
        names = {fold(each.name) for each in ([wanted] if wanted else self.wanted)}
        return [function for function in outline.functions if fold(function.name) in names]

    def candidates(self, outline: Outline, wanted: Declaration | None = None) -> list[Function]:
        """The functions that could be meant, the likeliest first. Overloads count as one.

        By default they are for the first function that the file has. A class is its bare name.
        """
        if wanted is None and self.signature.is_class:
            name = self.signature.name
            names = outline.names("class") | {each.name for each in self.same_name(outline)}
            alike = (each for each in names if fold(each) == fold(name))
            return [Function(each) for each in sorted(alike, key=lambda n: (n != name, n))[:1]]
        if wanted is None:
            return next(filter(None, (self.candidates(outline, each) for each in self.wanted)), [])
        name, count = wanted.name, len(wanted.args)
        fitting = [each for each in self.same_name(outline, wanted) if each.takes(count)]
        distinct: dict[object, Function] = {}
        for function in sorted(
            [function for function in fitting if not function.local] or fitting,
            key=lambda f: ("Solution" not in f.owners, f.most, f.name != name, len(f.owners)),
        ):
            distinct.setdefault((function.owners, function.name), function)
        return list(distinct.values())

    def guess(self, outline: Outline, wanted: Declaration | None = None) -> Function | None:
        """Where the function would be, when the parser cannot tell that it is one."""
        if wanted is None:
            return next(filter(None, (self.guess(outline, each) for each in self.wanted)), None)
        name, usual = wanted.name, () if self.signature.is_class else ("Solution",)
        if not outline.readable:
            return Function(name, usual)
        for mark in outline.outside("computed", outline["function"]):
            if fold(mark.name) == fold(name):
                return Function(mark.name, place=mark)
        if not outline.has_errors or name not in outline.names("use"):
            return None
        if "Solution" in outline.names("class"):
            return Function(name, usual)
        return (
            Function(name)
            if outline.functions or not (outline["main"] or outline["stdin"])
            else None
        )

    def run(self, stdin: bytes, execute: Callable[[bytes], Execution]) -> Execution:
        calls = self._calls(stdin)
        return self._returned(calls, execute(self.convention.encode(self.signature, calls)))

    def run_batch(
        self, inputs: Sequence[bytes], execute: Callable[[bytes], Run]
    ) -> tuple[list[Execution | None], Stop | None]:
        """For the first so many inputs, each one's result or None, and the limit that was passed.

        The inputs share the run's time equally, and what they print is left out.
        """
        calls = [self._calls(stdin) for stdin in inputs]
        run = execute(wire.write_batch([self.convention.encode(self.signature, c) for c in calls]))
        written = wire.read_batch(run.stdout)
        cpu_ms, wall_ms = (ms / max(len(written), 1) for ms in (run.cpu_ms, run.wall_ms))

        def result(own: list[Call], data: bytes | None) -> Execution | None:
            if data is None:
                return None
            share = Run(None, 0, cpu_ms, wall_ms, run.memory_kib, data, b"")
            return self._returned(own, Execution(share, data))

        return list(map(result, calls, written)), run.stop

    def _calls(self, stdin: bytes) -> list[Call]:
        try:
            return self.signature.read(stdin)
        except ValueError as error:
            name = self.signature.name
            raise JudgeError(
                msg("an input does not fit {name}'s layout: {why}", name=name, why=error)
            ) from None

    def _returned(self, calls: list[Call], execution: Execution) -> Execution:
        signature, convention, run = self.signature, self.convention, execution.run
        if run.stop or run.exit_code < 0 or execution.error:
            return replace(execution, output=b"")
        returned = wire.Reader(signature, convention.null, convention.needs).read(calls, run.stdout)
        if returned is None:
            exited = msg("exited inside the function instead of returning")
            return replace(execution, output=b"", error=exited)
        return replace(
            execution,
            output=returned.output,
            value=returned.value,
            bad_return=returned.fault,
            if_wrong=returned.if_wrong,
        )

    def instructions(self) -> list[str]:
        notes: list[str] = []
        for function in self.signature.functions:
            if changed := function.changes:
                notes.append(
                    msg("{name} must change {arg} in place.", name=function.name, arg=changed)
                )
            notes += (
                msg("{name} must leave {arg} as it is.", name=function.name, arg=kept)
                for kept in function.keeps
            )
        if all(function.changes for function in self.signature.functions):
            return [*notes, msg("What you print is shown on the samples, and not judged.")]
        return [
            *notes,
            msg("Return the answer. What you print is shown on the samples, and not judged."),
        ]
