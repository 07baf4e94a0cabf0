"""What the supervisor is told: once about the jail, and then about each run."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SCRATCH_FILES = 4096
DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")


class Record:
    """A stand-in for a dataclass, which travels as `vars(record)`."""

    def __init__(self, **fields: Any) -> None:
        self.__dict__.update(fields)


class Setup(Record):
    level: str
    # Host paths, outermost first, each shown or hidden with all that lies under it.
    view: list[tuple[str, bool]]
    links: list[tuple[str, str]]  # symbolic links on the way to shown paths, and their targets
    home: str  # holds box and scratch
    uid: int | None  # the user to become, when the grader is root
    landlock_abi: int  # the newest version to use
    filter: bytes
    trap: bytes  # a second filter, or empty: see `Jail.run`
    calls: dict[str, int]  # this machine's numbers of some system calls


class Request(Record):
    argv: list[str]
    env: dict[str, str]
    warm: bool  # argv is a Python script, to be run in a fork of the supervisor
    notes_start: bool  # it is a new Python, which tells what its own start cost
    may_stay: bool  # and which may wait for another run like this one
    imports: list[str]
    pipe_stdout: bool
    box_version: int
    cpu_seconds: float
    wall_seconds: float
    patience_seconds: float  # of real time, however busy the machine is
    memory_kib: int
    reserved_bytes: int
    output_bytes: int
    scratch_bytes: int
    stack_bytes: int
    processes: int
    code_kib: int
    rlimits: list[tuple[int, int]]
