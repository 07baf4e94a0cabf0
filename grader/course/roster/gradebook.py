"""A course system's gradebook export, and the same file filled in for upload."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path, PurePath

from grader.course.roster.columns import (
    BLACKBOARD_COLUMN,
    Columns,
    Field,
    System,
    find_columns,
    header_score,
)
from grader.course.roster.names import listed, name_and_id, name_key
from grader.course.roster.students import Person, Roster, roster_of
from grader.course.roster.tables import MAX_MIB, Row, Table, parse_table, read_number
from grader.errors import InputError, suggest
from grader.files import read_bytes
from grader.locale import joined, msg
from grader.result import points
from grader.result.classroom import ClassResult, Status, StudentResult

_CANVAS_COLUMN = re.compile(r"(.*?)\s*\(\d+\)", re.DOTALL)
_BRIGHTSPACE_COLUMN = re.compile(r"(.*?)\s+Points Grade\s*(<.*>)?", re.DOTALL | re.IGNORECASE)
_NUMBER = r"(\d[\d.,]*)"
_EXCUSED = ("ex", "excused", "exempt", "n/a")
_WAITING = ("needs grading", "needs marking")  # Blackboard's words for work that was handed in
# How Moodle's status begins for work that was handed in, and how it mentions an extension.
_SUBMITTED = ("submitted", "zur bewertung abgegeben", "已提交")
MOODLE_EXTENSION = re.compile(r"extension|verlänger|prolong|pr[oó]rroga|延期|宽限", re.IGNORECASE)
# Canvas checks these by position.
_CANVAS_IDENTITY = (
    *("student", "lastname", "firstname", "id", "sisuserid", "sisloginid"),
    *("integrationid", "rootaccount", "section"),
)
_BRIGHTSPACE_IDENTITY = ("orgdefinedid", "username")
_NAMES = (Field.NAME, Field.FIRST, Field.LAST)


@dataclass(frozen=True)
class FilledGradebook:
    data: bytes
    warnings: tuple[str, ...]
    filled: int = 0  # rows


@dataclass(frozen=True)
class _GradeColumn:
    at: int
    title: str
    maximum: float | None


@dataclass(frozen=True)
class Gradebook:
    table: Table
    columns: Columns
    column: _GradeColumn
    roster: Roster

    @property
    def upload_name(self) -> str:
        suffix = PurePath(self.table.name).suffix.lower()
        if self.table.form is None:
            return "upload.xlsx"
        return "upload" + (suffix if suffix in (".tsv", ".txt", ".xls") else ".csv")

    def fill(self, graded: ClassResult, *, zero_missing: bool = True) -> FilledGradebook:
        """Writes rows only for students with a grade: some systems erase on a blank cell."""
        found = [(each, self._person(each)) for each in graded.students]
        claims = Counter(person for _, person in found)
        grades: dict[int, float | str] = {}
        whole = sum(exercise.max_score for exercise in graded.exercises)  # with nothing excused
        warnings = []
        for student, person in found:
            missing = student.status is Status.NOT_SUBMITTED
            if student.score is None or (missing and not zero_missing):
                continue
            why: str
            if person is None or person.row is None:
                why = msg("the gradebook has no row that is clearly theirs")
            elif claims[person] > 1:
                why = msg("another student matches the same row, and is left out too")
            elif student.status is Status.EXCUSED:
                if self.columns.system is System.CANVAS:
                    grades[person.row] = "EX"
                    continue
                why = msg("they are excused; mark that in the gradebook itself")
            elif not (why := self._why_kept(student, person, self.table.rows[person.row])):
                maximum = self.column.maximum or points(whole) or student.max_score
                grade = points(student.score * maximum / (student.max_score or 1))
                if self.columns.system is System.MOODLE and grade > maximum:
                    grade = maximum  # Moodle would skip the row, and leave them without a grade
                    warnings.append(
                        msg(
                            "{student} has the maximum in the upload: Moodle takes no more",
                            student=name_and_id(student.name, student.id),
                        )
                    )
                grades[person.row] = grade
                continue
            who = name_and_id(student.name, student.id)
            warnings.append(msg("{student} is left out of the upload: {why}", student=who, why=why))
        if self.columns.system not in (System.PLAIN, System.GITHUB) and not self.column.maximum:
            title = self.column.title
            warnings.append(msg("{title} states no maximum: the upload is not scaled", title=title))
        return FilledGradebook(self.table.write(self._rows(grades)), tuple(warnings), len(grades))

    def _person(self, student: StudentResult) -> Person | None:
        if student.roster_id:
            people = self.roster.with_main_id(student.roster_id)
        elif student.score is None:
            return None  # work that matched nobody must not cost a classmate their row
        else:
            people = self.roster.identify([student.id], student.name)
        return people[0] if len(people) == 1 else None

    def _why_kept(self, student: StudentResult, person: Person, row: Row) -> str:
        """Why the gradebook's cell must stay as it is; empty if it may be overwritten."""
        present = row[self.column.at].strip()
        if present.casefold() in _EXCUSED:
            return msg("the gradebook says {text}", text=present)
        if student.open_until:
            return msg("they have until {time} to hand in their work", time=student.open_until)
        if student.status is not Status.NOT_SUBMITTED:
            return ""
        says_submitted = person.status.casefold().startswith(_SUBMITTED) or person.submitted_at
        if says_submitted or present.casefold() in _WAITING:
            return msg(
                "the gradebook says that they submitted, but the download has no work of theirs"
            )
        if present.strip("-–—") and read_number(present, ".") != 0:
            return msg(
                "nothing was submitted, but the gradebook already holds {grade}", grade=present
            )
        if MOODLE_EXTENSION.search(person.status):
            return msg("the gradebook says {text}", text=person.status)
        return ""

    def _rows(self, grades: dict[int, float | str]) -> list[list[str | float]]:
        table, kept = self.table, self._kept_columns()
        rows: list[list[str | float]] = [[table.header[at] for at in kept]]
        possible = _canvas_maximums(table, self.columns)
        if possible:
            rows.append([possible[at] for at in kept])
        for row, grade in sorted(grades.items()):
            cells = table.rows[row]
            rows.append([grade if at == self.column.at else cells[at] for at in kept])
        return rows

    def _kept_columns(self) -> list[int]:
        """Who each row is, and the one grade: a stale export must not overwrite other grades."""
        columns, headings = self.columns, [name_key(cell) for cell in self.table.header]

        def headed(*wanted: str) -> list[int]:
            return [headings.index(heading) for heading in wanted if heading in headings]

        if columns.system is System.CANVAS:
            return [*headed(*_CANVAS_IDENTITY), self.column.at]
        if columns.system is System.BRIGHTSPACE:
            return [*headed(*_BRIGHTSPACE_IDENTITY), self.column.at, *headed("endoflineindicator")]
        kept = {*columns.keys, *(columns.fields[each] for each in _NAMES if each in columns.fields)}
        if columns.system is System.BLACKBOARD:
            kept |= set(range(columns.keys[0])) if columns.keys[0] <= 2 else set()
        elif columns.graded_at is not None:
            kept.add(columns.graded_at)
        return sorted(kept | {self.column.at})


def read_gradebook(path: Path, column: str | None) -> Gradebook:
    return parse_gradebook(str(path), read_bytes(path, MAX_MIB), column)


def parse_gradebook(name: str, data: bytes, column: str | None) -> Gradebook:
    """`column` is a title, with or without the system's id. A Moodle worksheet has only one."""
    table = parse_table(name, data, header_score)
    columns = find_columns(table)
    roster = roster_of(table, columns)
    if columns.system is System.MOODLE:
        return Gradebook(table, columns, _moodle_column(table, columns), roster)
    return Gradebook(table, columns, _choose(table, _grade_columns(table, columns), column), roster)


def _canvas_maximums(table: Table, columns: Columns) -> tuple[str, ...] | None:
    """Sorting the sheet may have moved this row, which has no id."""
    if columns.system is not System.CANVAS:
        return None
    rows = (row for row in table.rows if not row[columns.keys[0]].strip())
    return next((row for row in rows if "pointspossible" in map(name_key, row)), None)


def _moodle_maximum(table: Table, grade: int) -> float | None:
    """Every row repeats it, beside the grade."""
    headings, mark = [name_key(cell) for cell in table.header], table.decimal_mark()
    at = headings.index("maximumgrade") if "maximumgrade" in headings else grade + 1
    numbers = (read_number(row[at], mark) for row in table.rows if at < len(row))
    return next(filter(None, numbers), None)


def _moodle_column(table: Table, columns: Columns) -> _GradeColumn:
    if columns.grade is None or "scale" in map(name_key, table.header):
        raise InputError(
            msg(
                "{file}: has no column for a grade in points; "
                "set the assignment's grade type to Point and download the worksheet again",
                file=table.name,
            )
        )
    return _GradeColumn(
        columns.grade, table.header[columns.grade], _moodle_maximum(table, columns.grade)
    )


def _grade_columns(table: Table, columns: Columns) -> list[_GradeColumn]:
    identity, mark = {*columns.keys, *columns.fields.values()}, table.decimal_mark()
    possible = _canvas_maximums(table, columns) or ("",) * len(table.header)
    found = []
    for at, heading in enumerate(table.header):
        described = _describe(
            columns.system,
            unicodedata.normalize("NFKC", heading[:400]).strip(),
            possible[at].strip(),
        )
        if described and at not in identity:
            title, maximum = described
            found.append(_GradeColumn(at, title, read_number(maximum, mark)))
    return found


def _describe(system: System, heading: str, possible: str) -> tuple[str, str] | None:
    """The title and the maximum of a column that takes grades."""

    def first(pattern: str, text: str | None) -> str:
        number = re.search(pattern, text or "", re.IGNORECASE)
        return number[1] if number else ""

    if system is System.CANVAS:
        column = _CANVAS_COLUMN.fullmatch(heading)
        if "read only" in possible.casefold() or not (column or possible[:1].isdigit()):
            return None
        return column[1] if column else heading, possible
    if system is System.BLACKBOARD:
        column = BLACKBOARD_COLUMN.fullmatch(heading)
        return (column[1], first(_NUMBER, column[2])) if column else None
    if system is System.BRIGHTSPACE:
        column = _BRIGHTSPACE_COLUMN.fullmatch(heading)
        return (column[1], first(rf"Max ?Points:\s*{_NUMBER}", column[2])) if column else None
    return (heading, "") if heading else None


def _choose(table: Table, found: list[_GradeColumn], wanted: str | None) -> _GradeColumn:
    def spelled(text: str) -> str:
        return " ".join(unicodedata.normalize("NFKC", text).casefold().split())

    if wanted is None:
        hits = found
    else:
        hits = [each for each in found if spelled(table.header[each.at]) == spelled(wanted)]
        hits = hits or [each for each in found if spelled(each.title) == spelled(wanted)]
    if len(hits) == 1 and wanted is not None:
        return hits[0]
    titles = [each.title for each in found]
    has = msg("it has {columns}", columns=listed(titles, 20))
    if not titles:
        has = msg("it has none that takes grades")
    if wanted is None:
        raise InputError(
            msg("{file}: name the column to fill with --column; {has}", file=table.name, has=has)
        )
    if not wanted:  # from a form
        raise InputError(msg("{file}: name the column to fill; {has}", file=table.name, has=has))
    if hits:
        headings = joined(msg(" or "), (f"'{table.header[each.at]}'" for each in hits))
        raise InputError(
            msg(
                "{file}: several columns are called '{name}'; say {headings}",
                file=table.name,
                name=wanted,
                headings=headings,
            )
        )
    hint = suggest(wanted, titles) or joined("; ", ["", has])
    raise InputError(
        msg("{file}: has no column '{name}'{hint}", file=table.name, name=wanted, hint=hint)
    )
