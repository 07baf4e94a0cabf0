"""The `none` level: limits without containment, on macOS and other Unix systems."""

import contextlib
import os
import pickle
import socket
import subprocess
import sys
from pathlib import Path

from grader.errors import JudgeError
from grader.locale import msg
from grader.sandbox.inside import folders
from grader.sandbox.inside.request import Request
from grader.sandbox.transfer import make_home
from grader.sandbox.types import Pipes, Run

_BOOT = """\
import os, sys
sys.path[:] = sys.argv[3:]
from grader.sandbox.portable_supervisor import main
main(sys.argv[1], int(sys.argv[2]))
"""
# Homebrew lies outside the usual PATH, and Apple's `gcc` only passes the work on to Xcode's.
_NEEDED_BY_MACOS = ("PATH", "DEVELOPER_DIR", "SDKROOT")


class PortableRunner:
    """The supervisor is a process of its own, so that it can clean up after a killed grader."""

    uid: int | None = None
    forks_python = False

    def __init__(self) -> None:
        self.home = make_home(None)
        self._emptied = False
        packages = [str(Path(__file__).parents[2]), *filter(None, sys.path)]
        self._link, far_end = socket.socketpair()  # carries the pipes of a run that talks
        link = far_end.fileno()
        try:
            self._supervisor = subprocess.Popen(
                [sys.executable, "-P", "-S", "-c", _BOOT, self.home, str(link), *packages],
                pass_fds=(link,),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError:
            self._link.close()
            folders.remove(self.home)
            raise
        finally:
            far_end.close()

    def relocate(self, text: str) -> str:
        return text

    def base_env(self) -> dict[str, str]:
        names = _NEEDED_BY_MACOS if sys.platform == "darwin" else ()
        return {name: os.environ[name] for name in names if name in os.environ}

    def box(self) -> Path:
        return Path(self.home, "box")

    def empty_scratch(self, size: int) -> Path:
        scratch = Path(self.home, "scratch")
        scratch.mkdir(exist_ok=True)
        scratch.chmod(0o700)
        folders.empty(str(scratch))
        self._emptied = True
        return scratch

    def run(self, request: Request, stdin: bytes | Pipes) -> Run:
        if not self._emptied:
            self.empty_scratch(request.scratch_bytes)
        self._emptied = False
        orders, answers = self._supervisor.stdin, self._supervisor.stdout
        assert orders
        assert answers
        if isinstance(stdin, Pipes):
            stdin.supervisor = self._supervisor.pid
            socket.send_fds(self._link, [b"."], [stdin.stdin, stdin.stdout, stdin.stop])
            stdin.release_stdout()
        Path(self.home, "stdin").write_bytes(stdin if isinstance(stdin, bytes) else b"")
        pickle.dump((request, isinstance(stdin, Pipes)), orders)
        orders.flush()
        try:
            answer: Run | OSError = pickle.load(answers)
        except (EOFError, pickle.UnpicklingError):
            raise JudgeError(msg("the sandbox's supervisor has died")) from None
        if isinstance(answer, OSError):
            raise answer
        return answer

    def close(self) -> None:
        with contextlib.suppress(OSError), self._supervisor as supervisor:
            assert supervisor.stdin
            # A fork of the grader may hold the pipe open, so we also send an explicit stop.
            pickle.dump(None, supervisor.stdin)
        self._link.close()
        folders.remove(self.home)
