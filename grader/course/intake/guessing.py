"""Which exercise a file of an upload could be for."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from grader.archives import without_archive_suffix
from grader.course.intake.layouts.model import File
from grader.course.intake.links import family_of
from grader.course.intake.unpack import Kind, is_document, limit_of
from grader.course.policy.assignment import IGNORE, Assignment
from grader.course.roster.names import name_key, words
from grader.errors import InputError
from grader.languages import Languages, guess_problem
from grader.languages.guess import named_in
from grader.locale import msg
from grader.problem import Catalog, Problem
from grader.source import Source

_SIDE_WORDS = {"test", "tests", "conftest", "init", "old", "bak", "backup", "starter", "template"}


@dataclass
class Guesser:
    """Says which exercises a file could be for, among all that are known."""

    assignment: Assignment
    catalog: Catalog
    languages: Languages

    @cached_property
    def ids(self) -> dict[str, str]:
        known = (*self.catalog.paths, *(problem.id for problem in self.assignment.problems))
        return {name_key(id): id for id in known}

    @cached_property
    def _problems(self) -> list[Problem]:
        problems = {problem.id: problem for problem in self.assignment.problems}
        for id in self.catalog.paths.keys() - problems.keys():
            with contextlib.suppress(InputError):  # a broken problem that is not being graded
                problems[id] = self.catalog.load(id)
        return [problems[id] for id in sorted(problems)]

    @cached_property
    def _newer(self) -> set[str]:
        return self.catalog.newer - {problem.id for problem in self.assignment.problems}

    @cached_property
    def _decisions(self) -> dict[str, str]:
        return {
            path.replace("\\", "/").strip("/"): to for path, to in self.assignment.files.items()
        }

    def problem(self, id: str) -> Problem:
        """Without an assignment, the exercises are those that the class handed in."""
        assigned = (problem for problem in self.assignment.problems if problem.id == id)
        return next(assigned, None) or next(each for each in self._problems if each.id == id)

    def decided(self, parts: Sequence[str]) -> str | None:
        """What the assignment says of this file, or of a folder above it."""
        paths = ("/".join(parts[:length]) for length in range(len(parts), 0, -1))
        found = (self._decisions[path] for path in paths if path in self._decisions)
        return next(found, None) if self._decisions else None

    def judged_name(self, file: File) -> str:
        name = file.parts[-1]
        return name.removesuffix(".txt") if self.decided(file.entry.parts) else name

    def is_code(self, file: File) -> bool:
        name = self.judged_name(file)
        return bool(self.languages.find(name) or family_of(name))

    def is_allowed(self, file: File) -> bool:
        allowed = self.assignment.languages
        language = self.languages.find(self.judged_name(file))
        return not (allowed and language) or language.id in allowed

    def is_decided(self, file: File) -> bool:
        return bool(self.decided(file.entry.parts))

    def named(self, file: File) -> str | None:
        return self.ids.get(name_key(PurePath(file.parts[-1]).stem))

    def by_folder(self, file: File) -> list[str]:
        """The exercise that a folder names, however far above: an IDE buries a project's code."""
        if not self.languages.find(file.parts[-1]):
            return []
        for folder in map(without_archive_suffix, file.parts[-2::-1]):
            if len(found := named_in(folder, self._problems)) == 1:
                return [found[0].id]
        return []

    def guess(self, file: File) -> list[str]:
        if decided := self.decided(file.entry.parts):
            return [] if decided == IGNORE else [decided]
        if file.entry.kind is not Kind.FILE or is_document(file.parts[-1]):
            return []
        named = self.named(file)
        if any(is_among(file.parts, each.submit) for each in self.assignment.problems):
            named = None
        if not self.languages.find(file.parts[-1]) or (named and named not in self._newer):
            return [named] if named else []
        path = PurePath(*map(without_archive_suffix, file.parts))
        found = guess_problem(
            read_or_empty(file), self.languages, self._problems, path=path, newer=self._newer
        )
        return [problem.id for problem in found]


def is_among(parts: Sequence[str], paths: Iterable[str]) -> bool:
    """Whether it is one of a problem's paths, in whatever folder the student keeps them."""
    return any(f"/{'/'.join(parts)}".endswith(f"/{path}") for path in paths)


def is_side_file(file: File) -> bool:
    """A test, a backup or the starter, by its name or its folder's."""
    return any(_SIDE_WORDS.intersection(words(part)) for part in file.parts[-2:])


def read_whole(file: File) -> Source:
    """Raises InputError, with a clause that follows the file's name."""
    name, read = file.parts[-1], file.entry.read
    if read is None:
        raise InputError(msg("is larger than the limit of {limit} MiB", limit=limit_of(name)))
    try:
        return Source(name, read())
    except OSError as error:
        raise InputError(msg("cannot be read: {why}", why=error.strerror)) from None


def read_or_empty(file: File) -> Source:
    try:
        return read_whole(file)
    except InputError:
        return Source(file.parts[-1], b"")
