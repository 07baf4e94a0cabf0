"""Reading the keys of problem.yaml that make unit tests the cases."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from grader.locale import msg
from grader.problem.files import NamedFiles
from grader.problem.model import SAMPLES, Group, Problem
from grader.problem.reader import Reader
from grader.problem.spec import ProblemSpec
from grader.problem.suite import READ_BY_PYTEST, TOTAL, Suite
from grader.source import Source, pack
from grader.yamlfile import Document

_LANGUAGES = {".py": "python", ".java": "java"}
_FOR_OTHER_CASES = (
    *("cases", "groups", "function", "functions", "class_", "input", "constraints"),
    *("checker", "generator", "validator", "interactor", "feedback"),
)
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from|import)[ \t]+(\w+)")
_CODING = re.compile(r"\A((?:.*\n)??[ \t]*#.*?)coding(?=[:=])")
_OF_TESTING = {"pytest", "_pytest", "gradescope_utils", "conftest"}


@dataclass(frozen=True)
class SuiteLoader:
    spec: ProblemSpec
    document: Document
    reader: Reader
    folder: Path
    files: NamedFiles

    def add_to(self, problem: Problem, reference_folder: Path | None) -> Problem:
        spec = self.spec
        if not spec.tests:
            for key in spec.model_fields_set & {"hidden", "visible", "points"}:
                raise self.document.error((key,), msg("needs a top-level `tests`"))
            return problem
        for key in spec.model_fields_set.intersection(_FOR_OTHER_CASES):
            why = msg("cannot go with `tests`, since the unit tests are the cases")
            raise self.document.error((key.rstrip("_"),), why)
        suite = self._suite()
        submit = problem.submit or _imported(suite, problem)
        if not submit:
            raise self.document.error(("submit",), msg("is required: the files that tests import"))
        if any(name.startswith("/") or ".." in name.split("/") for name in submit):
            raise self.document.error(("submit",), msg("should be paths inside the submission"))
        for file in (*suite.files, *problem.provided):
            if file.name in submit:
                why = msg("{file} is also under `tests` or `provide`", file=file.name)
                raise self.document.error(("submit",), why)
        # They have no cases until the tests are listed, which takes a jail.
        groups = (Group(SAMPLES, TOTAL, ()), *[Group("hidden", 0, ())] * bool(suite.hides))
        references = self._project(submit, reference_folder) or problem.references
        return replace(problem, suite=suite, submit=submit, groups=groups, references=references)

    def _suite(self) -> Suite:
        spec, roots = self.spec, []
        files: dict[str, Source] = {}
        for name in self._entries():
            found = list(self.files.each(name, ("tests",)))
            files |= {file.name: file for file in found}
            path = Path(name)
            outside = path.is_absolute() or ".." in path.parts
            roots.append(path.name if outside else path.as_posix())
            for above in () if outside or path.suffix == ".java" else path.parents:
                beside = ((above / own).as_posix() for own in READ_BY_PYTEST)
                for own in (own for own in beside if self.reader.is_file(self.folder / own)):
                    files |= {file.name: file for file in self.files.each(own, ("tests",))}
        languages = {_LANGUAGES.get(PurePosixPath(name).suffix) for name in files} - {None}
        if len(languages) != 1:
            why = msg("should be either pytest or unittest files (.py), or JUnit files (.java)")
            raise self.document.error(("tests",), why)
        keys = {"visible": spec.visible, "hidden": spec.hidden, "points": spec.points}
        places = {name: self.document.place((key,)) for key in keys for name in (key, *keys[key])}
        return Suite(
            language=str(languages.pop()),
            files=tuple(map(_as_utf8, files.values())),
            roots=tuple(dict.fromkeys(roots)),
            hides=dict.fromkeys(spec.visible, False) | dict.fromkeys(spec.hidden, True),
            points=spec.points,
            places=places,
        )

    def _entries(self) -> Iterator[str]:
        """With a pattern such as `test_*.py` spelled out."""
        for name in self.spec.tests:
            path = Path(name)
            beside = self.reader.entries(self.folder / path.parent) if "*" in path.name else []
            found = [str(path.with_name(each.name)) for each in beside if each.match(path.name)]
            yield from found or [name]

    def _project(self, submit: Sequence[str], folder: Path | None) -> tuple[Source, ...]:
        """Where several files are submitted, those of the reference folder are one solution."""
        if folder is None or self.spec.reference:
            return ()
        files = self.files.solution(folder, ("reference",))
        is_one = len(submit) > 1 or any("/" in file.name for file in files)
        return (pack("reference", files),) if files and is_one else ()


def _as_utf8(file: Source) -> Source:
    """A coding line would then be untrue, so it becomes a comment."""
    if not file.name.endswith(tuple(_LANGUAGES)) or not file.text:
        return file
    return Source(file.name, _CODING.sub(r"\1Coding", file.text).encode(errors="replace"))


def _imported(suite: Suite, problem: Problem) -> tuple[str, ...]:
    """In place of `submit`: what the tests use, and nothing else supplies."""
    paths = [PurePosixPath(file.name) for file in (*suite.files, *problem.provided)]
    known = {part for path in paths for part in (path.stem, *path.parts)}
    if suite.language == "java":
        tested = (re.fullmatch(r"(\w+?)Tests?\.java|Test(\w+)\.java", path.name) for path in paths)
        names, suffix = [match[1] or match[2] for match in tested if match], ".java"
    else:
        sources = (file for file in suite.files if file.name.endswith(".py"))
        names, suffix = [name for file in sources for name in _IMPORT.findall(file.text)], ".py"
        known |= sys.stdlib_module_names | _OF_TESTING | set(problem.packages)
    solved = {PurePosixPath(file.name).stem for each in problem.references for file in each.files}
    names = [name for name in names if name in solved] or [n for n in names if n not in known]
    return tuple(dict.fromkeys(name + suffix for name in names))
