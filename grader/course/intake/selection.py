"""Which of an upload's files is the answer to which exercise."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath

from grader.archives import Unreadable
from grader.clutter import is_clutter
from grader.course.intake.guessing import Guesser, is_among, is_side_file, read_or_empty, read_whole
from grader.course.intake.layouts.model import File
from grader.course.intake.links import Node
from grader.course.intake.needless import needless
from grader.course.intake.projects import Projects
from grader.course.intake.renaming import restore_names
from grader.course.intake.spool import Spool
from grader.course.intake.unpack import Kind, is_document
from grader.course.policy.work import Attempt, Handin, Issue
from grader.course.roster.names import listed, name_key
from grader.errors import InputError
from grader.locale import joined, msg
from grader.problem import Problem
from grader.result.classroom import Ungraded
from grader.source import Source

_IN_EVERY_FOLDER = ("__init__.py", "mod.rs", "index.js")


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
    nodes: dict[File, Node] = field(default_factory=dict)  # those that a project could hold
    exercises: dict[Node, list[str]] = field(default_factory=dict)
    in_projects: set[str] = field(default_factory=set)  # by path
    told: dict[str, str] = field(default_factory=dict)  # of files set aside, by path

    def run(self) -> Attempt:
        problems = list(map(self.guesser.problem, self.problems))
        reasons = dict(needless(self.files, self.guesser))
        self.aside += [Ungraded(file.entry.path, reason) for file, reason in reasons.items()]
        files = [file for file in self.files if file not in reasons]
        self._make_nodes(files, problems)
        for file in files:
            self._sort(file, problems)
        if len(self.problems) == 1 and not self.candidates:
            self._take_any_name(self.problems[0])
        for id in set(self.problems) - self.candidates.keys() if self.unplaced else ():
            if buried := [file for file in self.unplaced if self.guesser.by_folder(file) == [id]]:
                self.candidates[id] = buried
                self.unplaced = [file for file in self.unplaced if file not in buried]
        for problem in problems:
            self._choose(problem)
        self._account_for_the_rest()
        told = (note for path, note in self.told.items() if path not in self.in_projects)
        return Attempt(
            files=tuple(self.handins),
            issues=tuple(self.issues),
            set_aside=tuple(each for each in self.aside if each.path not in self.in_projects),
            notes=(*told, *self.notes),
        )

    def _put_aside(self, files: Iterable[File], reason: str, *, tell: bool = False) -> None:
        for file in files:
            self.aside.append(Ungraded(file.entry.path, reason))
            if tell:
                self.told[file.entry.path] = _note(file, reason)

    def _make_nodes(self, files: Sequence[File], problems: Sequence[Problem]) -> None:
        for file in files:
            is_code = self.guesser.is_code(file)
            if file.entry.kind is Kind.FILE and (is_code or not is_clutter(file.parts)):
                parts = (*file.parts[:-1], self.guesser.judged_name(file))
                read = partial(read_or_empty, file)
                self.nodes[file] = Node(parts, read, is_code, is_side_file(file))
        if len(self.nodes) > 1 or any(each.submit for each in problems):
            paths = (path for each in problems for path in (*each.submit, *_given_paths(each)))
            restore_names(list(self.nodes.values()), [PurePath(path).name for path in paths])

    def _is_copy(self, file: File, problem: Problem) -> bool:
        return file in self.nodes and is_among(self.nodes[file].parts, _given_paths(problem))

    def _sort(self, file: File, problems: Sequence[Problem]) -> None:
        guesses = self.guesser.guess(file)
        graded = [id for id in guesses if id in self.problems]
        if file in self.nodes and self.guesser.is_code(file):
            named = self.guesser.named(file)
            own = graded or ([named] if named else [])
            self.exercises[self.nodes[file]] = [*own, *self._graded_by_folder(file)]
        if file.entry.kind is Kind.BROKEN:
            self.issues.append(Issue(file.entry.path, file.entry.reason, self._own_problem(file)))
        elif any(self._is_copy(file, p) for p in problems if p.id in graded or not graded):
            self._put_aside([file], msg("is replaced by the instructor's file"))
        elif not self.guesser.languages.find(self.guesser.judged_name(file)):
            self.others.append(file)
        elif len(graded) == 1:
            self.candidates[graded[0]].append(file)
        elif guesses and not graded:
            self.elsewhere.append((file, guesses[0]))
        else:
            self.unplaced.append(file)

    def _graded_by_folder(self, file: File) -> list[str]:
        return [id for id in self.guesser.by_folder(file) if id in self.problems]

    def _own_problem(self, file: File) -> str | None:
        named = self.guesser.named(file)
        return named if named in self.problems else None

    def _take_any_name(self, problem: str) -> None:
        if self.unplaced:
            self.candidates[problem], self.unplaced = self.unplaced, []
        elif len(self.elsewhere) == 1 and not self.guesser.named(self.elsewhere[0][0]):
            self.candidates[problem] = [self.elsewhere.pop()[0]]

    def _choose(self, problem: Problem) -> None:
        file_of = {node: f for f, node in self.nodes.items() if not self._is_copy(f, problem)}
        projects = Projects(problem, list(file_of), self.exercises, self.guesser.languages)
        files = self.candidates.get(problem.id, [])
        asked = [file_of[node] for node in projects.asked_for()]
        if any(map(self.guesser.is_decided, files)):
            asked = [file for file in asked if self.guesser.is_decided(file)]
        if not (files or asked):
            return

        def members(heads: Sequence[File]) -> list[File]:
            return [file_of[node] for node in projects.members([self.nodes[f] for f in heads])]

        versions: dict[object, list[File]] = defaultdict(list)  # one of each list is needed
        for file in asked:
            node = self.nodes[file]
            versions[node if node.name in _IN_EVERY_FOLDER else node.name].append(file)
        likely = [self._narrow(problem.id, each) for each in list(versions.values()) or [files]]
        if asked:
            self._pass_over([file for file in files if file not in asked], asked[0])
            self.candidates[problem.id] = asked
        elif len(file_of) > 1:
            nodes = projects.entry_points([self.nodes[file] for file in likely[0]])
            heads = [file_of[node] for node in nodes]
            self._pass_over([file for file in likely[0] if file not in heads], heads[0])
            together = projects.are_one(nodes, decided=all(map(self.guesser.is_decided, heads)))
            likely = [[head] for head in heads] if together else [heads]
        likely = [self._without_copies(problem.id, each, members) for each in likely]
        if rivals := next((each for each in likely if len(each) > 1), None):
            self._ask_which(problem.id, rivals)
            self.in_projects |= {f.entry.path for each in likely for f in members(each)}
        else:
            heads = [each[0] for each in likely]
            self._take(problem, heads[0], members(heads), projects)

    def _pass_over(self, files: Sequence[File], chosen: File) -> None:
        self._put_aside(files, msg("was passed over for {file}", file=_shown(chosen)), tell=True)

    def _ask_which(self, problem: str, files: Sequence[File]) -> None:
        reason = msg(
            "is one of {count} files for {exercise} ({files}); "
            "settle it under `files` in the assignment",
            count=len(files),
            exercise=problem,
            files=listed([*map(_shown, files)], 4),
        )
        self.issues += [Issue(file.entry.path, reason, problem) for file in files]

    def _without_copies(
        self, problem: str, files: list[File], members: Callable[[list[File]], list[File]]
    ) -> list[File]:
        if len(files) == 1:
            return files
        distinct: dict[frozenset[tuple[str, str]], File] = {}
        for file in sorted(files, key=lambda each: self.guesser.named(each) != problem):
            sources = map(read_or_empty, members([file]))
            content = frozenset((each.sha256, PurePath(each.name).suffix) for each in sources)
            if (first := distinct.setdefault(content, file)) is not file:
                self._put_aside([file], msg("is a copy of {file}", file=_shown(first)))
        return list(distinct.values())

    def _narrow(self, problem: str, files: list[File]) -> list[File]:
        """Drops the files that are plainly not the answer, while some other may be."""
        key = name_key(problem)
        has_exact = any(self.guesser.named(file) == problem for file in files)
        for is_likelier in (
            self.guesser.is_decided,
            self.guesser.is_allowed,
            lambda file: not is_side_file(file),
            lambda file: not has_exact or key in name_key(file.parts[-1]),
            lambda file: self._graded_by_folder(file) in ([], [problem]),
        ):
            if likelier := [file for file in files if is_likelier(file)]:
                self._pass_over([file for file in files if not is_likelier(file)], likelier[0])
                files = likelier
        return files

    def _take(self, problem: Problem, head: File, members: list[File], projects: Projects) -> None:
        self.in_projects |= {file.entry.path for file in members}
        try:
            source = self._source(problem, head, members, projects)
        except InputError as error:
            self.issues.append(Issue(head.entry.path, str(error), problem.id))
            self.notes.append(_note(head, str(error)))
            return
        if source.is_project:
            note = msg(
                "These were graded together as {exercise}: {files}.",
                exercise=problem.id,
                files=listed([file.name for file in source.files], 8),
            )
            self.notes.append(note)
        elif PurePath(source.name).stem != problem.id and source.name not in problem.submit:
            self.notes.append(
                msg("{file} was graded as {exercise}.", file=_shown(head), exercise=problem.id)
            )
        sha256 = self.spool.keep(problem.id, source)
        self.handins.append(Handin(problem.id, head.entry.path, source.name, sha256))

    def _source(
        self, problem: Problem, head: File, members: list[File], projects: Projects
    ) -> Source:
        """Raises InputError, with a clause that follows the head's name."""
        restored = self.nodes[head].name
        name = restored if is_among([restored], problem.submit) else self.guesser.judged_name(head)
        source = Source(name, read_whole(head).data)
        if (flaw := source.flaw()) and (len(members) == 1 or source.data):
            raise InputError(flaw)
        if not self.guesser.is_allowed(head):
            language = self.guesser.languages.of(source.name).name
            allowed = listed(self.guesser.assignment.languages)
            raise InputError(
                msg("is in {language}; allowed are {allowed}", language=language, allowed=allowed)
            )
        if len(members) == 1:
            return source
        try:
            return projects.pack((self.nodes[file], _member(file)) for file in members)
        except Unreadable as error:
            why = msg("is part of a project that cannot be read: {why}", why=error)
            raise InputError(why) from None

    def _account_for_the_rest(self) -> None:
        self.unplaced = [f for f in self.unplaced if f.entry.path not in self.in_projects]
        self.others = [f for f in self.others if f.entry.path not in self.in_projects]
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


def _given_paths(problem: Problem) -> list[str]:
    return [file.name for file in (*problem.provided, *problem.tests, problem.prelude) if file]


def _member(file: File) -> bytes:
    try:
        return read_whole(file).data
    except InputError as error:
        raise Unreadable(joined(" ", [_shown(file), error])) from None


def _note(file: File, reason: str) -> str:
    note = joined(" ", [_shown(file), reason])
    return note if reason.endswith((".", "?")) else msg("{sentence}.", sentence=note)


def _shown(file: File) -> str:
    return "/".join(file.parts)
