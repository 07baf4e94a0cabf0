"""Running a program without the grader: bare, and under other sandboxes and judges."""

import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path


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


def dmoj(folder: Path, source: Path, cases: int) -> Callable[[], None] | None:
    """A call that has DMOJ's own command line judge `source` on this many cases of doubling."""
    program = shutil.which("dmoj-cli")
    if program is None:
        return None
    name = f"double{cases}"
    problem = folder / "dmoj" / name
    problem.mkdir(parents=True, exist_ok=True)
    (problem / "case.in").write_text("21\n")
    (problem / "case.out").write_text("42\n")
    case = "- {in: case.in, out: case.out, points: 1}\n"
    (problem / "init.yml").write_text("test_cases:\n" + case * cases)
    config = folder / "dmoj" / "judge.yml"
    python, compiler = os.path.realpath(sys.executable), shutil.which("g++")
    config.write_text(
        f"problem_storage_globs: ['{problem.parent}/*']\n"
        f"runtime: {{python3: '{python}', g++17: '{compiler}'}}\n"
        f"extra_fs: {{PY3: [{{recursive_dir: '{sys.base_prefix}'}}]}}\n"
    )
    language = "PY3" if source.suffix == ".py" else "CPP17"
    call = [program, "-c", config, "--no-ansi", "-e", language, "--", "submit", name, language]

    def judge() -> None:
        said = subprocess.run([*call, source], capture_output=True, text=True, check=True).stdout
        assert said.count(" AC ") == cases, said

    return judge
