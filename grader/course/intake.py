"""From a download to the class's attempts: all that happens before anything is judged."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from grader.course.archives import without_archive_suffix
from grader.course.assignment import IGNORE, Assignment
from grader.course.columns import System
from grader.course.dates import parse_time
from grader.course.layouts import Download, File, Upload
from grader.course.matching import Seat, Seating, seat_class
from grader.course.names import listed
from grader.course.policy import grade_class, unknown_students
from grader.course.roster import Roster
from grader.course.selection import LITTER, Guesser, is_side_file, select
from grader.course.spool import Spool
from grader.course.unpack import Entry, Kind, unpack
from grader.course.work import Attempt, Issue, Student
from grader.errors import InputError
from grader.languages import Languages
from grader.problem import Catalog
from grader.result.classroom import ClassResult, Ungraded
from grader.source import Source
from grader.text import counted

_RECORD = "is the course system's own record"


@dataclass(frozen=True, kw_only=True)
class Intake:
    assignment: Assignment  # with what was left to the class: the exercises, whether zeros are safe
    system: System
    students: list[Student]
    matched: dict[str, str]  # by student id: how the roster's row was found
    attention: list[Ungraded]  # of nobody in particular
    set_aside: list[Ungraded]
    warnings: list[str]

    def grade(self, students: Sequence[Student]) -> ClassResult:
        """The grades of `students`, joined with what belongs to none of them."""
        graded = grade_class(self.assignment, students)
        return replace(
            graded,
            attention=(*graded.attention, *self.attention),
            set_aside=(*graded.set_aside, *self.set_aside),
            warnings=(*self.warnings, *graded.warnings),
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
    seating = seat_class(download.uploads, roster, assignment)
    leftovers = download.leftovers + [f.entry for each in seating.ownerless for f in each.files]
    uploads = (upload for seat in seating.seats for upload in seat.uploads)
    if not any(upload.files or upload.records for upload in uploads):
        raise InputError(_why_nobody(path, leftovers, guesser.languages))
    warnings = _unused_decisions(download, assignment)
    if not assignment.problems:
        ids, few = _submitted_exercises(path, seating.seats, guesser)
        assignment = replace(assignment, problems=tuple(map(guesser.catalog.load, ids)))
        warnings += few
    problems = [problem.id for problem in assignment.problems]
    students = [_student(seat, problems, guesser, spool) for seat in seating.seats]
    if roster and (unknown := unknown_students(assignment, students)):
        raise InputError(f"the assignment names {listed(unknown)}, whom the roster does not list")
    attention, aside = _sort_leftovers(leftovers, guesser)
    aside += [Ungraded(each, "is a wrapper; what it holds was read") for each in download.wrappers]
    aside += [Ungraded(entry.path, _RECORD) for entry in download.records]
    aside += [Ungraded(e.path, _RECORD) for upload in download.uploads for e in upload.records]
    aside += [Ungraded(each.path, "is ignored by the assignment") for each in seating.ignored]
    if doubt := _doubt_about_the_absent(seating, attention):
        warnings.append(doubt)
        assignment = replace(assignment, zero_missing=False)
    return Intake(
        assignment=replace(assignment, title=assignment.title or name),
        system=Counter(upload.system for upload in download.uploads).most_common(1)[0][0],
        students=students,
        matched={seat.id: seat.how for seat in seating.seats if seat.how},
        attention=attention,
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
    """With one exercise and no folders, `ada.py` is Ada's answer."""
    if len(guesser.assignment.problems) == 1 and all(each.loose for each in download.uploads):
        for upload in download.uploads:
            file = upload.files[0]
            upload.loose = bool(guesser.named(file)) or not guesser.languages.find(file.parts[-1])


def _why_nobody(path: Path, leftovers: Sequence[Entry], languages: Languages) -> str:
    if broken := [entry for entry in leftovers if entry.kind is Kind.BROKEN]:
        return f"{path}: holds no student's work; {broken[0].path} {broken[0].reason}"
    hint = "the layout is PATH/<student>/<problem id>.<ext>, or a course system's download"
    if any(languages.find(entry.parts[-1]) for entry in leftovers):
        hint += "; `grader run` judges a single file"
    return f"{path}: holds no student's work; {hint}"


def _doubt_about_the_absent(seating: Seating, attention: Sequence[Ungraded]) -> str:
    paths = dict.fromkeys([*(u.path for u in seating.unclaimed), *(a.path for a in attention)])
    absent = [seat.id for seat in seating.seats if not seat.uploads and not seat.issues]
    if not (paths and absent):
        return ""
    return (
        f"Some work has no owner, or is a team's ({listed(list(paths), 3)}). Until that is "
        f"settled, no zero is uploaded for the {counted(len(absent), 'student')} marked as not "
        f"submitted ({listed(absent)}). Use `matches` or `files` in the assignment, or a roster "
        "with a group column."
    )


def _unused_decisions(download: Download, assignment: Assignment) -> list[str]:
    if not assignment.files:
        return []
    entries = [*download.leftovers, *(f.entry for each in download.uploads for f in each.files)]
    paths = {"/".join(e.parts[:end]) for e in entries for end in range(1, len(e.parts) + 1)}
    return [
        f"The assignment names the file {path}, which is not in this class."
        for path in assignment.files
        if path.replace("\\", "/").strip("/") not in paths
    ]


def _submitted_exercises(
    path: Path, seats: Sequence[Seat], guesser: Guesser
) -> tuple[list[str], list[str]]:
    """The exercises that anyone submitted, and a warning for each that few did."""
    senders: dict[str, list[str]] = defaultdict(list)
    for seat in seats:
        files = (file for upload in seat.uploads for file in upload.files)
        guesses = (guesser.guess(f) for f in files if guesser.named(f) or not is_side_file(f))
        for id in {guess[0] for guess in guesses if len(guess) == 1}:
            senders[id].append(seat.id)
    if not senders:
        raise InputError(f"{path}: no file is named after an exercise; say which with --problem")
    total = sum(bool(seat.uploads) for seat in seats)
    ids = sorted(senders, key=str.casefold)
    return ids, [
        f"Only {len(senders[id])} of {total} students ({listed(senders[id], 3)}) submitted {id}, "
        "yet it counts in every total. If it was not set, name the exercises with --problem."
        for id in ids
        if 3 * len(senders[id]) <= total
    ]


def _sort_leftovers(
    entries: Sequence[Entry], guesser: Guesser
) -> tuple[list[Ungraded], list[Ungraded]]:
    attention, aside = [], []
    for entry in entries:
        if guesser.decided(entry.parts) == IGNORE:
            aside.append(Ungraded(entry.path, "is ignored by the assignment"))
        elif entry.kind is Kind.BROKEN:
            attention.append(Ungraded(entry.path, entry.reason))
        elif entry.kind is Kind.LITTER:
            aside.append(Ungraded(entry.path, LITTER))
        elif entry.kind is Kind.FILE and guesser.languages.find(entry.parts[-1]):
            attention.append(Ungraded(entry.path, "is source code that belongs to no student"))
        elif entry.kind is Kind.FILE:
            aside.append(Ungraded(entry.path, "belongs to no student, and is not source code"))
    return attention, aside


def _student(seat: Seat, problems: Sequence[str], guesser: Guesser, spool: Spool) -> Student:
    person, notes, issues = seat.person, [], list(seat.issues)
    attempts = [_attempt(each, problems, guesser, spool) for each in _in_order(seat.uploads)]
    empty = [each for each in attempts if not (each.files or each.issues or each.set_aside)]
    if empty and len(empty) < len(attempts):
        attempts = [each for each in attempts if each not in empty]
        notes.append(f"{counted(len(empty), 'attempt')} with no file did not count.")
    elif empty:
        notes.append("The submission holds no file.")
    if person and attempts and seat.uploads[0].system is System.MOODLE:
        attempts[-1] = replace(attempts[-1], time=_worksheet_time(person.submitted_at))
        if person.draft and not guesser.assignment.grade_drafts:
            reason = "is a draft that was never submitted; `grade_drafts: true` grades drafts"
            issues.append(Issue(seat.uploads[0].path, reason))
    if seat.how == "by team":  # Moodle may take a team's number for a person's
        attempts = [replace(attempt, return_name="") for attempt in attempts]
    if seat.how in ("by name", "by team") and not issues:
        notes.append(f"Matched to the roster {seat.how}.")
    return Student(
        seat.id,
        seat.name or seat.id,
        tuple(attempts),
        aliases=(*seat.aliases, *(person.aliases if person else ())),
        roster_id=person.id if person else None,
        issues=tuple(issues),
        notes=tuple(notes),
    )


def _worksheet_time(text: str) -> datetime | None:
    # After the name of the weekday, which is the one part that is always in words.
    with contextlib.suppress(ValueError):
        return parse_time(re.sub(r"^[^\d,]+,", "", text), None)
    return None


def _in_order(uploads: list[Upload]) -> list[list[Upload]]:
    """Uploads that cannot be told apart in time make one attempt, in which files may clash."""
    times = [upload.time for upload in uploads]
    timed = all(times) and len({time.tzinfo is None for time in times if time}) == 1
    attempts = defaultdict(list)
    for upload in uploads:
        attempts[upload.time.timestamp() if timed and upload.time else upload.version].append(
            upload
        )
    return [attempts[key] for key in sorted(attempts)]


def _attempt(
    uploads: list[Upload], problems: Sequence[str], guesser: Guesser, spool: Spool
) -> Attempt:
    last = uploads[-1]
    attempt = select([file for each in uploads for file in each.files], problems, guesser, spool)
    missing = [Issue(each.path, why, stray=True) for each in uploads for why in each.missing]
    if last.system is System.GITHUB:  # a repository that nobody pushed to still has its README
        furniture = [i for i in attempt.issues if re.search(r"(?i)/(readme|license)[^/]*$", i.path)]
        attempt = replace(
            attempt,
            issues=tuple(issue for issue in attempt.issues if issue not in furniture),
            set_aside=(*attempt.set_aside, *(Ungraded(i.path, i.reason) for i in furniture)),
        )
    flags = [each.flagged_late for each in uploads if each.flagged_late is not None]
    return replace(
        attempt,
        time=last.time,
        flagged_late=any(flags) if flags else None,
        issues=(*attempt.issues, *missing),
        return_name=last.return_name,
    )
