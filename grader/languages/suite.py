"""What it takes to build a submission with unit tests, in any language that has a runner."""

import posixpath
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.languages.builder import Builder, CompileError
from grader.languages.dialect import Code, Driver, dialect_of
from grader.languages.model import Language
from grader.languages.paths import is_test
from grader.locale import DEFAULT_LOCALE, msg, translate
from grader.notebook import is_notebook
from grader.problem import Problem
from grader.problem.concealing import Member
from grader.problem.suite import Suite, UnitTest
from grader.sandbox import Command, Isolation, Limits
from grader.source import Source
from grader.tasks.suite import Record, SuiteTask

NEEDS_REFERENCE = msg(
    "the tests cannot be listed without the code that they test; add a `reference`"
)


@dataclass(frozen=True)
class Order:
    """What one run of a test runner is to do."""

    mark: str  # starts each record
    tests: Sequence[tuple[UnitTest, str]] | None  # each with its proof; None lists and runs all
    hidden: bool  # the run may see the hidden tests' files
    cpu_seconds: float  # for each test
    wall_seconds: float  # for each test; 0 leaves that to the sandbox


class SuiteDriver(Driver, ABC):
    """Made for one submission. With no files at all, it serves to list the tests."""

    task = SuiteTask()
    loading_seconds: float  # of CPU time, to start the runner and load the tests

    def __init__(self, problem: Problem, language: Language, source: Source | None) -> None:
        assert problem.suite
        self.problem, self.language = problem, language
        self.suite: Suite = problem.suite
        self.own = placed(source, problem, language) if source else {}
        self.members: list[Member] = []  # of the test files, once they are built

    @abstractmethod
    def open(self, isolation: Isolation) -> Builder:
        """A jail that shows the test framework. Raises JudgeError where that is missing."""

    @abstractmethod
    def build_tests(self, builder: Builder, code: Code) -> None:
        """Raises CompileError where no test could run."""

    @abstractmethod
    def start(
        self, builder: Builder, order: Order, limits: Limits
    ) -> tuple[Command, bytes, Mapping[str, bytes]]:
        """The runner's command, its input, and the files that it starts among."""

    def complete(self, record: Record) -> None:
        """Add what the runner does not know."""

    def test_files(self, *, hidden: bool) -> tuple[Source, ...]:
        return self.suite.files if hidden else self.suite.visible_files

    @property
    def absent(self) -> list[str]:
        """The files and folders of `submit` that were not handed in."""
        return [name for name in self.problem.submit if not any(_under(n, name) for n in self.own)]

    def is_asked_for(self, name: str) -> bool:
        return name in self.problem.submit


def starter_files(problem: Problem, locale: str = DEFAULT_LOCALE) -> list[Source]:
    """One for each name in `submit`: the author's starter, or else only a comment."""
    own = {file.name: file for file in problem.starters}
    if len(own) == 1 == len(problem.submit):
        own = {PurePosixPath(problem.submit[0]).name: problem.starters[0]}
    notes = [translate(note, locale) for note in SuiteDriver.task.instructions()]
    files = []
    for name in problem.submit:
        path = PurePosixPath(name if "." in name else f"{name}/__init__.py")
        mark = {".py": "#", ".java": "//"}.get(path.suffix)
        text = "".join(f"{mark} {note}\n" for note in notes if mark)
        text += f"public class {path.stem} {{\n}}\n" * (path.suffix == ".java")
        starter = own.get(path.name, Source(path.name, text.encode()))
        files.append(
            Source(str(path.with_suffix(PurePosixPath(starter.name).suffix)), starter.data)
        )
    return files


def placed(source: Source, problem: Problem, language: Language) -> dict[str, Source]:
    """The student's files by where the tests expect them, each under its own name, as UTF-8."""
    submit, dialect = problem.submit, dialect_of(language)
    given = {file.name for file in (*problem.tests, *problem.provided)}
    copies = {PurePosixPath(name).name.casefold() for name in given} - {"__init__.py"}
    copies -= {PurePosixPath(name).name.casefold() for name in submit}
    files = _named_as_package({file.name: file for file in source.files}, submit)
    code = [name for name in files if PurePosixPath(name).suffix.lower() in language.extensions]
    for name in code:
        if not source.is_project and (flaw := files[name].flaw()):
            raise CompileError(msg("{file}: {flaw}", file=name, flaw=flaw))
        if not (files[name].flaw() or is_notebook(name)):
            files[name] = Source(name, dialect.text(files[name]).encode())
    found = {wanted: best for wanted in submit if (best := _best(wanted, files, code))}
    tops = (name[: -len(wanted)] for wanted, name in found.items() if name.endswith(f"/{wanted}"))
    top = next(tops, "")
    others = [name for name in code if PurePosixPath(name).name.casefold() not in copies]
    others = [name for name in others if not is_test(name)] or others
    wanted_code = [name for name in submit if name.endswith(language.extensions)]
    if not found and len(wanted_code) == 1 == len(others):
        found = {wanted_code[0]: others[0]}
    if not found:
        raise CompileError(
            msg("the tests need {files}, which you did not hand in", files=", ".join(submit))
        )
    own = {n.removeprefix(top): file for n, file in files.items() if n not in found.values()}
    for wanted, name in found.items():
        inside = {n[len(name) :]: file for n, file in files.items() if _under(n, name)}
        own |= {wanted + rest: file for rest, file in inside.items()}
    taken = [*given, *(name for name in submit if name in own or name.endswith(".py"))]
    return {
        name: file
        for name, file in own.items()
        if name in submit or not any(_under(name, each) or _under(each, name) for each in taken)
    }


def _named_as_package(files: dict[str, Source], submit: Sequence[str]) -> dict[str, Source]:
    """A lone package takes the only name, as a lone file does. Its folder may have been lost."""
    if len(submit) != 1 or PurePosixPath(submit[0]).suffix or _best(submit[0], files, ()):
        return files
    home = posixpath.commonpath([posixpath.dirname(n) for n in files if n.endswith(".py")] or [""])
    if posixpath.join(home, "__init__.py") not in files:
        return files
    inside = (name for name in files if not home or _under(name, home))
    return {f"{submit[0]}/{name[len(home) :].lstrip('/')}": files[name] for name in inside}


def _best(wanted: str, files: Iterable[str], code: Sequence[str]) -> str | None:
    """The file or folder that is meant, though it may lie elsewhere or differ in case."""
    path = PurePosixPath(wanted.casefold())
    ranked = []
    for name in {str(p) for file in files for p in (file, *PurePosixPath(file).parents)}:
        own = PurePosixPath(name.casefold())
        is_code = name in code and path.suffix and own.stem == path.stem and path.suffix == ".py"
        if own.name == path.name or is_code:
            exact = f"/{name}".endswith(f"/{wanted}")
            same_folder = own.parts[-len(path.parts) : -1] == path.parts[:-1]
            if same_folder or path.name != "__init__.py":
                ranked.append((not exact, not same_folder, len(own.parts), name))
    return min(ranked)[-1] if ranked else None


def _under(name: str, folder: str) -> bool:
    return name == folder or name.startswith(f"{folder}/")
