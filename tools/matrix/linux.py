"""The rows for Linux: the oldest and the newest of what docs/platforms.md claims."""

import shutil
from dataclasses import replace
from pathlib import Path

from tools.matrix.row import Machine, Row, conda, debian, first_on_path, with_libraries

_EVERY_LANGUAGE = dict.fromkeys(("python", "c", "cpp", "java", "javascript", "rust"), "")
# What reads bytecode, syntax trees or frames; and what uses the libraries that judging does not.
_PYTHON_TESTS = (
    "tests/tracing/test_calls.py",
    "tests/tracing/test_evidence.py",
    "tests/sandbox/test_python.py",
)
_LIBRARY_TESTS = (
    "tests/test_project.py",
    "tests/course/test_layouts.py",
    "tests/course/test_gradebooks.py",
    "tests/course/test_policy.py",
    "tests/web/test_submitting.py",
)


def _debian_python(folder: Path) -> Machine:
    debian("python3")
    return with_libraries(folder, "/usr/bin/python3")


def _conda_python(version: str) -> Row:
    def install(folder: Path) -> Machine:
        return with_libraries(folder, conda(folder / "env", f"python={version}") / "bin/python")

    return Row(
        f"conda-{version[:4]}", {"python": f"Python {version}"}, install, tests=_PYTHON_TESTS
    )


def _conda_tool(name: str, languages: dict[str, str], *packages: str) -> Row:
    return Row(name, languages, lambda to: first_on_path(conda(to / "env", *packages) / "bin"))


def _gcc(major: int) -> Row:
    languages = dict.fromkeys(("c", "cpp"), rf"\) {major}\.")
    return _conda_tool(f"gcc-{major}", languages, f"gcc={major}", f"gxx={major}")


def _jdk(major: int) -> Row:
    return _conda_tool(f"jdk-{major}", {"java": rf"javac (1\.)?{major}\b"}, f"openjdk={major}")


def _node(major: int) -> Row:
    return _conda_tool(f"node-{major}", {"javascript": rf"v{major}\."}, f"nodejs={major}")


def _clang(folder: Path) -> Machine:
    debian("clang")
    links = folder / "bin"
    links.mkdir(exist_ok=True)
    for name, tool in (("gcc", "clang"), ("cc", "clang"), ("g++", "clang++")):
        (links / name).unlink(missing_ok=True)
        (links / name).symlink_to(shutil.which(tool))
    return first_on_path(links)


def _lower_bounds(folder: Path) -> Machine:
    debian("python3")
    return with_libraries(
        folder, "/usr/bin/python3", "--resolution=lowest-direct", "-e", ".[web,cluster]"
    )


def _gvisor(folder: Path) -> Machine:
    """It needs root. What a run writes there is lost, so nothing is cached."""
    debian("runsc", "python3")
    runsc = ["runsc", f"--root={folder}/state", "--ignore-cgroups", "--network=none", "do"]
    python = with_libraries(folder, "/usr/bin/python3").python
    return Machine([*runsc, "/usr/bin/env", "GRADER_CACHE=/var/tmp/cache", *python])


ROWS = [
    Row("debian-python", {"python": "Python 3"}, _debian_python),
    *map(_conda_python, ("3.11.0", "3.12", "3.13", "3.14")),
    *map(_gcc, (9, 16)),
    Row("clang", dict.fromkeys(("c", "cpp"), "clang"), _clang),
    replace(_jdk(8), left_out=("solveNQueens/s09.java",)),  # it needs JDK 11, and JE says so
    _jdk(25),
    # conda's build of Node.js 12 takes over a second to start, which the exercises do not allow.
    replace(_node(12), problems="double"),
    *map(_node, (14, 26)),
    Row("lower-bounds", _EVERY_LANGUAGE, _lower_bounds, tests=_LIBRARY_TESTS),
    Row("gvisor", {"python": "", "c": ""}, _gvisor, problems="double"),
]
