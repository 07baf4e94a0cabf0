"""Running the mutants of one reference."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.authoring.runner import Runner
from grader.judge import BuiltCase, Outcome, Session, Toolbox, open_session
from grader.languages import detect_style
from grader.result import Verdict
from grader.source import Source

# A mutant is taken to hang when it needs this many times the time of its reference.
_SLOWDOWN = 100
_LEAST_SECONDS = 0.05


class MutantTester:
    """Times the reference on the inputs, to know when one of its mutants hangs."""

    def __init__(self, runner: Runner, reference: Source, inputs: Sequence[BuiltCase]) -> None:
        self.runner, self.reference = runner, reference
        self.language = runner.settings.languages.of_source(reference)
        self.style = detect_style(reference, self.language, runner.problem.signature)
        self.failure: Outcome | None = None  # of the reference itself
        self.seconds: dict[bytes, float] = {}
        with self.session(reference.text) as session:
            self.style = session.program.style
            for outcome in map(session.judge, inputs):
                self.seconds[outcome.case.stdin] = outcome.execution.run.cpu_ms / 1000
                if outcome.verdict is not Verdict.AC:
                    self.failure = outcome
                    break

    @contextlib.contextmanager
    def session(self, code: str) -> Iterator[Session]:
        """As a submission would be judged. Raises CompileError."""
        source = Source(self.reference.name, code.encode())
        settings = replace(self.runner.settings, style=self.style)
        with Toolbox(self.runner.problem, settings) as own, open_session(own, source) as session:
            yield replace(session, toolbox=self.runner.toolbox)

    def fails(self, session: Session, case: BuiltCase) -> bool:
        """A quick look, which stops the mutant well before the time limit."""
        start, seconds = self.language.start_ms / 1000, self.seconds[case.stdin]
        # A runtime's start-up is the same for every mutant, so it is not multiplied in full.
        allowed = 4 * seconds + _SLOWDOWN * max(seconds - 2 * start, 0)
        limit = min(session.limits.cpu_seconds, max(_LEAST_SECONDS, 10 * start, allowed))
        outcome = session.run_unscored(case, replace(session.limits, cpu_seconds=limit))
        return outcome.verdict is not Verdict.AC

    def really_fails(self, session: Session, case: BuiltCase) -> bool:
        verdict = session.judge(case).verdict
        # To be somewhat slower on a hard input is not to act differently.
        is_hard = self.seconds[case.stdin] * _SLOWDOWN > session.limits.cpu_seconds
        return verdict is not Verdict.AC and not (verdict is Verdict.TLE and is_hard)
