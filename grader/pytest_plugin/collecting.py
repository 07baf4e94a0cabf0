"""Problems and solutions as pytest's tests."""

import contextlib
from collections.abc import Callable, Generator, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pytest

from grader.archives import is_archive, without_archive_suffix
from grader.authoring import Status, verify_problem
from grader.course.intake.collect import sort_folder
from grader.course.policy.assignment import Assignment
from grader.errors import InputError, JudgeError
from grader.grading import Job, grade_job
from grader.judge import Settings
from grader.languages import load_languages
from grader.problem import Catalog
from grader.problem.discovery import find_problems, spec_in
from grader.project import read_submission
from grader.report.text.terminal import show_result
from grader.result import FeedbackLevel, Verdict, for_student
from grader.sandbox import choose_isolation, hide_paths
from grader.source import Source

Collectors = list[pytest.Collector]


class Plugin:
    def __init__(self, config: pytest.Config) -> None:
        self.root = config.rootpath
        self.mutate: bool = config.getoption("grader_mutate")
        start = config.invocation_params.dir
        folders = [start / name for name in config.getoption("grader_problem_dir")]
        try:
            self.catalog = Catalog(folders)
            self.languages = load_languages(folders)
            self.ids = {name.casefold(): name for name in self.catalog.paths}
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
        hide_paths(folders)
        self._projects: dict[Path, dict[Path, Source]] = {}

    @cached_property
    def settings(self) -> Settings:
        return Settings(choose_isolation(None), self.languages)

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, Collectors, Collectors]:
        others = yield
        # In place of the others: pytest would import a solution that is named on its command line.
        if self._is_problem(file_path):
            test = partial(self._verify, file_path)
            return [_File.from_parent(parent, path=file_path, test=test, test_name="verify")]
        if judge := self._solution_test(file_path):
            return [_File.from_parent(parent, path=file_path, test=judge, test_name="judge")]
        return others

    def _is_problem(self, path: Path) -> bool:
        if path.suffix.lower() not in (".yaml", ".yml"):
            return False
        try:
            found = find_problems(path.parent)
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
        return path in found.paths.values()

    def _solution_test(self, path: Path) -> Callable[[], None] | None:
        """For a file or archive named after an exercise, or the entry point of such a folder."""
        if not (self.languages.find(path.name) or is_archive(path.name)):
            return None
        inside = [folder for folder in path.parents if self.root in folder.parents]
        name = path.stem if self.languages.find(path.name) else without_archive_suffix(path.name)
        id = self.ids.get(name.casefold())
        folders = [folder for folder in inside if folder.name.casefold() in self.ids]
        if not (id or folders) or any(spec_in(up) or up.name == "mistakes" for up in inside):
            return None
        for folder in folders:
            if project := self._project_in(folder).get(path):
                return partial(self._judge, self.ids[folder.name.casefold()], folder, project)
        return partial(self._judge, id, path) if id else None

    def _project_in(self, folder: Path) -> dict[Path, Source]:
        """By its entry point. Empty if the files only lie side by side."""
        if folder not in self._projects:
            self._projects[folder] = {}
            with contextlib.suppress(InputError):  # a broken problem fails its own test
                problem = self.catalog.load(self.ids[folder.name.casefold()])
                attempt, sources = sort_folder(
                    folder, Assignment(problems=(problem,)), self.catalog, self.languages
                )
                if any(source.is_project for source in sources.values()):
                    self._projects[folder] = {folder / attempt.files[0].path: sources[problem.id]}
        return self._projects[folder]

    def _verify(self, path: Path) -> None:
        found = find_problems(path.parent)
        for id, clash in found.clashes.items():
            if found.paths[id] == path:
                raise InputError(clash)
        report = verify_problem(self.catalog.load(path), self.settings, mutate=self.mutate)
        if report.sound is None:
            pytest.skip(report.findings[0].message)
        faults = [
            f"{finding.check}: {finding.message}" + (f"\n{finding.case}" if finding.case else "")
            for finding in report.findings
            if finding.status is Status.FAULT
        ]
        if faults:
            pytest.fail("\n".join(faults), pytrace=False)

    def _judge(self, id: str, path: Path, project: Source | None = None) -> None:
        source = project or read_submission(path)
        result = grade_job(Job(self.catalog.load(id), source, self.settings))
        if result.verdict is not Verdict.AC:
            options = [word for own in self.catalog.folders for word in ("--problem-dir", str(own))]
            show_result(
                for_student(result, FeedbackLevel.FULL), file=str(path), replay_options=options
            )
            pytest.fail(f"{result.verdict.words}: {result.message}", pytrace=False)


class _File(pytest.File):
    def __init__(self, *, test: Callable[[], None], test_name: str, **usual: Any) -> None:
        super().__init__(**usual)
        self._test, self._test_name = test, test_name

    def collect(self) -> Iterator[pytest.Item]:
        yield _Test.from_parent(self, name=self._test_name, test=self._test)


class _Test(pytest.Item):
    def __init__(self, *, test: Callable[[], None], **usual: Any) -> None:
        super().__init__(**usual)
        self._test = test

    def runtest(self) -> None:
        try:
            self._test()
        except (InputError, JudgeError) as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, f"{self.name} {self.nodeid.partition('::')[0]}"
