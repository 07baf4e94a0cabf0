"""Whether a submission really recurses.

A copy with probes runs the cases once more, in a jail of its own, after the submission was timed.
Where that cannot tell, the call graph decides in the student's favor.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from grader.judge.cases import BuiltCase, build_cases
from grader.judge.rules.copies import build_copy
from grader.judge.session import Session
from grader.languages import CompileError
from grader.languages.probes import STATUSES, can_probe, probed
from grader.problem import Group
from grader.result import Verdict
from grader.syntax.usage import File, Routine, Usage, reached

_SLOWDOWN = 4  # how much longer a run with probes may take


class _CannotTell(Exception):
    pass


@dataclass
class Recursion:
    session: Session
    files: Sequence[File]
    usage: Usage
    groups: Sequence[Group]
    is_whole: bool
    _copies: dict[tuple[Routine, ...], Session] = field(default_factory=dict)  # by what they watch

    def close(self) -> None:
        for copy in self._copies.values():
            copy.program.close()

    def find(self, live: Collection[int], function: str | None, *, required: bool) -> list[Routine]:
        """A function that recurses, if there is one. `live` are those that a run can reach."""
        functions, signature = self.usage.functions, self.session.toolbox.problem.signature
        has_own_cases = bool(function and signature and not signature.is_class)
        among = sorted(live) if function and not has_own_cases else range(len(functions))
        cyclic = [at for at in among if self._is_on_cycle(at)]
        # A function on no cycle can still be entered from within itself, through a callback. That
        # accuses nobody, but it may be recursion that the graph missed.
        # Local ones are left out, as a decorator's wrapper is re-entered with no recursion.
        others = (at for at in among if required and not functions[at].is_local)
        numbers = dict.fromkeys([*cyclic, *others])
        watched = tuple(functions[at] for at in numbers if functions[at].body)
        possible = [at for at in cyclic if at in live]
        try:
            if seen := self._observe(watched, function if has_own_cases else None):
                return [seen]
            if not required:
                possible = [at for at in possible if not functions[at].body]
            elif self.is_whole:
                possible = [at for at in possible if _may_go_unseen(functions[at])]
        except _CannotTell:
            pass
        found = [at for at in possible if required or self._is_on_cycle(at, sure=True)]
        return [functions[at] for at in found[:1]]

    def _is_on_cycle(self, start: int, *, sure: bool = False) -> bool:
        def step(at: int) -> frozenset[int]:
            function = self.usage.functions[at]
            return function.sure_calls if sure else function.calls

        return start in reached(step(start), step)

    def _observe(self, watched: tuple[Routine, ...], function: str | None) -> Routine | None:
        if not watched:
            return None
        if watched not in self._copies:
            self._copies[watched] = self._build(watched)
        copy, limits, differs = self._copies[watched], self.session.limits, False
        generous = replace(
            limits, cpu_seconds=limits.cpu_seconds * _SLOWDOWN, memory_mib=limits.memory_mib * 2
        )
        for cases in self._cases(function):
            for case in cases:
                outcome = copy.run_unscored(case, generous)
                if outcome.verdict is Verdict.AC:
                    continue
                plain = self.session.run_unscored(case, limits)
                status = outcome.execution.run.exit_code
                if status in STATUSES[: len(watched)] and status != plain.execution.run.exit_code:
                    return watched[STATUSES.index(status)]
                differs |= plain.verdict is Verdict.AC
                if plain.verdict is Verdict.TLE:  # the rest of the group would take as long
                    break
        if differs:
            raise _CannotTell
        return None

    def _cases(self, function: str | None) -> Iterator[list[BuiltCase]]:
        toolbox, signature = self.session.toolbox, self.session.toolbox.problem.signature
        for group in self.groups:
            yield [
                case
                for case in build_cases(toolbox, group)
                if not (function and signature) or signature.called(case.stdin) == function
            ]

    def _build(self, watched: Sequence[Routine]) -> Session:
        dialect, texts = self.session.program.language.dialect, {}
        for file in self.files:
            own = {at: each for at, each in enumerate(watched) if each.file == file.name}
            if not can_probe(file.text, dialect):
                raise _CannotTell
            if own:
                texts[file.name] = probed(file.text, dialect, self.usage.headers[file.name], own)
        try:
            return build_copy(self.session, texts)
        except CompileError:
            raise _CannotTell from None


def _may_go_unseen(function: Routine) -> bool:
    """It has no probe, or is a lambda that a lazy sequence calls after its maker has returned."""
    return not function.body or (function.is_expression and not function.name)
