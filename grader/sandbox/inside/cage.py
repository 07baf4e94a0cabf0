"""What each level of isolation has to provide."""

import os

from . import libc, procfs
from .request import Request, Setup


class Cage:
    # Whether a new process is confined from birth, so that `posix_spawn` may start it.
    inherited = False

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.scratch = f"{setup.home}/scratch"
        self._session: int | None = None  # its autogroup file, until the niceness is set

    def enter(self) -> tuple[int, int]:
        """Build the jail. Gives the supervisor's id on the host, and the box open for writing."""
        raise NotImplementedError

    def carry_niceness_into_session(self) -> None:
        """Linux may share the cores out by session first, and a new session starts at 0."""
        if os.nice(0):
            try:
                self._session = os.open("/proc/self/autogroup", os.O_WRONLY)
            except OSError:
                return
            self.retry_niceness()

    def retry_niceness(self) -> None:
        """Linux takes ten such changes a second from the whole machine. No run waits for one."""
        if self._session is None:
            return
        try:
            os.write(self._session, b"%d" % os.nice(0))
        except OSError as error:
            if isinstance(error, BlockingIOError):
                return
        os.close(self._session)
        self._session = None

    def leave(self) -> None:
        """Remove what would outlive the supervisor."""

    def empty_scratch(self, size: int) -> None:
        raise NotImplementedError

    def scratch_exceeds(self, size: int, processes: list[int]) -> bool:
        raise NotImplementedError

    def confine(self, request: Request) -> int | None:
        """Called in a run's first process. Gives a seccomp listener, if the level has one."""
        raise NotImplementedError

    def load_filters(self, *, listen: bool = False) -> int:
        setup = self.setup
        if setup.trap:  # first, because the main filter allows no further one
            libc.load_filter(setup.trap, setup.calls["seccomp"])
        return libc.load_filter(setup.filter, setup.calls["seccomp"], listen=listen)

    def adopt(self, leader: int) -> None:
        """Called in the supervisor, once a run's first process exists."""

    def processes(self, leader: int) -> list[int]:
        raise NotImplementedError

    def kill(self, leader: int) -> None:
        """Send SIGKILL to every process of the run."""
        raise NotImplementedError

    def proportional_kib(self, pid: int) -> int | None:
        """A process's resident memory, with each shared page divided among its users."""
        return procfs.field(f"/proc/{pid}/smaps_rollup", b"Pss")
