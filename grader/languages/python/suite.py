"""Running pytest and unittest files on a submission."""

import marshal
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path, PurePosixPath

from grader import cache
from grader.errors import JudgeError
from grader.languages.builder import Builder, CompileError, Launch
from grader.languages.dialect import Code
from grader.languages.messages import Messages
from grader.languages.python.packages import package_folder
from grader.languages.python.surroundings import bytecode, scripts
from grader.languages.suite import Order, SuiteDriver
from grader.locale import msg
from grader.notebook import is_notebook
from grader.problem.concealing import Member
from grader.sandbox import Command, Isolation, Limits
from grader.source import Source, Submission
from grader.text import excerpt

_MAIN = b"""\
import os, sys
sys.path.append(os.path.dirname(__file__))
__import__("grader_tests").main()
"""
_MOVED = "grader_own"  # the folder for a student's modules that would hide Python's
_FOR_PYTEST = ("conftest.py", "pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml")
_NOT_SOURCE = (".pyc", ".so", ".pyd", ".dist-info", ".egg-info")
# Each of pytest's own plugins costs time. These are left out unless the tests have such a word.
_PLUGINS = {
    "cacheprovider": "cache",
    "doctest": "doctest",
    "junitxml": "record_|junit",
    "legacypath": "tmpdir|testdir|fspath|rootdir|startdir|inifile|invocation_dir",
    "logging": "caplog|log_",
    "recwarn": "warn",
    "warnings": "[wW]arn",
}
_NEVER_USED = (
    *("faulthandler", "pastebin", "setuponly", "setupplan", "stepwise"),
    *("threadexception", "unraisableexception"),
)

_folders: dict[tuple[object, ...], Path] = {}


class PytestDriver(SuiteDriver):
    def open(self, isolation: Isolation) -> Builder:
        packages = self.problem.packages
        # Checking the folder takes as long as a whole suite, so each process does it once.
        key = (cache.root(), *packages)
        if key not in _folders or not _folders[key].is_dir():
            _folders[key] = package_folder(("pytest", *packages))
        self._packages = _folders[key]
        cache.mark_used(self._packages)
        self.loading_seconds = 10 if packages else 1
        return Builder(self.language, isolation, [self._packages])

    def build_tests(self, builder: Builder, code: Code) -> None:
        problem, suite = self.problem, self.suite
        files = scripts("check", "rewrite", "cells", "setup") | {"grader_main.py": _MAIN}
        prelude = {problem.prelude.name: problem.prelude.data} if problem.prelude else {}
        builder.jail.add_files(files | _runner() | prelude)
        self._codes = {}
        for hidden in (False, True):
            compiled = self._compiled(builder, self.test_files(hidden=hidden))
            self._codes[hidden] = {name: code for name, (code, _) in compiled.items()}
        self.members = [Member(name, *m) for name, (_, found) in compiled.items() for m in found]
        tested = {folder for file in suite.files for folder in PurePosixPath(file.name).parents}
        self._folders = {PurePosixPath("src"), *tested}
        self._moved: dict[str, str] = {}
        self.own = dict(self._admitted())
        main, is_lone = self.own.get(problem.submit[0]), len(problem.submit) == 1
        if main and is_lone and problem.submit[0].endswith(".py"):
            _check_syntax(builder, Code(Submission(main), self.language), main)

    def _compiled(
        self, builder: Builder, files: tuple[Source, ...]
    ) -> dict[str, tuple[bytes, list[tuple[str, str, int, int, int]]]]:
        texts = {file.name: file.data for file in files if file.name.endswith(".py")}

        def make() -> bytes:
            launch = Launch("grader_rewrite.py", args=(str(self._packages),))
            command = builder.command(self.language.run, launch, builder.limits)
            run = builder.jail.run(command, builder.limits, marshal.dumps(texts))
            if run.stop or run.exit_code:
                why = run.stop or excerpt(run.stderr.strip().rpartition(b"\n")[2], 300)
                raise JudgeError(msg("the tests do not compile: {why}", why=why))
            return run.stdout

        key = cache.digest(texts, self._packages.name, scripts("rewrite"))
        return marshal.loads(cache.remember("tests", key, make)) if texts else {}

    def _admitted(self) -> Iterator[tuple[str, Source]]:
        """Without the files by which a student could steer pytest, or replace a module."""
        given = [PurePosixPath(f.name) for f in (*self.suite.files, *self.problem.provided)]
        modules = {path.with_suffix("") for path in given if path.suffix == ".py"}
        theirs = {path.name for path in modules if path.parent in self._folders} | {"__init__"}
        system = {entry.name.partition(".")[0] for entry in self._packages.iterdir()}
        system |= sys.stdlib_module_names
        for name, file in self.own.items():
            path = PurePosixPath(name)
            parts = [path.with_suffix(""), *path.parents][:-1] if path.suffix == ".py" else []
            tops = [part for part in parts if part.parent in self._folders]
            tops = [top for top in tops if top not in self._folders and not self._is_wanted(top)]
            steers = path.name in _FOR_PYTEST or any(p.endswith(_NOT_SOURCE) for p in path.parts)
            if self.is_asked_for(name):
                yield name, file
            elif steers or modules.intersection(parts) or theirs & {top.name for top in tops}:
                continue
            elif hiding := [top.name for top in tops if top.name in system]:
                self._moved[hiding[0]] = ".".join((_MOVED, *tops[0].parts))
                yield f"{_MOVED}/{name}", file
            else:
                yield name, file

    def _is_wanted(self, module: PurePosixPath) -> bool:
        return any(f"{name}/".startswith(f"{module}/") for name in self.problem.submit)

    def start(
        self, builder: Builder, order: Order, limits: Limits
    ) -> tuple[Command, bytes, Mapping[str, bytes]]:
        problem, tests = self.problem, order.tests
        given = {f.name: f.data for f in (*problem.provided, *self.test_files(hidden=order.hidden))}
        absent = [name if "." in name else f"{name}/__init__.py" for name in self.absent]
        absent = [name for name in absent if name.endswith(".py") and name not in given]
        own = {name: _content(name, file) for name, file in self.own.items()} | dict.fromkeys(
            absent, b""
        )
        tops = (PurePosixPath(name.removeprefix("src/")).parts[0] for name in problem.submit)
        inis = sorted((name for name in given if name.endswith("pytest.ini")), key=len)
        files = self._roots(given) if tests is None else [test.file for test, _ in tests]
        stdin = {
            "mark": order.mark,
            "tests": None if tests is None else [(test.id, proof) for test, proof in tests],
            "files": list(dict.fromkeys(files)),
            "cpu": order.cpu_seconds,
            "wall": order.wall_seconds,
            "loading": self.loading_seconds,
            "explains": tests is None or not order.hidden,
            "codes": self._codes[order.hidden],
            "given": list(given),
            "own": list(own),
            "absent": absent,
            "notebooks": [name for name, file in self.own.items() if is_notebook(file.name)],
            "moved": self._moved,
            "modules": [top.removesuffix(".py") for top in tops],
            "path": ["", "src"],
            "prelude": problem.prelude and problem.prelude.name,
            "ini": inis and inis[0],
            "unused": self._unused_plugins,
            "has_plugins": bool(problem.packages),
        }
        # Once for all the runs in this jail. pytest imports the other two as it starts.
        ahead = frozenset(str(self._packages / name) for name in ("pytest", "pdb", "unittest"))
        launch = Launch("grader_main.py", args=(str(self._packages),), imports=ahead)
        return builder.command(self.language.run, launch, limits), marshal.dumps(stdin), own | given

    @cached_property
    def _unused_plugins(self) -> list[str]:
        files = (*self.suite.files, *self.problem.provided)
        text = "".join(file.text for file in files if file.name.endswith((".py", ".ini")))
        optional = {} if self.problem.packages else _PLUGINS  # another plugin may need them
        return [*_NEVER_USED, *(name for name in optional if not re.search(optional[name], text))]

    def _roots(self, present: Mapping[str, bytes]) -> Iterator[str]:
        """The files that were named, and in a folder those that are named like tests."""
        for file in self.suite.files:
            path = PurePosixPath(file.name)
            named = file.name in self.suite.roots and path.stem not in ("conftest", "__init__")
            is_test = named or path.match("test*.py") or path.match("*_test.py")
            if is_test and path.suffix == ".py" and file.name in present:
                yield file.name


def _content(name: str, file: Source) -> bytes:
    """A notebook that is handed in for a module becomes its script."""
    return file.text.encode() if name.endswith(".py") and is_notebook(file.name) else file.data


def _runner() -> dict[str, bytes]:
    """As bytecode, so that no run has to compile it."""
    texts = scripts("tests", "imports")

    def make() -> dict[str, bytes]:
        codes = {
            name: compile(text, name, "exec", dont_inherit=True) for name, text in texts.items()
        }
        return {f"{name}c": bytecode(code) for name, code in codes.items()}

    return cache.remember("tests", cache.digest(texts, sys.version), make)


def _check_syntax(builder: Builder, code: Code, main: Source) -> None:
    """Where every test needs the one file, its syntax error is a compile error."""
    if flaw := main.data.strip() and main.flaw():
        raise CompileError(msg("{file}: {flaw}", file=main.name, flaw=flaw))
    name = "submission.ipynb" if is_notebook(main.name) else code.language.source_name
    builder.jail.add_files({name: main.text.encode()})
    check = Launch("grader_check.py", args=(name,))
    try:
        builder.make(builder.command(code.language.run, check, builder.limits), {}, ())
    except CompileError as error:
        raise CompileError(Messages(code).compile_error(str(error))) from None
