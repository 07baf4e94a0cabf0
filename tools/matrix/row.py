"""What a row of the matrix is, and the ways to install one."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Unavailable(Exception):
    """The row cannot be installed here. The text says what to do."""


@dataclass(frozen=True)
class Machine:
    # Starts a Python that has the grader's libraries. It runs in ROOT, on relative paths.
    python: Sequence[str] = (sys.executable,)
    env: Mapping[str, str] = field(default_factory=dict)  # added to ours


@dataclass(frozen=True)
class Row:
    name: str
    # The ids of the languages to judge, each with a pattern that its version must match.
    languages: Mapping[str, str]
    install: Callable[[Path], Machine]  # into the row's own folder; quick the second time
    problems: str = ""  # a pattern, where not all are judged
    tests: Sequence[str] = ()  # of our own, to run there too unless it is a sample
    left_out: Sequence[str] = ()  # files that cannot get their verdict there


def run(*command: object, env: Mapping[str, str] | None = None) -> None:
    words = [str(word) for word in command]
    done = subprocess.run(
        words, cwd=ROOT, env=os.environ | dict(env or {}), capture_output=True, text=True
    )
    if done.returncode:
        raise Unavailable(f"`{' '.join(words)}` failed:\n{(done.stdout + done.stderr)[-2000:]}")


def once(mark: Path, wanted: object, install: Callable[[], object]) -> None:
    """Install, unless `mark` says that the same was installed to the end before."""
    if not (mark.exists() and mark.read_text() == str(wanted)):
        mark.unlink(missing_ok=True)
        install()
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.write_text(str(wanted))


def conda(prefix: Path, *packages: str, platform: str = "") -> Path:
    """An environment from conda-forge. `platform` is another system's, such as win-64."""

    def create() -> None:
        tool = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if not tool:
            raise Unavailable("put micromamba, mamba or conda on PATH")
        shutil.rmtree(prefix, ignore_errors=True)
        command = [tool, "create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge"]
        run(*command, *packages, env={"CONDA_SUBDIR": platform} if platform else {})

    once(prefix / ".installed", packages, create)
    return prefix


def debian(*packages: str) -> None:
    """Install those that the system lacks."""
    if not shutil.which("apt-get"):
        raise Unavailable("it needs Debian or Ubuntu")
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ", *packages]
    states = subprocess.run(query, capture_output=True, text=True).stdout.split()
    if states != ["installed"] * len(packages):
        apt = [*["sudo"] * bool(os.geteuid()), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
        run(*apt, "update", "-qq")
        run(*apt, "install", "-yqq", "--no-install-recommends", *packages)


def uv(*arguments: object) -> None:
    run(sys.executable, "-m", "uv", *arguments)


def with_libraries(folder: Path, python: object, *options: str) -> Machine:
    """A virtual environment with the grader's libraries: the pinned ones, unless `options`."""
    venv = folder / "venv"
    choice = options or ("-c", "constraints.txt")

    def install() -> None:
        uv("venv", "--quiet", "--clear", "--python", python, venv)
        uv("pip", "install", "--quiet", "--python", venv, "-e", ".", *choice)

    lists = [(ROOT / name).read_text() for name in ("pyproject.toml", "constraints.txt")]
    once(venv / ".installed", (python, choice, lists), install)
    return Machine([str(venv / "bin" / "python")])


def first_on_path(folder: Path) -> Machine:
    return Machine(env={"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"})
