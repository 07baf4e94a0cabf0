"""One built submission, ready to be tried on any number of inputs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from grader.errors import JudgeError
from grader.judge.cases import BuiltCase
from grader.judge.cores import hold_cores
from grader.judge.endings import fault
from grader.judge.toolbox import Toolbox
from grader.languages import Execution, Program
from grader.locale import clauses, msg
from grader.result import Verdict
from grader.result.dialogue import Dialogue
from grader.sandbox import Limits, Run, Stop

if TYPE_CHECKING:
    from grader.values.compare import Difference

# A run is stopped only this far past its time limit. One that ends in between may have been
# slowed by its neighbors, and is measured again while nothing else runs.
BORDERLINE = 1.3
# That second run goes on this far, since sharing a core's caches can double a program's CPU time.
NEAR_LIMIT = 2.0
# A run that took this many times its CPU time was waiting for a core: the machine is busy.
_BUSY_RATIO = 1.5


@dataclass(frozen=True)
class Outcome:
    case: BuiltCase
    execution: Execution
    verdict: Verdict
    summary: str = ""  # quotes no output
    message: str = ""  # may quote one answer
    difference: "Difference | None" = None  # where the answer was compared as a value
    dialogue: Dialogue | None = None  # with an interactor, unless the case is hidden
    reported: Mapping[str, bytes] | None = None  # the files that an interactor wrote


@dataclass
class Session:
    toolbox: Toolbox
    program: Program
    limits: Limits
    style_note: str = ""  # which of several readings this is
    # Samples that were run to choose that reading, so that they need not run twice.
    already_run: dict[BuiltCase, Outcome] = field(default_factory=dict, repr=False)
    near_time_limit: bool = False  # some case was too slow, but ended with the right answer
    _clearly_slow: bool = False

    @cached_property
    def _limits_with_margin(self) -> Limits:
        return replace(self.limits, cpu_seconds=self.limits.cpu_seconds * BORDERLINE)

    def judge(self, case: BuiltCase) -> Outcome:
        """Run a case that counts towards the score."""
        if self.already_run and case in self.already_run:
            return self.already_run.pop(case)
        execution = self.run(case, self._limits_with_margin)
        if not self._needs_retiming(execution.run):
            return self._assess(case, execution, self.limits)
        generous = replace(self.limits, cpu_seconds=self.limits.cpu_seconds * NEAR_LIMIT)
        execution = self.run(case, generous, alone=True)
        self._clearly_slow = execution.run.stop is Stop.CPU
        outcome = self._assess(case, execution, self.limits)
        if outcome.verdict is Verdict.TLE:
            self.near_time_limit |= self._assess(case, execution, generous).verdict is Verdict.AC
        return outcome

    def _needs_retiming(self, run: Run) -> bool:
        """Whether other programs on the machine may be why the run was too slow."""
        if run.stop is Stop.CPU:
            return run.wall_ms > _BUSY_RATIO * run.cpu_ms and not self._clearly_slow
        just_over = run.stop is None and run.cpu_ms > self.limits.cpu_seconds * 1000
        return just_over or run.stop is Stop.STARVED

    def run_unscored(self, case: BuiltCase, limits: Limits) -> Outcome:
        """Run an input that changes no score, once, under limits of the caller's choosing."""
        return self._assess(case, self.run(case, limits), limits)

    def assess_unscored(self, case: BuiltCase, execution: Execution) -> Outcome:
        return self._assess(case, execution, self.limits)

    def run(self, case: BuiltCase, limits: Limits, *, alone: bool = False) -> Execution:
        if self.toolbox.problem.interactor:
            from grader.judge.interaction import interact

            return interact(self.toolbox, self.program, case, limits, alone=alone)
        with hold_cores(alone=alone):
            return self.program.run(case.stdin, limits)

    def _assess(self, case: BuiltCase, execution: Execution, limits: Limits) -> Outcome:
        if execution.run.stop is Stop.STARVED:
            raise JudgeError(msg("the machine is too busy to time a program; try with fewer jobs"))
        if self.toolbox.problem.interactor:
            return self._assess_interaction(case, execution, limits)
        if found := fault(execution, limits):
            verdict, words = found
            return Outcome(case, execution, verdict, words, words)
        mismatch = self.toolbox.check(
            case.checker,
            case.stdin,
            case.expected,
            execution.output,
            hidden=case.hidden,
            value=execution.value,
        )
        signature = self.toolbox.problem.signature
        if mismatch and execution.value and signature and signature.layout:
            from grader.judge.structure import with_empty_lists_shown

            shown = with_empty_lists_shown(
                signature.layout, case.expected, execution.output, execution.value
            )
            execution = replace(execution, output=shown)
        if mismatch and (cause := execution.if_wrong):
            return Outcome(case, execution, Verdict.WA, cause, clauses([cause, mismatch.message]))
        if mismatch:
            return Outcome(
                case, execution, Verdict.WA, mismatch.summary, mismatch.message, mismatch.difference
            )
        return Outcome(case, execution, Verdict.AC)

    def _assess_interaction(self, case: BuiltCase, done: Execution, limits: Limits) -> Outcome:
        from grader.judge.interaction import Interaction, assess, dialogue

        assert isinstance(done, Interaction)
        verdict, summary, message = assess(self.toolbox, self.program, case, done, limits)
        said = dialogue(done.peer.log) if done.peer.log else None
        files = done.interactor.run.files
        return Outcome(case, done, verdict, summary, message, dialogue=said, reported=files)

    def checker_files(self, outcome: Outcome) -> Mapping[str, bytes]:
        """What the case's custom checker or interactor wrote, such as score.txt."""
        case, checker = outcome.case, outcome.case.checker.program
        if outcome.reported is not None or checker is None:
            return outcome.reported or {}
        output = outcome.execution.output
        return self.toolbox.review(checker, case.stdin, case.expected, output).run.files
