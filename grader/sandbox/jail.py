"""Interim jail: no containment yet."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from grader.errors import JudgeError
from grader.sandbox.types import BOX, SCRATCH, Command, Isolation, Limits, Run, Stop


class Jail:
    def __init__(self, isolation: Isolation, *, toolchain: Sequence[Path] = ()) -> None:
        self.isolation = isolation
        self._home = Path(tempfile.mkdtemp(prefix="grader-"))
        (self._home / "box").mkdir()
        (self._home / "sitecustomize.py").write_text(
            "import sys, _thread\nsys.setrecursionlimit(200000)\n_thread.stack_size(256 << 20)\n"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        shutil.rmtree(self._home, ignore_errors=True)

    def add_files(self, files: Mapping[str, bytes], *, executable: bool = False) -> None:
        _write(self._home / "box", files, 0o755 if executable else 0o644)

    def run(
        self,
        command: Command,
        limits: Limits,
        stdin: bytes = b"",
        *,
        files: Mapping[str, bytes] = {},
        collect: Sequence[str] = (),
    ) -> Run:
        home, scratch = self._home, self._home / "scratch"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        _write(scratch, files, 0o644)
        (home / "in").write_bytes(stdin)

        def fill(text: str) -> str:
            return text.replace(BOX, str(home / "box")).replace(SCRATCH, str(scratch))

        def restrict() -> None:
            resource.setrlimit(resource.RLIMIT_STACK, (limits.memory_mib << 20,) * 2)

        argv = [fill(a) for a in command.argv]
        env = {"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "HOME": SCRATCH, "TMPDIR": SCRATCH}
        env = {k: fill(v) for k, v in {**env, **command.env}.items()}
        if command.python:
            argv = [os.path.realpath(sys.executable), "-P", "-s", *argv]
            env |= {"PYTHONPATH": str(home), "PYTHONHASHSEED": "0"}
        with open(home / "in") as i, open(home / "out", "w") as o, open(home / "err", "w") as e:
            try:
                child = subprocess.Popen(
                    argv, stdin=i, stdout=o, stderr=e, env=env, cwd=scratch,
                    start_new_session=True, preexec_fn=restrict,
                )  # fmt: skip
            except OSError as error:
                raise JudgeError(str(error)) from error
        start, stop, peak = time.monotonic(), None, 0
        while True:
            pid, status, usage = os.wait4(child.pid, os.WNOHANG)
            if pid:
                break
            time.sleep(0.003)
            stat = Path(f"/proc/{child.pid}/stat").read_text().rsplit(")")[-1].split()
            peak = max(peak, int(stat[21]) * 4)
            if (int(stat[11]) + int(stat[12])) / 100 > limits.cpu_seconds:
                stop = Stop.CPU
            elif peak > limits.memory_mib << 10:
                stop = Stop.MEMORY
            elif (home / "out").stat().st_size > limits.output_mib << 20:
                stop = Stop.OUTPUT
            elif time.monotonic() - start > 4 * limits.wall_seconds:
                stop = Stop.IDLE
            if stop:
                os.killpg(child.pid, signal.SIGKILL)
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
        child.returncode = os.waitstatus_to_exitcode(status)
        found = [p for pattern in collect for p in scratch.glob(pattern) if p.is_file()]
        return Run(
            stop,
            child.returncode,
            (usage.ru_utime + usage.ru_stime) * 1000,
            (time.monotonic() - start) * 1000,
            peak,
            (home / "out").read_bytes(),
            (home / "err").read_bytes()[-65536:],
            {p.relative_to(scratch).as_posix(): p.read_bytes() for p in found},
        )


def _write(folder: Path, files: Mapping[str, bytes], mode: int) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
        (folder / name).chmod(mode)
