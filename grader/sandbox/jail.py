"""One submission's jail."""

import dataclasses
import math
import os
import re
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from grader.errors import JudgeError
from grader.files import MIB
from grader.locale import msg
from grader.sandbox import spare, transfer, view
from grader.sandbox.inside.request import Request
from grader.sandbox.runner import Runner
from grader.sandbox.types import BOX, SCRATCH, Command, Isolation, Limits, Pipes, Run

if TYPE_CHECKING:
    from grader.sandbox.relay import Peer

_ENV = {
    "PATH": "/usr/local/bin:/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "HOME": SCRATCH,
    "TMPDIR": SCRATCH,
}
# A stack this much larger than the memory limit lets runaway recursion pass that limit first.
_STACK_MARGIN_MIB = 8
_PATIENCE = 12  # times the wall limit, before a run that waits for a core is given up
_PEER_SECONDS = 180  # more, for a run that also waits for another
_KILL_SIGNALS = (1, 9, 15)  # SIGHUP, SIGKILL and SIGTERM
_START = str(Path(__file__).parent / "inside" / "grader_start.py")
_IMPORTS_SIGNAL = re.compile(rb"(?:import|from)\b[\w, ]{0,200} signal\b")
_COLD_START = """
apply({stack})
measure_stack({stack})
sys.path.remove(__import__("os").environ.pop("PYTHONPATH"))
"""


class Jail:
    """Runs commands one after another, each in new processes and an empty scratch folder.

    `toolchain` names host files and folders to show, read-only, beside the system's own.
    """

    def __init__(self, isolation: Isolation, *, toolchain: Sequence[Path] = ()) -> None:
        self.isolation = isolation
        self._toolchain = tuple(toolchain)
        self._files: dict[str, tuple[bytes, int]] = {}
        self._unwritten: set[str] = set()
        self._box_version = 0
        self._runner: Runner | None = None
        self._view_revision = 0
        self._last: tuple[tuple[Command, Limits, bool], Request] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            runner.close()

    def release_supervisor(self) -> None:
        """Keep the supervisor for the next jail to reuse. Requires that no files were added."""
        runner, self._runner = self._runner, None
        if runner:
            spare.keep(self.isolation, view.plan(self._toolchain), runner)

    def add_files(self, files: Mapping[str, bytes], *, executable: bool = False) -> None:
        """Put files into BOX, replacing any of the same name."""
        transfer.check_names(files)
        for name, data in files.items():
            entry = (data, 0o755 if executable else 0o644)
            if self._files.get(name) != entry:
                self._files[name] = entry
                self._unwritten.add(name)
                self._box_version += 1
                self._last = None

    def run(
        self,
        command: Command,
        limits: Limits,
        stdin: "bytes | Pipes | Peer" = b"",
        *,
        files: Mapping[str, bytes] = {},
        collect: Sequence[str] = (),
    ) -> Run:
        """Run with `files` in scratch, and read back from it the files that match `collect`.

        A run with a `Peer` talks with it, and that peer's own run is given `Pipes`.

        Raises JudgeError when the jail itself fails, or when something outside it keeps killing
        the program. The next run then starts in a new jail.
        """
        transfer.check_names(files)

        def start(given: bytes | Pipes) -> Run:
            runner = self._open()
            request = self._request(runner, command, limits, talks=isinstance(given, Pipes))
            if isinstance(given, Pipes):
                request = _without_wall_limit(request)
            if files or collect:
                return _run_with_files(runner, request, given, files, collect)
            return runner.run(request, given)

        def attempt() -> Run:
            return start(stdin) if isinstance(stdin, bytes | Pipes) else stdin.talk(start, limits)

        try:
            run = attempt()
            repeats = _kill_signal(run) and not isinstance(stdin, Pipes)
            return self._run_again(attempt) if repeats else run
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise JudgeError(msg("the sandbox failed: {why}", why=error)) from error
            raise

    def _run_again(self, attempt: Callable[[], Run]) -> Run:
        """After a kill that may have come from outside, as when the machine runs out of memory."""
        run = attempt()
        number = _kill_signal(run)
        if not number or run.exit_code > 0:  # a program may well choose such an exit code
            return run
        if self.isolation is not Isolation.NONE:
            # The kernel does not say who sent a signal. So run once more, in a jail where a
            # program that tries to send it gets SIGSYS instead.
            self.close()
            self._adopt(spare.start(self.isolation, view.plan(self._toolchain), number))
            trapped = attempt()
            self.close()
            if trapped.exit_code == -signal.SIGSYS:
                return run
            if not _kill_signal(trapped):
                return trapped
        raise JudgeError(
            msg(
                "something outside the judge keeps killing the program (signal {number}); "
                "the machine may be out of memory",
                number=number,
            )
        )

    def _open(self) -> Runner:
        if self._runner and self._view_revision != view.revision():
            self.close()
        return self._runner or self._adopt(spare.take_or_start(self.isolation, self._toolchain))

    def _adopt(self, runner: Runner) -> Runner:
        self._runner, self._view_revision = runner, view.revision()
        self._unwritten, self._last = set(self._files), None
        return runner

    def _request(self, runner: Runner, command: Command, limits: Limits, *, talks: bool) -> Request:
        """Write the new files and fill in the command's paths. Successive runs reuse both."""
        if self._last and self._last[0] == (command, limits, talks):
            return self._last[1]
        stack = (limits.memory_mib + _STACK_MARGIN_MIB) * MIB
        argv, env = list(command.argv), _ENV | runner.base_env() | dict(command.env)
        warm = command.python and runner.forks_python and not _needs_cold_start(command)
        if command.python:
            env = {"PYTHONHASHSEED": "0", **env}
        mode = self._mode(command, talks) if command.python and sys.platform != "linux" else ""
        if mode:
            argv = [view.interpreter(), "-P", "-s", "-S", "-Xutf8", _START, str(stack), mode, *argv]
        elif command.python and not warm:
            argv = [view.interpreter(), "-P", "-s", *argv]
            env["PYTHONPATH"] = self._add_sitecustomize(stack)
        box = runner.box()
        while self._unwritten:
            name = self._unwritten.pop()
            transfer.write(box, name, *self._files[name])

        def spell(text: str) -> str:
            if text.startswith((BOX, SCRATCH)):
                text = text.replace("/", os.sep)
            text = runner.relocate(text).replace(BOX, f"{runner.home}{os.sep}box")
            return text.replace(SCRATCH, f"{runner.home}{os.sep}scratch")

        request = Request(
            argv=[spell(argument) for argument in argv],
            env={name: spell(value) for name, value in env.items()},
            warm=warm,
            notes_start=bool(mode),
            may_stay=mode == "stay",
            pipe_stdout=command.pipe_stdout,
            imports=sorted(map(spell, command.imports)),
            box_version=self._box_version,
            cpu_seconds=limits.cpu_seconds,
            wall_seconds=limits.wall_seconds,
            patience_seconds=_PATIENCE * limits.wall_seconds,
            memory_kib=limits.memory_mib * 1024,
            reserved_bytes=command.reserved_mib * MIB,
            output_bytes=limits.output_mib * MIB,
            scratch_bytes=limits.scratch_mib * MIB,
            stack_bytes=stack,
            processes=limits.processes,
        )
        self._last = (command, limits, talks), request
        return request

    def _mode(self, command: Command, talks: bool) -> str:
        """For inside/grader_start.py. Only the main thread can handle a signal."""
        script, _ = self._files.get(command.argv[0].removeprefix(f"{BOX}/"), (b"", 0))
        if "signal" in command.imports or _IMPORTS_SIGNAL.search(script):
            return "main"
        return "once" if talks or command.pipe_stdout or _needs_cold_start(command) else "stay"

    def _add_sitecustomize(self, stack: int) -> str:
        """Give a newly started interpreter the same settings as a forked one."""
        folder = f".startup-{stack}"
        settings = (Path(__file__).parent / "inside" / "sitecustomize.py").read_bytes()
        call = _COLD_START.format(stack=stack).encode()
        self.add_files({f"{folder}/sitecustomize.py": settings + call})
        return f"{BOX}{os.sep}{folder}"


def _kill_signal(run: Run) -> int:
    """The signal that ended a run within its limits, if it is one that other programs send."""
    # A shell or the JVM reports a signal as 128 plus its number.
    number = -run.exit_code if run.exit_code < 0 else run.exit_code - 128
    return number if run.stop is None and number in _KILL_SIGNALS else 0


def _without_wall_limit(request: Request) -> Request:
    """Only the relay knows which side a wait is due to."""
    patience = request.patience_seconds + _PEER_SECONDS
    return Request(**vars(request) | {"wall_seconds": math.inf, "patience_seconds": patience})


def _needs_cold_start(command: Command) -> bool:
    read_at_startup = any(name.startswith(("PYTHON", "LC_", "LD_", "LANG")) for name in command.env)
    return read_at_startup or bool(os.environ.get("GRADER_COLD_START"))


def _run_with_files(
    runner: Runner,
    request: Request,
    stdin: bytes | Pipes,
    files: Mapping[str, bytes],
    collect: Sequence[str],
) -> Run:
    scratch = runner.empty_scratch(request.scratch_bytes)
    for name, data in files.items():
        transfer.write(scratch, name, data, 0o644, runner.uid)
    run = runner.run(request, stdin)
    if not collect:
        return run
    return dataclasses.replace(run, files=transfer.collect(scratch, collect, request.scratch_bytes))
