"""Finding the first input that a mutant fails, much faster than by judging each."""

import contextlib
import functools
import io
import marshal
import signal
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.authoring.bench import Bench
from grader.errors import JudgeError
from grader.judge import Outcome, Session, Toolbox, Trial, open_session
from grader.judge.session import limits_for
from grader.languages import detect_style
from grader.problem import Tool
from grader.result import Style, Verdict
from grader.source import Source

# A mutant is taken to hang when it needs this many times the time of its reference.
SLOWDOWN = 100
_LEAST_SECONDS = 0.05
_FIRST_BATCH = 4  # most mutants fail at once; each later batch is this many times as large


class Screen:
    """Tries the variants of one reference on inputs that the reference is known to pass."""

    def __init__(self, bench: Bench, reference: Source, trials: Sequence[Trial]) -> None:
        self.bench, self.reference = bench, reference
        language = bench.settings.languages.of(reference.name)
        self.limits = limits_for(bench.problem, language)
        self.style = detect_style(reference, language, bench.problem.signature)
        self.failure: Outcome | None = None  # of the reference itself
        self.seconds: dict[bytes, float] = {}
        # A function needs its driver, and a program may rely on a process of its own.
        self.in_one_process = self.style is Style.PROGRAM and self._time_in_one_process(trials)
        if not self.in_one_process:
            self._time_apart(trials)

    def first_failure(self, code: str, trials: Sequence[Trial]) -> int | None:
        if not self.in_one_process:
            with self.session(code) as session:
                outcomes = (
                    session.probe(trial, replace(self.limits, cpu_seconds=self._patience(trial)))
                    for trial in trials
                )
                return next(
                    (n for n, o in enumerate(outcomes) if o.verdict is not Verdict.AC), None
                )
        start, size = 0, _FIRST_BATCH
        while batch := trials[start : start + size]:
            runs = self._repeat(code, batch)
            for at, trial in enumerate(batch):
                if at == len(runs) or not self._accepts(trial, runs[at][0]):
                    return start + at
            start, size = start + size, size * _FIRST_BATCH
        return None

    @contextlib.contextmanager
    def session(self, code: str) -> Iterator[Session]:
        """As a submission would be judged."""
        source = Source(self.reference.name, code.encode())
        settings = replace(self.bench.settings, style=self.style)
        with Toolbox(self.bench.problem, settings) as own, open_session(own, source) as session:
            yield replace(session, toolbox=self.bench.toolbox)

    def _time_in_one_process(self, trials: Sequence[Trial]) -> bool:
        runs = self._repeat(self.reference.text, trials)
        pairs = list(zip(trials, runs, strict=False))
        if len(runs) < len(trials) or not all(self._accepts(t, run[0]) for t, run in pairs):
            return False
        self.seconds = {trial.stdin: seconds for trial, (_, seconds) in pairs}
        return True

    def _time_apart(self, trials: Sequence[Trial]) -> None:
        with self.session(self.reference.text) as session:
            for outcome in map(session.judge, trials):
                self.seconds[outcome.trial.stdin] = outcome.execution.run.cpu_ms / 1000
                if outcome.verdict is not Verdict.AC:
                    self.failure = outcome
                    return

    def _patience(self, trial: Trial) -> float:
        limit = self.limits.cpu_seconds
        return min(limit, max(_LEAST_SECONDS, SLOWDOWN * self.seconds.get(trial.stdin, limit)))

    def _repeat(self, code: str, trials: Sequence[Trial]) -> list[tuple[bytes, float]]:
        """The output and time of each run before the first that crashes or is stopped."""
        if not hasattr(signal, "setitimer"):
            return []
        inputs = [(trial.stdin, self._patience(trial)) for trial in trials]
        limits = replace(
            self.limits,
            cpu_seconds=sum(seconds for _, seconds in inputs) + 1,
            memory_mib=2 * self.limits.memory_mib,
            output_mib=256,
        )
        request = marshal.dumps((code, inputs))
        written = io.BytesIO(self.bench.toolbox.attempt(_host(), "mutant", request, limits).output)
        runs = []
        with contextlib.suppress(EOFError, ValueError):
            while True:
                runs.append(marshal.load(written))
        return runs

    def _accepts(self, trial: Trial, output: bytes) -> bool:
        try:
            check = self.bench.toolbox.check
            return not check(trial.checker, trial.stdin, trial.expected, output, hidden=True)
        except JudgeError as error:
            raise JudgeError(f"{error} (on a mutant's output for case {trial.name})") from None


@functools.cache
def _host() -> Tool:
    return Tool(
        Source("repeat.py", (Path(__file__).with_name("jailed") / "repeat.py").read_bytes())
    )
