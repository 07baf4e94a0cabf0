"""Running the inputs that the search is about to try, many in one process."""

import contextlib
from collections.abc import Iterable
from dataclasses import replace

from grader.errors import JudgeError
from grader.judge import Session
from grader.judge.cores import hold_cores
from grader.languages import Execution
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES

# The search stops at a failure, and then the rest of a batch was run for nothing. So the first
# batch has about as many inputs as cost one start, and each further one has more.
_FIRST_SIZE, _INPUTS_A_START_MS, _GROWTH = 8, 2, 4
_SECONDS, _STARTS = 0.1, 3  # the limit of a whole batch
_WORTHWHILE = 8  # inputs, in a batch that passed a limit


class Batches:
    """An input that crashes or passes a limit gets no result here, and is left to a run alone."""

    def __init__(self, session: Session, *, enabled: bool = True) -> None:
        self._program, limits = session.program, session.limits
        self._enabled = enabled and self._program.takes_batches
        start_ms = self._program.language.start_ms
        seconds = min(limits.cpu_seconds, _SECONDS + _STARTS * start_ms / 1000)
        self._limits = replace(limits, cpu_seconds=seconds, output_mib=1)
        self._first_size = self._size = _FIRST_SIZE + int(_INPUTS_A_START_MS * start_ms)
        self._expected: list[bytes] = []
        self.results: dict[bytes, Execution | None] = {}

    def expect(self, inputs: Iterable[bytes]) -> None:
        """These may be asked for next, in this order."""
        self._expected = [each for each in inputs if len(each) <= MAX_SHOWN_INPUT_BYTES]
        self._size = self._first_size

    def result(self, stdin: bytes) -> Execution | None:
        if self._enabled and stdin not in self.results and stdin in self._expected:
            rest = self._expected[self._expected.index(stdin) :]
            self._run([each for each in rest if each not in self.results][: self._size])
        return self.results.get(stdin)

    def _run(self, inputs: list[bytes]) -> None:
        # An author's `shrink` may offer an input that cannot be read.
        with contextlib.suppress(JudgeError), hold_cores():
            executions, stop = self._program.run_batch(inputs, self._limits)
            # The input after the last may be the one that ended the run.
            self.results.update(zip(inputs, [*executions, None], strict=False))
            self._enabled = not stop or len(executions) >= _WORTHWHILE
            self._size *= _GROWTH
