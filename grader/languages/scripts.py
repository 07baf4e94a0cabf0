"""An author's program that comes with `build` and `run` scripts, as ICPC packages allow."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.errors import JudgeError
from grader.languages.builder import Builder, CompileError, Launch
from grader.languages.model import Language, Languages
from grader.languages.program import Program
from grader.languages.readings import find_readings
from grader.languages.toolchain import find_toolchain
from grader.locale import msg
from grader.sandbox import BOX, Isolation
from grader.sandbox.view import interpreter
from grader.source import Submission

_BUILD_SECONDS, _BUILD_MIB = 120, 2048
_COMMANDS = {
    # Each script starts in a fresh copy of its folder, always at the same path.
    "in-copy": b'#!/bin/sh\ncp -R "$1/." . || exit\nshift\nexec "$@"\n',
    "python3": b'#!/bin/sh\nexec "$GRADER_PYTHON" -s ${GRADER_FLUSH_LINES:+-u} "$@"\n',
    "chmod": b"#!/bin/sh\n",  # every file is executable already, and some levels forbid the call
}


def open_scripts(folder: Submission, languages: Languages, isolation: Isolation) -> Program:
    """Raises CompileError when `build` fails."""
    if sys.platform == "win32":
        raise JudgeError(msg("this problem has shell scripts, which Windows cannot run; use WSL 2"))
    files = {file.name: file.data for file in (folder.main, *folder.helpers)}
    files |= {name: files[name].replace(b"\r\n", b"\n") for name in _scripts(files)}
    language = _shell(languages)
    with contextlib.ExitStack() as on_failure:
        builder = Builder(language, isolation, [*_toolchains(files, languages)])
        on_failure.enter_context(builder)
        _add(builder, "bin", _COMMANDS)
        if "build" in files:
            _add(builder, "source", files)
            files = _built(builder)
        _add(builder, "program", files)
        on_failure.pop_all()
    return Program(builder, Launch("run"), find_readings(Submission(folder.main), language)[0])


def _scripts(files: dict[str, bytes]) -> list[str]:
    return [name for name, data in files.items() if name == "build" or data.startswith(b"#!")]


def _shell(languages: Languages) -> Language:
    start = f"{BOX}/bin/in-copy"
    return replace(
        languages.named("python"),
        dialect="plain",
        build=(start, f"{BOX}/source", "./build"),
        build_options=(),
        build_time=_BUILD_SECONDS,
        build_memory=_BUILD_MIB,
        run=(start, f"{BOX}/program", "./run"),
        env=(
            ("PATH", f"{BOX}/bin:/usr/local/bin:/usr/bin:/bin"),
            ("GRADER_PYTHON", interpreter()),
        ),
        reserve=max(language.reserve for language in languages),
    )


def _toolchains(files: dict[str, bytes], languages: Languages) -> Iterator[Path]:
    for language in dict.fromkeys(filter(None, map(languages.find, files))):
        with contextlib.suppress(JudgeError):  # the script may not need it
            yield from find_toolchain(language).paths


def _add(builder: Builder, folder: str, files: dict[str, bytes]) -> None:
    placed = {f"{folder}/{name}": data for name, data in files.items()}
    builder.jail.add_files(placed, executable=True)


def _built(builder: Builder) -> dict[str, bytes]:
    run = builder.attempt(builder.build_command("build"), {}, ("**",))
    if run.stop or run.exit_code:
        said = (run.stdout + run.stderr).decode(errors="replace").strip()[-1000:]
        why = said or run.stop or run.exit_code
        raise CompileError(msg("its `build` script failed: {why}", why=why))
    if "run" not in run.files:
        raise CompileError(msg("its `build` script leaves no file called `run`"))
    return dict(run.files)
