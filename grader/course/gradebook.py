"""A course system's gradebook export, and the same file filled in for upload."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path, PurePath

from grader.course.columns import (
    BLACKBOARD_COLUMN,
    Columns,
    Role,
    System,
    find_columns,
    header_score,
)
from grader.course.names import name_key
from grader.course.roster import Roster, roster_of
from grader.course.tables import MAX_MIB, Table, parse_table, read_number
from grader.errors import InputError, suggest
from grader.files import read_bytes
from grader.result import points
from grader.result.classroom import ClassResult, Status, StudentResult

_CANVAS_COLUMN = re.compile(r"(.*?)\s*\(\d+\)", re.DOTALL)
_BRIGHTSPACE_COLUMN = re.compile(r"(.*?)\s+Points Grade\s*(<.*>)?", re.DOTALL | re.IGNORECASE)
_NUMBER = r"(\d[\d.,]*)"
_EXCUSED = ("ex", "excused", "exempt", "n/a")
_WAITING = ("needs grading", "needs marking")  # Blackboard's words for work that was handed in
_SUBMITTED = ("submitted", "zur bewertung abgegeben")  # how Moodle's status then begins
# Canvas checks these by position.
_CANVAS_IDENTITY = (
    *("student", "lastname", "firstname", "id", "sisuserid", "sisloginid"),
    *("integrationid", "rootaccount", "section"),
)
_BRIGHTSPACE_IDENTITY = ("orgdefinedid", "username")
_NAMES = (Role.NAME, Role.FIRST, Role.LAST)


@dataclass(frozen=True)
class Upload:
    data: bytes
    warnings: tuple[str, ...]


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

    def fill(self, graded: ClassResult, *, zero_missing: bool = True) -> Upload:
        """Only the students with a grade: to some systems a blank cell means "erase"."""
        grades: dict[int, float] = {}
        warnings = []
        for student in graded.students:
            missing = student.status is Status.NOT_SUBMITTED
            if student.score is None or (missing and not zero_missing):
                continue
            row = self._row_of(student)
            if why := self._why_left_out(student, row, grades):
                warnings.append(f"{_who(student)} is left out of the upload: {why}")
            elif row is not None:
                maximum = self.column.maximum or student.max_score
                grades[row] = points(student.score * maximum / (student.max_score or 1))
        if self.columns.system is not System.PLAIN and not self.column.maximum:
            warnings.append(f"{self.column.title} states no maximum: the upload is not scaled")
        return Upload(self.table.write(self._rows(grades)), tuple(warnings))

    def _row_of(self, student: StudentResult) -> int | None:
        if student.roster_id:
            people = self.roster.with_main_id(student.roster_id)
        else:
            people = self.roster.with_id(student.id)
        return people[0].row if len(people) == 1 else None

    def _why_left_out(
        self, student: StudentResult, row: int | None, taken: dict[int, float]
    ) -> str:
        if row is None:
            return "the gradebook has no row for them"
        if row in taken:
            del taken[row]
            return "another student matches the same row, and is left out too"
        present = self.table.rows[row][self.column.at].strip()
        if present.casefold() in _EXCUSED:
            return f"the gradebook says {present}"
        if student.status is not Status.NOT_SUBMITTED:
            return ""
        if read_number(present, "."):
            return f"nothing was submitted, but the gradebook already holds {present}"
        status = "" if self.columns.status is None else self.table.rows[row][self.columns.status]
        if present.casefold() in _WAITING or status.strip().casefold().startswith(_SUBMITTED):
            return "the gradebook says that they submitted, but the download has no work of theirs"
        return ""

    def _rows(self, grades: dict[int, float]) -> list[list[str | float]]:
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
        kept = {*columns.keys, *(columns.roles[role] for role in _NAMES if role in columns.roles)}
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


def _who(student: StudentResult) -> str:
    return student.id if student.name in ("", student.id) else f"{student.name} ({student.id})"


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
            f"{table.name}: has no column for a grade in points; "
            "set the assignment's grade type to Point and download the worksheet again"
        )
    return _GradeColumn(
        columns.grade, table.header[columns.grade], _moodle_maximum(table, columns.grade)
    )


def _grade_columns(table: Table, columns: Columns) -> list[_GradeColumn]:
    identity, mark = {*columns.keys, *columns.roles.values()}, table.decimal_mark()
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
    listed = f"it has {', '.join(titles[:20])}" if titles else "it has none that takes grades"
    if wanted is None:
        raise InputError(f"{table.name}: name the column to fill with --column; {listed}")
    if hits:
        headings = " or ".join(f"'{table.header[each.at]}'" for each in hits)
        raise InputError(f"{table.name}: several columns are called '{wanted}'; say {headings}")
    hint = suggest(wanted, titles) or f"; {listed}"
    raise InputError(f"{table.name}: has no column '{wanted}'{hint}")
