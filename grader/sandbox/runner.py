"""What a jail asks of the process that runs its commands."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from grader.sandbox.inside.request import Request
from grader.sandbox.types import Pipes, Run

_STDERR_END_BYTES = 32 * 1024
_COPY_SECONDS = 10  # with no sandbox, a detached process can hold a pipe open for ever


class Runner(Protocol):
    """Any method but `close` may raise OSError or JudgeError, after which only `close` is left."""

    home: str  # the folder of box and scratch, as a program names it
    uid: int | None  # the programs' user, when it is not the grader's
    forks_python: bool

    def relocate(self, text: str) -> str:
        """Rewrite the toolchain's paths, where the jail has its copy in another place."""

    def base_env(self) -> dict[str, str]:
        """What programs need in their environment to start at all."""

    def box(self) -> Path: ...

    def empty_scratch(self, size: int) -> Path:
        """The folder that the next run will start in, which is kept until the run after it."""

    def run(self, request: Request, stdin: bytes | Pipes) -> Run: ...

    def close(self) -> None: ...


def code_kib(program: Path) -> int:
    """A page fault brings in many pages of a file, so counting faults misses most of the code."""
    try:
        return program.stat().st_size >> 10
    except OSError:
        return 0


def stdout_for(request: Request, sink: int) -> contextlib.AbstractContextManager[int]:
    """The descriptor to give a run, so that its output ends up in the file `sink`."""
    return (
        _piped(sink, request.output_bytes) if request.pipe_stdout else contextlib.nullcontext(sink)
    )


@contextlib.contextmanager
def _piped(sink: int, most_bytes: int) -> Iterator[int]:
    """A pipe's writing end. What it receives is copied to `sink`, until that passes the limit."""
    import threading

    def copy() -> None:
        with open(reader, "rb", buffering=0) as pipe:
            while os.fstat(sink).st_size <= most_bytes and (data := pipe.read(1 << 16)):
                os.write(sink, data)

    reader, writer = os.pipe()
    copier = threading.Thread(target=copy, daemon=True)
    copier.start()
    try:
        yield writer
    finally:
        os.close(writer)
        copier.join(_COPY_SECONDS)


class Excerpt:
    """The start and the end of a stream of any length."""

    def __init__(self) -> None:
        self._start = self._end = b""
        self._length = 0

    def add(self, data: bytes) -> None:
        room = _STDERR_END_BYTES - len(self._start)
        self._start += data[:room]
        self._end = (self._end + data[room:])[-_STDERR_END_BYTES:]
        self._length += len(data)

    def __bytes__(self) -> bytes:
        left_out = self._length - len(self._start) - len(self._end)
        gap = b"\n[%d bytes left out]\n" % left_out if left_out else b""
        return self._start + gap + self._end
