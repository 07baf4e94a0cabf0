"""Two runs in two jails that talk: what one prints, the other reads.

All of it passes through the grader, which always reads, so no side blocks on a full pipe or meets
a closed one. A side sees the end of its input only once the other has ended well, or has closed its
output and waits. So which of them gave up first follows from what they said, and not from a race.
"""

import contextlib
import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from grader.files import MIB
from grader.sandbox import piping
from grader.sandbox.activity import Activity, Observer
from grader.sandbox.log import Log
from grader.sandbox.types import Limits, Pipes, Run, Stop

_CHUNK_BYTES = 1 << 16
_QUIET_LOOK_SECONDS = 0.04  # between looks at the two sides, while nothing is said
_BUSY_LOOK_SECONDS = 0.25
_DEADLOCK_SECONDS = 0.3  # of both sides reading
_UNSURE_SECONDS = 1.0  # after which a quiet peer is taken to have read all that a failed run said

Start = Callable[[Pipes], Run]


@dataclass
class Peer:
    """The other side of a run. Give it to `Jail.run` in place of an input.

    The peer may use `limits.cpu_seconds`, and may keep the run waiting for as long at a time.
    """

    start: Start
    limits: Limits
    satisfied: int  # if the peer ends with any other exit code, the run is cut short
    records: bool = False
    # How the peer's own run went:
    log: Log | None = None
    run: Run | None = None
    saw_end: bool = False  # of its input
    left_mid_line: bool = False  # the last thing that it was told lacks a line break

    def talk(self, start: Start, limits: Limits) -> Run:
        self.log = Log() if self.records else None
        with contextlib.ExitStack() as stack:
            program, peer = _Side(stack, start, limits), _Side(stack, self.start, self.limits)
            _Relay(program, peer, self).carry()
        self.run, self.saw_end = peer.result(), peer.saw_end
        self.left_mid_line = program.last_byte not in b"\n"
        return program.result()


class _Side:
    """A run in a thread of its own, and our ends of its pipes."""

    def __init__(self, stack: contextlib.ExitStack, start: Start, limits: Limits) -> None:
        def pipe() -> tuple[int, int]:
            ends = piping.pipe()
            self._open.update(ends)
            return ends

        self._open: set[int] = set()
        stack.callback(self._close)
        (stdin, self.input), (self.output, stdout) = pipe(), pipe()
        (stop, self._stop), (self.ending, self._announce) = pipe(), pipe()
        piping.unblock(self.input, self.output)
        self.limits = limits
        self.unsent = bytearray()
        self.said, self.last_byte = 0, b""
        self.ended = self.closed_output = self.saw_end = False
        self._pipes, self._observer = Pipes(stdin, stdout, stop), Observer()
        self._reason: Stop | None = None
        self._outcome: Run | BaseException | None = None
        thread = threading.Thread(target=self._run, args=(start,), daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(self.stop, Stop.CUT)

    def _run(self, start: Start) -> None:
        try:
            self._outcome = start(self._pipes)
        except BaseException as error:
            self._outcome = error
        os.write(self._announce, b".")

    def _close(self) -> None:
        while self._open:
            os.close(self._open.pop())

    def stop(self, reason: Stop) -> None:
        if self._reason is None:
            self._reason = reason
            os.write(self._stop, b".")

    def result(self) -> Run:
        run = self._outcome
        if isinstance(run, BaseException):
            raise run
        assert run is not None
        if self._reason is Stop.OUTPUT and run.stop is not Stop.MEMORY:
            return replace(run, stop=Stop.OUTPUT)
        return replace(run, stop=self._reason) if run.stop is Stop.CUT else run

    def read(self) -> bytes:
        try:
            data = piping.read(self.output, _CHUNK_BYTES)
        except BlockingIOError:
            return b""
        self.closed_output = not data
        self.said, self.last_byte = self.said + len(data), data[-1:] or self.last_byte
        if self.said > self.limits.output_mib * MIB:
            self.stop(Stop.OUTPUT)
            return b""
        return data

    def write(self) -> int:
        try:
            count = piping.write(self.input, self.unsent[:_CHUNK_BYTES])
        except BlockingIOError:
            return 0
        del self.unsent[:count]
        return count

    def end_input(self) -> bool:
        if self.saw_end or self.ended or self.unsent:
            return False
        self.saw_end = True
        self._open.remove(self.input)
        os.close(self.input)
        return True

    def activity(self) -> Activity | None:
        return None if self.ended else self._observer.look(self._pipes)


class _Relay:
    def __init__(self, program: _Side, peer: _Side, terms: Peer) -> None:
        self._program, self._peer, self._terms = program, peer, terms
        self._other = {program: peer, peer: program}
        self._last_speaker: _Side | None = None
        self._failed = False  # the program, by its own doing
        self._satisfied = False  # the peer, which has ended
        self._program_idle = 0.0
        self._silence = 0.0  # with neither side running, since the last word
        self._deadlock = 0.0  # the part of that with both sides reading

    def carry(self) -> None:
        looked = time.monotonic()
        while not (self._program.ended and self._peer.ended):
            moved = self._move()
            if moved:
                self._silence = self._deadlock = 0
            since = time.monotonic() - looked
            if since > (_BUSY_LOOK_SECONDS if moved else _QUIET_LOOK_SECONDS):
                # The grader itself may have been held up, and that time is nobody's.
                self._charge(min(since, _BUSY_LOOK_SECONDS))
                looked = time.monotonic()

    def _move(self) -> bool:
        """Wait briefly for something to happen, and pass it on."""
        living = [side for side in self._other if not side.ended]
        readers = [side.ending for side in living]
        readers += (side.output for side in living if not side.closed_output)
        writers = [side.input for side in living if side.unsent]
        ready = piping.wait(readers, writers, _QUIET_LOOK_SECONDS)
        for side in living:
            if side.output in ready:
                self._pass_on(side)
            if side.unsent and side.write():
                ready.add(side.input)
            if side.ending in ready:
                self._end(side)
        if self._satisfied:
            self._program.end_input()
        elif self._program.ended and not self._failed:
            self._peer.end_input()
        return bool(ready)

    def _pass_on(self, speaker: _Side) -> bool:
        data, hearer = speaker.read(), self._other[speaker]
        # What a peer says about the end of a run is no part of their talk.
        if data and self._terms.log and not (hearer.ended and speaker.saw_end):
            self._terms.log.add(speaker is self._peer, data)
        if data and not (hearer.ended or hearer.saw_end):
            self._last_speaker = speaker
            hearer.unsent += data
            hearer.write()
        return bool(data)

    def _end(self, side: _Side) -> None:
        while self._pass_on(side):
            pass
        side.ended = True
        side.unsent.clear()
        run = side.result()
        if side is self._peer:
            self._satisfied = not run.stop and run.exit_code == self._terms.satisfied
            if not self._satisfied:
                self._program.stop(Stop.CUT)
        elif run.stop is not Stop.DEADLOCK and (run.stop or run.exit_code):
            # The peer may still reject what was said before, but need not work through a flood.
            self._failed = True
            del self._peer.unsent[_CHUNK_BYTES:]

    def _charge(self, seconds: float) -> None:
        """Put a wait down to the side that the other is waiting for."""
        program, peer = self._program, self._peer
        own, other = program.activity(), peer.activity()
        if Activity.RUNNING in (own, other):
            return
        # A quiet side whose output has closed may be in the middle of its exit.
        is_sure = Activity.QUIET not in (own, other) or self._silence > _UNSURE_SECONDS / 2
        silent = (pair for pair in self._other.items() if pair[0].closed_output and is_sure)
        if any(not side.ended and hearer.end_input() for side, hearer in silent):
            return
        self._silence += seconds
        peer_waits = other is Activity.READING or (
            other is Activity.QUIET and self._last_speaker is peer
        )
        if program.ended:
            unsure = other is Activity.QUIET and self._silence > _UNSURE_SECONDS
            if self._failed and (other is Activity.READING or unsure):
                peer.stop(Stop.CUT)
            elif self._silence > peer.limits.cpu_seconds:
                peer.stop(Stop.IDLE)
        elif own is other is Activity.READING:
            self._deadlock += seconds
            if self._deadlock > _DEADLOCK_SECONDS:
                program.stop(Stop.DEADLOCK)
        elif peer.ended or peer_waits:
            self._program_idle += seconds
            if self._program_idle > program.limits.wall_seconds:
                slept = peer.ended or own is Activity.SLEEPING
                program.stop(Stop.IDLE if slept else Stop.DEADLOCK)
        elif self._silence > peer.limits.cpu_seconds:
            if other is Activity.SLEEPING:
                peer.stop(Stop.IDLE)
            else:  # the end of its input will tell: a peer that was reading then ends
                program.stop(Stop.IDLE if own is Activity.SLEEPING else Stop.DEADLOCK)
