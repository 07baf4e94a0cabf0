"""From a download to the class's attempts: all that happens before anything is judged."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.archives import is_archive, without_archive_suffix
from grader.course.intake.download import Download
from grader.course.intake.guessing import Guesser, is_side_file
from grader.course.intake.layouts.model import File, Upload
from grader.course.intake.layouts.plain import is_coursework
from grader.course.intake.matching import BY_NAME, BY_TEAM, Matching, Owner, match_class
from grader.course.intake.needless import IGNORED, LITTER
from grader.course.intake.selection import select
from grader.course.intake.spool import Spool
from grader.course.intake.teams import share_within_teams
from grader.course.intake.timing import attempts_in_order, read_times
from grader.course.intake.unpack import Entry, Kind, is_document, unpack
from grader.course.policy.assignment import IGNORE, Assignment, for_student
from grader.course.policy.grades import grade_class, unknown_students
from grader.course.policy.marks_file import resubmitted
from grader.course.policy.work import Attempt, Issue, Student
from grader.course.roster.columns import System
from grader.course.roster.gradebook import MOODLE_EXTENSION
from grader.course.roster.names import id_key, listed, name_and_id, name_key
from grader.course.roster.students import Roster
from grader.errors import InputError
from grader.languages import Languages
from grader.locale import joined, msg, plural
from grader.problem import Catalog
from grader.result.classroom import ClassResult, DisputedFile, Ungraded
from grader.source import Source

_RECORD = msg("is the course system's own record")
_NOT_A_STUDENT = re.compile(r"notes|starter|template|handouts?|solutions?|tests?|data", re.I)


@dataclass(frozen=True, kw_only=True)
class Intake:
    """A download sorted by student, ready to be judged."""

    assignment: Assignment  # completed with the exercises found, and whether zeros are safe
    system: System
    students: list[Student]
    matched: dict[str, str]  # by student id: how the roster's row was found
    attention: list[Ungraded]  # of nobody in particular
    disputed: dict[str, tuple[DisputedFile, ...]]  # by the path of the upload
    set_aside: list[Ungraded]
    warnings: list[str]

    def grade(self, students: Sequence[Student]) -> ClassResult:
        """The grades of `students`, joined with what belongs to none of them."""
        graded = grade_class(self.assignment, students)
        attention = (*graded.attention, *self.attention)
        return replace(
            graded,
            attention=tuple(replace(a, files=self.disputed.get(a.path, ())) for a in attention),
            set_aside=(*graded.set_aside, *self.set_aside),
            warnings=(*self.warnings, *graded.warnings, *resubmitted(graded)),
        )

    def return_names(self) -> dict[str, str]:
        last = {each.id: each.attempts[-1] for each in self.students if each.attempts}
        return {id: attempt.return_name for id, attempt in last.items() if attempt.return_name}


def take_in(
    path: Path,
    guesser: Guesser,
    roster: Roster | None,
    spool: Spool,
    skip: Collection[Path] = (),
) -> Intake:
    """Chosen sources are kept in `spool`."""
    assignment = guesser.assignment
    download = Download(roster, guesser.languages, guesser.ids)
    name = without_archive_suffix(path.resolve().name)
    download.sort(name, unpack(path, spool, guesser.languages, skip))
    _adopt_loose_files(download, guesser)
    matching = match_class(download.uploads, roster, assignment)
    owners, disputed = matching.owners, [upload for upload, _ in matching.disputed]
    leftovers = download.leftovers + [f.entry for each in matching.ownerless for f in each.files]
    work = {owner.id: list(owner.uploads) for owner in owners if owner.uploads}
    work |= {upload.path: [upload] for upload in disputed}
    if not any(each.files or each.records for uploads in work.values() for each in uploads):
        raise InputError(_why_nobody(path, leftovers, guesser.languages))
    warnings = [*(roster.warnings if roster else ()), *matching.warnings]
    warnings += _unused_decisions(download, assignment)
    if not assignment.problems:
        ids, few = _submitted_exercises(path, work, guesser)
        broken = guesser.catalog.broken
        warnings += broken.values()
        # With nothing else to grade, loading the broken problem raises its error.
        ids = [id for id in ids if id not in broken] or ids
        assignment = replace(assignment, problems=tuple(map(guesser.catalog.load, ids)))
        warnings += few
    if assignment.teams is not False:
        warnings += share_within_teams(owners)
    read_times(owners)
    problems = [problem.id for problem in assignment.problems]
    students = [_student(owner, problems, guesser, spool) for owner in owners]
    _check_named_students(assignment, students, roster)
    warnings += _extensions_in_moodle(owners, assignment)
    attention, aside = _sort_leftovers(leftovers, guesser)
    wrapper = msg("is a wrapper; what it holds was read")
    aside += [Ungraded(each, wrapper) for each in download.wrappers]
    aside += [Ungraded(entry.path, _RECORD) for entry in download.records]
    aside += [Ungraded(e.path, _RECORD) for upload in download.uploads for e in upload.records]
    aside += [Ungraded(each.path, IGNORED) for each in matching.ignored]
    if doubt := _doubt_about_the_absent(matching, attention):
        warnings.append(doubt)
        assignment = replace(assignment, zero_missing=False)
    # A dispute that holds up nobody's grade must still be seen.
    held = {issue for owner in owners for issue in owner.issues}
    unheld = dict.fromkeys(issue for _, issue in matching.disputed if issue not in held)
    return Intake(
        assignment=replace(assignment, title=assignment.title or name),
        system=Counter(upload.system for upload in download.uploads).most_common(1)[0][0],
        students=students,
        matched={owner.id: owner.how for owner in owners if owner.how},
        attention=[*attention, *(Ungraded(issue.path, issue.reason) for issue in unheld)],
        disputed={upload.path: tuple(_keep_files(upload, spool)) for upload in disputed},
        set_aside=aside,
        warnings=warnings,
    )


def sort_folder(
    path: Path, assignment: Assignment, catalog: Catalog, languages: Languages
) -> tuple[Attempt, dict[str, Source]]:
    """One student's folder or archive as an attempt, and its sources by exercise."""
    with contextlib.closing(Spool()) as spool:
        entries = unpack(path, spool, languages)
        files = [File(entry, entry.parts) for entry in entries if entry.kind is not Kind.FOLDER]
        problems = [problem.id for problem in assignment.problems]
        attempt = select(files, problems, Guesser(assignment, catalog, languages), spool)
        return attempt, {f.problem: Source(f.name, spool[f.sha256].data) for f in attempt.files}


def _adopt_loose_files(download: Download, guesser: Guesser) -> None:
    """Some files that lie beside the students' folders stand for a student themselves."""
    uploads = download.uploads
    others = [each for each in uploads if not each.loose]
    # `bo.zip` is named as `ada.py` is. A folder or a number means that files are not handed in so.
    is_flat = all(is_archive(u.path) and u.senders[0].id == u.senders[0].name for u in others)
    if len(guesser.assignment.problems) == 1 and is_flat:
        for upload in (each for each in uploads if each.loose):  # `ada.py` is Ada's answer
            file = upload.files[0]
            upload.loose = bool(guesser.named(file)) or not guesser.languages.find(file.parts[-1])
            upload.loose |= bool(others and _NOT_A_STUDENT.fullmatch(upload.senders[0].id))
    for upload in uploads if download.roster is None and len(uploads) > 1 else ():
        # `ada.zip` would be Ada's if it could be opened, so she gets a row that needs attention.
        if upload.loose and (entry := upload.files[0].entry).kind is Kind.BROKEN:
            name = upload.senders[0].id
            ignored = guesser.decided(entry.parts) == IGNORE
            upload.loose = ignored or bool(_NOT_A_STUDENT.fullmatch(name)) or is_coursework(name)


def _why_nobody(path: Path, leftovers: Sequence[Entry], languages: Languages) -> str:
    why = msg("the layout is PATH/<student>/<problem id>.<ext>, or a course system's download")
    if broken := [entry for entry in leftovers if entry.kind is Kind.BROKEN]:
        why = joined(" ", [broken[0].path, broken[0].reason])
    elif any(languages.find(entry.parts[-1]) for entry in leftovers):
        why = joined("; ", [why, msg("`grader run` judges a single file")])
    return msg("{path}: holds no student's work; {why}", path=path, why=why)


def _keep_files(upload: Upload, spool: Spool) -> Iterator[DisputedFile]:
    for file in upload.files:
        with contextlib.suppress(OSError):
            is_text = file.parts[-1].lower().endswith(".txt") or not is_document(file.parts[-1])
            if file.entry.read and is_text:
                source = Source(file.parts[-1], file.entry.read())
                yield DisputedFile(source.name, spool.keep("disputed", source))


def _check_named_students(
    assignment: Assignment, students: Sequence[Student], roster: Roster | None
) -> None:
    if roster and (unknown := unknown_students(assignment, students)):
        raise InputError(
            msg("the assignment names {ids}, whom the roster does not list", ids=listed(unknown))
        )
    holders = defaultdict(list)
    for student in students:
        for id in set(map(id_key, student.ids)):
            holders[id].append(name_and_id(student.name, student.id))
    for id in assignment.named_students():
        if len(holders[id]) > 1:
            raise InputError(
                msg(
                    "the assignment names {id}, which is an id of several students: {students}; "
                    "use another of the student's ids, such as their login",
                    id=id,
                    students=listed(holders[id]),
                )
            )


def _extensions_in_moodle(owners: Sequence[Owner], assignment: Assignment) -> list[str]:
    unknown = [
        owner.id
        for owner in owners
        if owner.person
        and MOODLE_EXTENSION.search(owner.person.status)
        and not for_student(assignment.extensions, [owner.id, *owner.person.ids])
    ]
    if not (unknown and assignment.late):
        return []
    warning = msg(
        "Moodle shows an extension for {ids}. It counts only if it is also under `extensions` in "
        "the assignment.",
        ids=listed(unknown),
    )
    return [warning]


def _doubt_about_the_absent(matching: Matching, attention: Sequence[Ungraded]) -> str:
    paths = dict.fromkeys([*(u.path for u in matching.unclaimed), *(a.path for a in attention)])
    absent = [owner.id for owner in matching.owners if not owner.uploads and not owner.issues]
    if not (paths and absent):
        return ""
    return msg(
        "Some work has no owner, or is a team's ({paths}). Until that is settled, no zero is "
        "uploaded for the {students} marked as not submitted ({ids}). Use `matches` or `files` in "
        "the assignment, or a roster with a group column.",
        paths=listed(list(paths), 3),
        students=plural("{n:,} student", "{n:,} students", len(absent)),
        ids=listed(absent),
    )


def _unused_decisions(download: Download, assignment: Assignment) -> list[str]:
    if not assignment.files:
        return []
    entries = [*download.leftovers, *(f.entry for each in download.uploads for f in each.files)]
    paths = {"/".join(e.parts[:end]) for e in entries for end in range(1, len(e.parts) + 1)}
    return [
        msg("The assignment names the file {path}, which is not in this class.", path=path)
        for path in assignment.files
        if path.replace("\\", "/").strip("/") not in paths
    ]


def _submitted_exercises(
    path: Path, work: Mapping[str, Sequence[Upload]], guesser: Guesser
) -> tuple[list[str], list[str]]:
    """The exercises that anyone submitted, and a warning for each that few did."""
    senders: dict[str, list[str]] = defaultdict(list)
    for sender, uploads in work.items():
        files = (file for upload in uploads for file in upload.files)
        files = (file for file in files if guesser.named(file) or not is_side_file(file))
        guesses = (guesser.guess(file) or guesser.by_folder(file) for file in files)
        for id in {guess[0] for guess in guesses if len(guess) == 1}:
            senders[id].append(sender)
    if not senders:
        raise InputError(
            msg("{path}: no file is named after an exercise; say which with --problem", path=path)
        )
    ids = sorted(senders, key=str.casefold)
    return ids, [
        msg(
            "Only {count} of {total} students ({ids}) submitted {exercise}, yet it counts in "
            "every total. If it was not set, name the exercises with --problem.",
            count=len(senders[id]),
            total=len(work),
            ids=listed(senders[id], 3),
            exercise=id,
        )
        for id in ids
        if 3 * len(senders[id]) <= len(work)
    ]


def _sort_leftovers(
    entries: Sequence[Entry], guesser: Guesser
) -> tuple[list[Ungraded], list[Ungraded]]:
    attention, aside = [], []
    for entry in entries:
        if guesser.decided(entry.parts) == IGNORE:
            aside.append(Ungraded(entry.path, IGNORED))
        elif entry.kind is Kind.BROKEN:
            attention.append(Ungraded(entry.path, entry.reason))
        elif entry.kind is Kind.LITTER:
            aside.append(Ungraded(entry.path, LITTER))
        elif entry.kind is Kind.FILE and guesser.languages.find(entry.parts[-1]):
            attention.append(Ungraded(entry.path, msg("is source code that belongs to no student")))
        elif entry.kind is Kind.FILE:
            aside.append(Ungraded(entry.path, msg("belongs to no student, and is not source code")))
    return attention, aside


def _student(owner: Owner, problems: Sequence[str], guesser: Guesser, spool: Spool) -> Student:
    person, notes = owner.person, []
    grouped = attempts_in_order(owner.uploads)
    attempts = [_attempt(each, problems, guesser, spool) for each in grouped]
    empty = [each for each in attempts if not (each.files or each.issues or each.set_aside)]
    if empty and len(empty) < len(attempts):
        attempts = [each for each in attempts if each not in empty]
        notes.append(
            plural(
                "{n} attempt with no file did not count.",
                "{n} attempts with no file did not count.",
                len(empty),
            )
        )
    elif empty:
        notes.append(msg("The submission holds no file."))
    if owner.how == BY_TEAM:  # the name is a teammate's, or a number that may be a classmate's
        attempts = [replace(attempt, return_name="") for attempt in attempts]
    issues = (*owner.issues, *_reasons_to_wait(owner, guesser.assignment))
    if owner.how in (BY_NAME, BY_TEAM) and not issues:
        notes.append(msg("Matched to the roster {how}.", how=owner.how))
    return Student(
        owner.id,
        owner.name or owner.id,
        tuple(attempts),
        aliases=(*owner.aliases, *(person.aliases if person else ())),
        roster_id=person.id if person else None,
        issues=issues,
        notes=tuple(notes),
        team=name_key(person.group) if person else "",
    )


def _reasons_to_wait(owner: Owner, assignment: Assignment) -> Iterator[Issue]:
    """A draft, and a time that a late penalty depends on but that cannot be read."""
    sender = owner.uploader or owner.person
    from_moodle = any(upload.system is System.MOODLE for upload in owner.uploads)
    if from_moodle and sender and sender.has_draft and not assignment.grade_drafts:
        reason = msg("is a draft that was never submitted; `grade_drafts: true` grades drafts")
        yield Issue(owner.uploads[0].path, reason)
    ids = [owner.id, *(owner.person.ids if owner.person else ())]
    if assignment.late and assignment.deadline and not for_student(assignment.submitted, ids):
        for upload in owner.uploads:
            if upload.stated_time and upload.time is None:
                reason = msg(
                    "has a time that is unreadable or ambiguous, '{text}'; "
                    "give the time under `submitted` in the assignment",
                    text=upload.stated_time,
                )
                yield Issue(upload.path, reason)


def _attempt(
    uploads: list[Upload], problems: Sequence[str], guesser: Guesser, spool: Spool
) -> Attempt:
    last = uploads[-1]
    attempt = select([file for each in uploads for file in each.files], problems, guesser, spool)
    missing = [Issue(each.path, why, stray=True) for each in uploads for why in each.missing]
    if last.system is System.GITHUB:  # a repository that nobody pushed to still has its README
        boilerplate = [
            i for i in attempt.issues if re.search(r"(?i)/(readme|license)[^/]*$", i.path)
        ]
        attempt = replace(
            attempt,
            issues=tuple(issue for issue in attempt.issues if issue not in boilerplate),
            set_aside=(*attempt.set_aside, *(Ungraded(i.path, i.reason) for i in boilerplate)),
        )
    flags = [each.flagged_late for each in uploads if each.flagged_late is not None]
    return replace(
        attempt,
        time=last.time,
        flagged_late=any(flags) if flags else None,
        issues=(*attempt.issues, *missing),
        return_name=last.return_name,
    )
