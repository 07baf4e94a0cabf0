"""Running a program without the grader: bare, and under other sandboxes and judges."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

_DMOJ_LANGUAGES = {".py": "PY3", ".cpp": "CPP17"}


def spawn(argv: list[str], stdin: bytes) -> bytes:
    """`posix_spawn` with two pipes, for a small input."""
    in_read, in_write = os.pipe()
    out_read, out_write = os.pipe()
    os.write(in_write, stdin)
    os.close(in_write)
    actions = [(os.POSIX_SPAWN_DUP2, in_read, 0), (os.POSIX_SPAWN_DUP2, out_write, 1)]
    pid = os.posix_spawn(argv[0], argv, {"LANG": "C.UTF-8"}, file_actions=actions)
    os.close(in_read)
    os.close(out_write)
    with open(out_read, "rb") as pipe:
        output = pipe.read()
    os.waitpid(pid, 0)
    return output


def bubblewrap(folder: Path) -> list[str] | None:
    """The start of a command that runs in a fresh jail, which sees `folder`."""
    program = shutil.which("bwrap")
    if program is None:
        return None
    shown = ("/usr", "/bin", "/lib", "/lib64", sys.base_prefix, str(folder))
    binds = [word for path in shown for word in ("--ro-bind-try", path, path)]
    mounts = ["--proc", "/proc", "--dev", "/dev"]
    return [program, "--unshare-all", "--die-with-parent", *binds, *mounts]


@contextlib.contextmanager
def isolate(folder: Path) -> Iterator[list[str] | None]:
    """The same, in one box of isolate's that is used again for each case."""
    program = shutil.which("isolate")
    if program is None:
        yield None
        return
    box = [program, "--box-id=87"]
    subprocess.run([*box, "--init"], check=True, capture_output=True)
    try:
        # Its own /tmp would cover `folder`.
        folders = ["--dir=tmp=", f"--dir={folder}", f"--dir={sys.base_prefix}"]
        yield [*box, "--silent", "--time=2", "--mem=262144", *folders, "--run", "--"]
    finally:
        subprocess.run([*box, "--cleanup"], check=True)


class Dmoj:
    """DMOJ's judge, through its own command line. One that has started takes many submissions."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder = folder / "dmoj"
        folder.mkdir(exist_ok=True)
        python, compiler = os.path.realpath(sys.executable), shutil.which("g++")
        (folder / "judge.yml").write_text(
            f"problem_storage_globs: ['{folder}/*']\n"
            f"runtime: {{python3: '{python}', g++17: '{compiler}'}}\n"
            f"extra_fs: {{PY3: [{{recursive_dir: '{sys.base_prefix}'}}]}}\n"
        )

    @staticmethod
    def is_installed() -> bool:
        return shutil.which("dmoj-cli") is not None

    def add_problem(self, name: str, cases: Sequence[tuple[bytes, bytes]], checker: str) -> None:
        problem, rows = self._folder / name, []
        problem.mkdir(exist_ok=True)
        for at, (stdin, expected) in enumerate(cases):
            (problem / f"{at}.in").write_bytes(stdin)
            (problem / f"{at}.out").write_bytes(expected)
            rows.append(f"- {{in: {at}.in, out: {at}.out, points: 1}}\n")
        (problem / "init.yml").write_text(f"checker: {checker}\ntest_cases:\n{''.join(rows)}")

    def judge(self, submissions: Sequence[tuple[str, Path]]) -> list[str]:
        """The verdict of each case that was run, for each problem's name and source in turn."""
        commands = "".join(
            f"submit {name} {_DMOJ_LANGUAGES[source.suffix]} '{source}' -tl 10 -ml 262144\n"
            for name, source in submissions
        )
        call = ["dmoj-cli", "-c", self._folder / "judge.yml", "--no-ansi", "--skip-self-test"]
        call += ["--history", self._folder / "history", "-e", ",".join(_DMOJ_LANGUAGES.values())]
        done = subprocess.run(call, input=commands, capture_output=True, text=True, check=True)
        return re.findall(r"Test case +\d+ (\w+)", done.stdout)
