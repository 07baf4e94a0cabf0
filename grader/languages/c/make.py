"""C and C++ with a Makefile."""

import os
import re
import shutil
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from grader.clutter import is_executable
from grader.errors import JudgeError, how_to_install
from grader.languages.builder import Builder
from grader.languages.c.leniency import OLD_C_FLAGS, lenient_flags
from grader.languages.c.project import is_object, with_found_headers
from grader.languages.dialect import Code
from grader.languages.links import has_main
from grader.languages.paths import MAKEFILES, base_name, folder_of, is_test, main_rank, stem
from grader.locale import msg
from grader.sandbox import Run
from grader.source import Source

# A folder that is empty is not handed in.
_NO_FOLDER = re.compile(
    r"(?:can't create|cannot open output file|opening dependency file) (\w[\w/-]*)/[^/\n]*: No such"
)
_NO_COMPILER = re.compile(r"\b(?:clang|g?cc|[gc]\+\+)[\w+.-]*: (?:No such file|not found)")
_STRICT_GCC = re.compile(r"\) (?:1[4-9]|[2-9]\d)\.")  # in its version
_AS_GCC_12 = "CC=gcc -std=gnu17 -fpermissive"
_ATTEMPTS = 5


def find_makefile(code: Code) -> Source | None:
    """The instructor's, or else the outermost one above the main file. CMake's do not move."""
    submission = code.submission
    found = (
        file
        for file in (*submission.provided, *submission.helpers)
        if submission.is_project
        and base_name(file.name) in MAKEFILES
        and code.file.name.startswith(folder_of(file.name))
        and "CMAKE generated" not in file.text
    )
    return min(found, key=lambda f: (f not in submission.provided, len(f.name)), default=None)


def find_make() -> Path:
    if not (path := shutil.which("make")):
        raise JudgeError(
            msg(
                "this submission has a Makefile, and make was not found; {hint}",
                hint=how_to_install("make", "sudo apt install make"),
            )
        )
    return Path(os.path.realpath(path))


def run_make(builder: Builder, code: Code, makefile: Source) -> bool:
    """Put the program into the box. False if the Makefile makes none, so that we build it."""
    submission = code.submission
    code = Code(submission, replace(code.language, artifacts=()))  # so that no file is renamed
    stale = {f.name for f in submission.helpers if is_object(f.name) or is_executable(f.data)}
    files = with_found_headers(code, {n: d for n, d in code.files().items() if n not in stale})
    # A sanitizer reserves more memory than any limit allows.
    name = code.jail_name(makefile.name)
    files[name] = re.sub(r"-fsanitize=[\w,-]+", "", makefile.text).encode()
    run = _make(builder, name, files)
    programs = [
        path for path, data in run.files.items() if _is_program(path, data) and path not in files
    ]
    # A program that is not stripped lists the files that it was made from.
    mark = f"\0{base_name(code.main_name)}\0".encode()
    from_main = [path for path in programs if mark in run.files[path]]
    if code.is_provided and makefile not in submission.provided and not (run.stop or from_main):
        return False  # the student's Makefile need not know of the instructor's main
    # Its tests may fail to build, or it may go on to run the program without any input.
    if run.stop or (run.exit_code and not from_main):
        raise builder.failure(run)
    unknown = [p for p in programs if b"\0.symtab\0" not in run.files[p] or not has_main(code)]
    if not (programs := from_main or unknown):
        return False
    best = max(
        programs,
        key=lambda p: (stem(p) == stem(code.main_name), not is_test(f"{p}.c"), main_rank(p)),
    )
    builder.jail.add_files({"program": run.files[best]}, executable=True)
    return True


def _make(builder: Builder, makefile: str, files: dict[str, bytes]) -> Run:
    folder, command = folder_of(makefile), builder.build_command("")
    usual = "/usr/local/bin:/usr/bin:/bin" if sys.platform == "linux" else os.environ["PATH"]
    path = os.pathsep.join([os.path.dirname(command.argv[0]), usual])
    argv = [str(find_make()), "-k", "-s", "-C", f"./{folder}", "-f", base_name(makefile)]
    env: Mapping[str, str] = {**command.env, "PATH": path, "CPPFLAGS": "-DONLINE_JUDGE"}
    is_strict = _STRICT_GCC.search(builder.toolchain.version)
    flags: list[str] = []
    for _ in range(_ATTEMPTS):
        run = builder.attempt(replace(command, argv=tuple(argv), env=env), files, ["**"])
        said = run.stderr.decode(errors="replace") if run.exit_code and not run.stop else ""
        missing = {f"{folder}{name}/.keep" for name in _NO_FOLDER.findall(said)[:4]} - files.keys()
        if _NO_COMPILER.search(said) and "CC=gcc" not in argv:
            argv += ["CC=gcc", "CXX=g++"]
        elif is_strict and re.search(r"\.c:\d.*error: ", said) and _AS_GCC_12 not in argv:
            argv.append(_AS_GCC_12)
        elif more := lenient_flags(said, files, (*flags, *OLD_C_FLAGS)):
            flags += more
            argv.append(f"CXX=g++ {' '.join(flags)}")
        elif missing and not any(path.startswith(f"{f}/") for path in missing for f in files):
            files |= dict.fromkeys(missing, b"")
        else:
            break
    return run


def _is_program(path: str, data: bytes) -> bool:
    is_for_macos = data[:4] == b"\xcf\xfa\xed\xfe" and data[12:13] == b"\2"
    if is_for_macos or (data[:2] == b"MZ" and path.endswith(".exe")):
        return True
    return data[:4] == b"\x7fELF" and data[16:17] in (b"\2", b"\3") and ".so" not in base_name(path)
