"""What goes into the sandbox and what comes out of it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

# In a command's arguments and environment, these stand for folders of the jail.
BOX = "{box}"  # read-only: the files given to `Jail.add_files`
SCRATCH = "{scratch}"  # writable, the working directory, empty at the start of every run


class Isolation(StrEnum):
    """The levels of containment, strongest first."""

    NAMESPACES = "namespaces"
    LANDLOCK = "landlock"
    SECCOMP = "seccomp"
    NONE = "none"


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 2.0
    memory_mib: int = 256
    output_mib: int = 16
    scratch_mib: int = 64
    processes: int = 64

    @property
    def wall_seconds(self) -> float:
        """Not counting the time spent waiting for a free core."""
        return 2 * self.cpu_seconds + 1


@dataclass(frozen=True)
class Command:
    argv: tuple[str, ...]  # argv[0] is an absolute path, or lies under BOX
    env: Mapping[str, str] = field(default_factory=dict)
    # argv is a Python script and its arguments. It runs as under `python -P` with the grader's
    # own interpreter and the standard library alone, forked from a warm copy where that can be.
    python: bool = False
    # Memory that a runtime maps without using it (heaps, thread stacks); raises the backstop.
    reserved_mib: int = 0
    # Modules that a Python script will import by way of other files. A hint, for speed alone.
    # An absolute path is a package in a folder that the jail is shown. The supervisor itself will
    # import it, so it must be trusted and start no thread.
    imports: frozenset[str] = frozenset()
    # Stdout is normally a file: quicker, and Node loses nothing when it exits. But opening
    # /dev/stdout empties a file, so a program that does that needs a pipe.
    pipe_stdout: bool = False


class Stop(StrEnum):
    """The limit that a run passed, whether it was killed for it or ended first."""

    CPU = "cpu"
    IDLE = "idle"  # the wall limit: it slept or was blocked
    STARVED = "starved"  # the machine was too busy to tell; says nothing about the program
    MEMORY = "memory"
    OUTPUT = "output"
    SCRATCH = "scratch"
    PROCESSES = "processes"
    # Of a run that talks with another:
    DEADLOCK = "deadlock"  # each was waiting for the other
    CUT = "cut"  # the other had ended, and nothing that this one did could matter


@dataclass
class Pipes:
    """The descriptors of a run that talks with another."""

    stdin: int
    stdout: int
    stop: int  # the run is ended when this becomes readable
    supervisor: int = 0  # its process id, which the runner fills in
    cpu_seconds: float | None = None  # so far; Windows has no supervisor, and fills this in

    def release_stdout(self) -> None:
        """Once it is handed on, so that its reader can tell when the run closes it."""
        os.dup2(self.stdin, self.stdout, inheritable=False)  # the number stays its owner's to close


@dataclass(frozen=True)
class Run:
    stop: Stop | None
    exit_code: int  # minus the signal's number, when a signal ended it
    cpu_ms: float
    wall_ms: float
    memory_kib: int
    stdout: bytes
    stderr: bytes  # its start and its end, when it is long
    files: Mapping[str, bytes] = field(default_factory=dict)  # those asked for by `collect`
