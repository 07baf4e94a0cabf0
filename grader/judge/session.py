"""One built submission, ready to be tried on any number of inputs."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.errors import JudgeError
from grader.judge.cores import hold_cores
from grader.judge.endings import fault
from grader.judge.suite import Trial
from grader.judge.toolbox import Toolbox
from grader.languages import Execution, Language, Program, open_program
from grader.problem import Problem
from grader.result import Verdict
from grader.sandbox import Limits, Stop
from grader.source import Source

# A run is stopped only this far past its time limit. One that ends in between may have been
# slowed by its neighbors, and is measured again.
BORDERLINE = 1.3


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    execution: Execution
    verdict: Verdict
    summary: str = ""  # quotes no output
    message: str = ""  # may quote one answer


@dataclass(frozen=True)
class Session:
    toolbox: Toolbox
    program: Program
    limits: Limits

    @cached_property
    def _padded(self) -> Limits:
        return replace(self.limits, cpu_seconds=self.limits.cpu_seconds * BORDERLINE)

    def judge(self, trial: Trial) -> Outcome:
        """Run a case that counts towards the score."""
        execution = self._run(trial, self._padded)
        run = execution.run
        just_over = run.stop is None and run.cpu_ms > self.limits.cpu_seconds * 1000
        if just_over or run.stop is Stop.STARVED:
            execution = self._run(trial, self._padded, alone=True)
        return self._assess(trial, execution, self.limits)

    def probe(self, trial: Trial, limits: Limits) -> Outcome:
        """Run an input that changes no score, once, under limits of the caller's choosing."""
        return self._assess(trial, self._run(trial, limits), limits)

    def _run(self, trial: Trial, limits: Limits, *, alone: bool = False) -> Execution:
        with hold_cores(alone=alone):
            return self.program.run(trial.stdin, limits)

    def _assess(self, trial: Trial, execution: Execution, limits: Limits) -> Outcome:
        if execution.run.stop is Stop.STARVED:
            raise JudgeError("the machine is too busy to time a program; try with fewer jobs")
        execution = execution.against(trial.expected)
        if found := fault(execution, limits):
            verdict, words = found
            return Outcome(trial, execution, verdict, words, words)
        mismatch = self.toolbox.check(
            trial.checker, trial.stdin, trial.expected, execution.output, hidden=trial.hidden
        )
        if mismatch:
            return Outcome(trial, execution, Verdict.WA, mismatch.summary, mismatch.message)
        return Outcome(trial, execution, Verdict.AC)


def limits_for(problem: Problem, language: Language) -> Limits:
    """A problem's own limits for a language take the place of that language's time factor."""
    scaled = replace(problem.limits, cpu_seconds=problem.limits.cpu_seconds * language.time_factor)
    return problem.language_limits.get(language.id, scaled)


@contextlib.contextmanager
def open_session(
    toolbox: Toolbox, source: Source, helpers: Sequence[Source] = ()
) -> Iterator[Session]:
    """Raises CompileError when the source does not build."""
    settings = toolbox.settings
    language = settings.languages.of(source.name)
    with contextlib.ExitStack() as stack:
        with hold_cores():
            program = stack.enter_context(
                open_program(
                    source,
                    language,
                    settings.isolation,
                    signature=toolbox.problem.signature,
                    style=settings.style,
                    helpers=helpers,
                )
            )
        yield Session(toolbox, program, limits_for(toolbox.problem, language))
