"""Which of an upload's files is the answer to which exercise."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from grader.archives import without_archive_suffix
from grader.course.intake.layouts.model import File
from grader.course.intake.spool import Spool
from grader.course.intake.unpack import Kind, is_document
from grader.course.policy.assignment import IGNORE, Assignment
from grader.course.policy.work import Attempt, Handin, Issue
from grader.course.roster.names import listed, name_key, words
from grader.errors import InputError
from grader.languages import Languages, guess_problem
from grader.locale import joined, msg
from grader.problem import Catalog, Problem
from grader.result.classroom import Ungraded
from grader.source import MAX_SOURCE_MIB, Source

LITTER = msg("is left by an editor or an operating system")
IGNORED = msg("is ignored by the assignment")

_IMPORT = re.compile(
    r"""^(?:[ \t]*(?:(?:from|import|mod) +\.?|#[ \t]*include *")|.{0,80}require\(['"]\./)(\w+)""",
    re.MULTILINE,
)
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

    def decided(self, parts: Sequence[str]) -> str | None:
        """What the assignment says of this file, or of a folder above it."""
        paths = ("/".join(parts[:length]) for length in range(len(parts), 0, -1))
        found = (self._decisions[path] for path in paths if path in self._decisions)
        return next(found, None) if self._decisions else None

    def named(self, file: File) -> str | None:
        return self.ids.get(name_key(PurePath(file.parts[-1]).stem))

    def guess(self, file: File) -> list[str]:
        if decided := self.decided(file.entry.parts):
            return [] if decided == IGNORE else [decided]
        if file.entry.kind is not Kind.FILE or is_document(file.parts[-1]):
            return []
        named = self.named(file)
        if not self.languages.find(file.parts[-1]) or (named and named not in self._newer):
            return [named] if named else []
        path = PurePath(*map(without_archive_suffix, file.parts))
        found = guess_problem(
            _read(file)[0], self.languages, self._problems, path=path, newer=self._newer
        )
        return [problem.id for problem in found]


def is_side_file(file: File) -> bool:
    """A test, a backup or the starter, by its name or its folder's."""
    return any(_SIDE_WORDS.intersection(words(part)) for part in file.parts[-2:])


def _read(file: File) -> tuple[Source, str | None]:
    """The source, and why it cannot be judged."""
    name, read = file.parts[-1], file.entry.read
    try:
        if read is None:
            return Source(name, b""), msg(
                "is larger than the limit of {limit} MiB", limit=MAX_SOURCE_MIB
            )
        source = Source(name, read())
    except OSError as error:
        return Source(name, b""), msg("cannot be read: {why}", why=error.strerror)
    return source, source.flaw()


def select(
    files: Sequence[File], problems: Sequence[str], guesser: Guesser, spool: Spool
) -> Attempt:
    """Each file ends up once among the attempt's files, issues or things set aside."""
    return _Selection(files, problems, guesser, spool).run()


@dataclass
class _Selection:
    files: Sequence[File]
    problems: Sequence[str]
    guesser: Guesser
    spool: Spool
    candidates: dict[str, list[File]] = field(default_factory=lambda: defaultdict(list))
    unplaced: list[File] = field(default_factory=list)  # source code of no known exercise
    elsewhere: list[tuple[File, str]] = field(default_factory=list)  # for another exercise
    others: list[File] = field(default_factory=list)  # not source code
    handins: list[Handin] = field(default_factory=list)
    issues: list[Issue] = field(default_factory=list)
    aside: list[Ungraded] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def run(self) -> Attempt:
        for file in self.files:
            self._sort(file)
        if len(self.problems) == 1 and not self.candidates:
            self._take_any_name(self.problems[0])
        for problem in self.problems:
            if problem in self.candidates:
                self._choose(problem, self.candidates[problem])
        self._account_for_the_rest()
        return Attempt(
            files=tuple(self.handins),
            issues=tuple(self.issues),
            set_aside=tuple(self.aside),
            notes=tuple(self.notes),
        )

    def _put_aside(self, files: Iterable[File], reason: str, *, tell: bool = False) -> None:
        for file in files:
            self.aside.append(Ungraded(file.entry.path, reason))
            if tell:
                self.notes.append(_note(file, reason))

    def _sort(self, file: File) -> None:
        decided = self.guesser.decided(file.entry.parts)
        guesses = self.guesser.guess(file)
        graded = [id for id in guesses if id in self.problems]
        if decided == IGNORE:
            self._put_aside([file], IGNORED)
        elif file.entry.kind is Kind.LITTER:
            self._put_aside([file], LITTER)
        elif file.entry.kind is Kind.BROKEN:
            self.issues.append(Issue(file.entry.path, file.entry.reason, self._own_problem(file)))
        elif not self.guesser.languages.find(self._judged_name(file)):
            self.others.append(file)
        elif len(graded) == 1:
            self.candidates[graded[0]].append(file)
        elif guesses and not graded:
            self.elsewhere.append((file, guesses[0]))
        else:
            self.unplaced.append(file)

    def _own_problem(self, file: File) -> str | None:
        named = self.guesser.named(file)
        return named if named in self.problems else None

    def _judged_name(self, file: File) -> str:
        name = file.parts[-1]
        return name.removesuffix(".txt") if self.guesser.decided(file.entry.parts) else name

    def _take_any_name(self, problem: str) -> None:
        if self.unplaced:
            self.candidates[problem], self.unplaced = self.unplaced, []
        elif len(self.elsewhere) == 1 and not self.guesser.named(self.elsewhere[0][0]):
            self.candidates[problem] = [self.elsewhere.pop()[0]]

    def _is_allowed(self, file: File) -> bool:
        allowed = self.guesser.assignment.languages
        return not allowed or self.guesser.languages.of(self._judged_name(file)).id in allowed

    def _choose(self, problem: str, files: list[File]) -> None:
        if len(files) > 1:
            files = self._without_copies(problem, self._narrow(problem, files))
        if len(files) == 1:
            self._take(problem, files[0])
            return
        reason = msg(
            "is one of {count} files for {exercise} ({files}); "
            "settle it under `files` in the assignment",
            count=len(files),
            exercise=problem,
            files=listed([*map(_shown, files)], 4),
        )
        self.issues += [Issue(file.entry.path, reason, problem) for file in files]

    def _without_copies(self, problem: str, files: list[File]) -> list[File]:
        distinct: dict[tuple[str, str], File] = {}
        for file in sorted(files, key=lambda each: self.guesser.named(each) != problem):
            content = (_read(file)[0].sha256, PurePath(file.parts[-1]).suffix)
            if (first := distinct.setdefault(content, file)) is not file:
                self._put_aside([file], msg("is a copy of {file}", file=_shown(first)))
        return list(distinct.values())

    def _narrow(self, problem: str, files: list[File]) -> list[File]:
        """Drops the files that are plainly not the answer, while some other may be."""
        key = name_key(problem)
        has_exact = any(self.guesser.named(file) == problem for file in files)
        for is_likelier in (
            lambda file: self.guesser.decided(file.entry.parts),
            self._is_allowed,
            lambda file: not is_side_file(file),
            lambda file: not has_exact or key in name_key(file.parts[-1]),
        ):
            if likelier := [file for file in files if is_likelier(file)]:
                rest = [file for file in files if not is_likelier(file)]
                reason = msg("was passed over for {file}", file=_shown(likelier[0]))
                self._put_aside(rest, reason, tell=True)
                files = likelier
        return files

    def _take(self, problem: str, file: File) -> None:
        source, flaw = _read(file)
        if (name := self._judged_name(file)) != source.name:
            source = Source(name, source.data)
        if not flaw and not self._is_allowed(file):
            language = self.guesser.languages.of(source.name).name
            allowed = listed(self.guesser.assignment.languages)
            flaw = msg(
                "is in {language}; allowed are {allowed}", language=language, allowed=allowed
            )
        if not flaw and not self.guesser.decided(file.entry.parts):
            flaw = self._missing_import(file, source)
        if flaw:
            self.issues.append(Issue(file.entry.path, flaw, problem))
            self.notes.append(_note(file, flaw))
            return
        sha256 = self.spool.keep(problem, source)
        self.handins.append(Handin(problem, file.entry.path, source.name, sha256))
        if PurePath(source.name).stem != problem:
            self.notes.append(
                msg("{file} was graded as {exercise}.", file=_shown(file), exercise=problem)
            )

    def _missing_import(self, file: File, source: Source) -> str | None:
        """A program in several files would fail here through no fault of its logic."""
        if len(self.files) == 1:
            return None
        used = set(_IMPORT.findall(source.text))
        for other in self.files:
            name = other.parts[-1]
            is_code = other is not file and not is_document(name)
            if is_code and PurePath(name).stem in used and name != source.name:
                return msg("uses {file}, but a submission is judged as one file", file=name)
        return None

    def _account_for_the_rest(self) -> None:
        for file, other in self.elsewhere:
            reason = msg("is for {exercise}, which is not being graded", exercise=other)
            self._put_aside([file], reason)
        for file in self.unplaced:
            if is_side_file(file) and self.candidates:
                self._put_aside([file], msg("is a test, a backup or a starter"), tell=True)
            else:
                reason = msg(
                    "does not say which exercise it is for; "
                    "settle it under `files` in the assignment"
                )
                self.issues.append(Issue(file.entry.path, reason, stray=True))
        nothing_else = not (self.candidates or self.unplaced or self.elsewhere or self.issues)
        for file in self.others:
            problem, name = self._own_problem(file), file.parts[-1]
            disguised = self.guesser.languages.find(PurePath(name).stem)  # exist.py.txt
            is_code = disguised or not (is_document(name) or self.guesser.named(file))
            if problem and problem not in self.candidates:
                self.issues.append(Issue(file.entry.path, self._why_not_source(name), problem))
            elif nothing_else or is_code:
                self.issues.append(Issue(file.entry.path, self._why_not_source(name), stray=True))
            else:
                self._put_aside([file], msg("is not source code in a known language"))

    def _why_not_source(self, name: str) -> str:
        if name.lower().endswith((".html", ".htm")):
            return msg("is text or a link typed into a web page, not a source file")
        inner = PurePath(name).stem
        if self.guesser.languages.find(inner):
            return msg("is not source code in a known language; is it {file}?", file=inner)
        return msg("is not source code in a known language")


def _note(file: File, reason: str) -> str:
    note = joined(" ", [_shown(file), reason])
    return note if reason.endswith((".", "?")) else msg("{sentence}.", sentence=note)


def _shown(file: File) -> str:
    return "/".join(file.parts)
