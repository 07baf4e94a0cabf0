"""The marks file: a table with a row for each mark, and one for each comment on a line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.course.policy.assignment import Assignment
from grader.course.policy.marking import Rubric
from grader.course.policy.work import Student
from grader.course.roster.names import id_key, listed, name_key
from grader.course.roster.tables import Row, Table, parse_table, read_number
from grader.errors import InputError, suggest
from grader.locale import msg
from grader.result import points
from grader.result.classroom import ClassResult
from grader.result.marks import LineComment, Mark, MarkState

VERSION = 1
COLUMNS = (
    *("student", "name", "exercise", "items", "adjustment", "points", "comment"),
    *("file", "line", "work", "version"),
)
_HEADINGS = {name: name for name in COLUMNS} | {
    **dict.fromkeys(("id", "studentid", "username", "login", "学号"), "student"),
    **dict.fromkeys(("problem", "题目"), "exercise"),
    **dict.fromkeys(("item", "rubric", "rubricitems"), "items"),
    **dict.fromkeys(("score", "mark", "marks", "分数"), "points"),
    **dict.fromkeys(("comments", "feedback", "评语"), "comment"),
}
# With letters before it, since a spreadsheet would take 12e345 for a number.
_WORK = re.compile(r"(?:sha-)?([0-9a-f]{8,64})")
_GUARDED = re.compile(r"^'(?=\s*[=+\-@＝＋－＠])")  # so that it is not run as a formula

Cells = Mapping[str, str]


def work_label(sha256: str) -> str:
    return sha256 and f"sha-{sha256[:12]}"


@dataclass(frozen=True)
class MarksFile:
    table: Table
    rows: Sequence[Cells]
    warnings: Sequence[str]

    def give(
        self, assignment: Assignment, students: Sequence[Student]
    ) -> tuple[list[Student], list[str]]:
        """The students with their marks, and warnings. A mark counts for the whole team."""
        if not assignment.rubrics:
            why = msg("the assignment marks nothing by hand; give the points under `marking`")
            raise InputError(msg("{file}: {flaw}", file=self.table.name, flaw=why))
        warnings = list(self.warnings)
        rows = self._grouped(assignment, students, warnings)
        by_id = {student.id: student for student in students}
        own: dict[tuple[str, str], Mark] = {}
        shared: dict[object, set[Mark]] = defaultdict(set)
        for (id, problem), group in rows.items():
            mark = self._mark(group, problem, assignment.rubrics[problem])
            work = list(_work(by_id[id], problem))
            if mark and work:
                own[id, problem] = mark
                for key in work:
                    shared[key].add(mark)
            elif problem in (each.id for each in assignment.problems):
                why = msg(
                    "{student} handed in nothing for {exercise}.", student=id, exercise=problem
                )
                if work:
                    why = msg("comments are no mark; give items, an adjustment or points too.")
                warnings.append(self.table.at_row(group[0], why))

        def marks(student: Student) -> Iterator[Mark]:
            for problem in assignment.rubrics:
                teams = {mark for key in _work(student, problem) for mark in shared.get(key, ())}
                if (student.id, problem) in own:
                    yield own[student.id, problem]
                elif len(teams) == 1:  # teammates' marks that differ leave this one unmarked
                    yield teams.pop()

        return [replace(each, marks=tuple(marks(each))) for each in students], warnings

    def _grouped(
        self, assignment: Assignment, students: Sequence[Student], warnings: list[str]
    ) -> dict[tuple[str, str], list[int]]:
        """The rows that are filled in, by student and exercise."""
        known = _by_id(students)
        rows: dict[tuple[str, str], list[int]] = defaultdict(list)
        for at, row in enumerate(self.rows):
            if not any(row[name] for name in ("items", "adjustment", "points", "comment")):
                continue
            if not (id := id_key(row["student"])):
                raise self.table.error(at, msg("names no student"))
            if student := known.get(id) or known.get(id.lstrip("0")):
                rows[student.id, self._exercise(at, assignment)].append(at)
            else:
                why = msg("{student} is not in this class.", student=row["student"])
                warnings.append(self.table.at_row(at, why))
        return rows

    def _exercise(self, at: int, assignment: Assignment) -> str:
        name, ids = self.rows[at]["exercise"], list(assignment.rubrics)
        for id in ids:
            if id_key(id) == id_key(name) or (not name and len(ids) == 1):
                return id
        raise self.table.error(
            at, msg("the exercise should be one that is marked by hand: {ids}", ids=listed(ids))
        )

    def _mark(self, group: list[int], problem: str, rubric: Rubric) -> Mark | None:
        """From one student's rows for one exercise. None if they hold only comments."""
        items = [id for at in group for id in self._items(at, rubric)]
        numbers = [(at, n) for at in group for n in ("adjustment", "points") if self.rows[at][n]]
        if len(numbers) > 1:
            why = msg("a mark has one adjustment or one number of points, and this is a second")
            raise self.table.error(numbers[1][0], why)
        adjustment = 0.0
        for at, name in numbers:
            if name == "points":
                adjustment = self._number(at, name, 0, rubric.points) - rubric.subtotal(items)
            else:
                adjustment = self._number(at, name, -rubric.reach, rubric.reach)
        comments, lines, sha256 = [], [], ""
        for at in group:
            row = self.rows[at]
            if row["line"] and row["comment"]:
                line = int(self._number(at, "line", 1, 1_000_000))
                lines.append(LineComment(row["file"].replace("\\", "/"), line, row["comment"]))
            elif row["comment"]:
                comments.append(": ".join(filter(None, [row["file"], row["comment"]])))
            if row["work"]:
                work = _WORK.fullmatch(row["work"].lower())
                if not work or sha256 not in ("", work[1]):
                    why = msg("`work` should be as the grader wrote it, and one for each mark")
                    raise self.table.error(at, why)
                sha256 = work[1]
        mark = Mark(
            problem=problem,
            sha256=sha256,
            items=tuple(dict.fromkeys(items)),
            adjustment=points(adjustment),
            comment="\n".join(comments),
            lines=tuple(lines),
        )
        return mark if items or numbers else None

    def _items(self, at: int, rubric: Rubric) -> Iterator[str]:
        ids = {id_key(item.id): item.id for item in rubric.items}
        for name in re.findall(r"[^\s,;+，；、]+", self.rows[at]["items"]):
            if id_key(name) not in ids:
                hint = suggest(name, ids.values())
                why = msg("the rubric has no item '{name}'{hint}", name=name, hint=hint)
                raise self.table.error(at, why)
            yield ids[id_key(name)]

    def _number(self, at: int, column: str, least: float, most: float) -> float:
        text = self.rows[at][column]
        number = read_amount(text, self.table.decimal_mark())
        if number is None or not least <= number <= most:
            why = msg(
                "`{column}` should be a number from {least:,} to {most:,}, and is '{text}'",
                column=column,
                least=least,
                most=most,
                text=text[:40],
            )
            raise self.table.error(at, why)
        return number


def read_amount(text: str, mark: str = ".") -> float | None:
    """Points as people type them: +2, −1.5 or 1,5."""
    text = re.sub(r"^[−–]", "-", text.strip().lstrip("'+＋"))
    return (
        read_number(re.sub(r"^(-?)(?=[.,]\d)", r"\g<1>0", text), mark) if len(text) < 30 else None
    )


def parse_marks(name: str, data: bytes) -> MarksFile:
    table = parse_table(name, data, lambda row: len(set(_columns(row)) - {""}))
    columns = _columns(table.header)
    if "student" not in columns or not {"items", "adjustment", "points"} & set(columns):
        why = msg("needs a column `student`, and one of `items`, `adjustment` and `points`")
        raise InputError(msg("{file}: {flaw}", file=name, flaw=why))
    for twice in (each for each in COLUMNS if columns.count(each) > 1):
        why = msg("has two columns for `{column}`", column=twice)
        raise InputError(msg("{file}: {flaw}", file=name, flaw=why))
    rows = []
    for at, row in enumerate(table.rows):
        cells = (_GUARDED.sub("", cell.strip()).replace("\r\n", "\n") for cell in row)
        rows.append(dict.fromkeys(COLUMNS, "") | dict(zip(columns, cells, strict=True)))
        if rows[at]["version"] and read_amount(rows[at]["version"]) != VERSION:
            why = msg("the version is not {known}; upgrade grader to read this file", known=VERSION)
            raise table.error(at, why)
    warnings = [
        msg("{file}: the column '{name}' is not read.", file=name, name=heading or at + 1)
        for at, heading in enumerate(table.header)
        if not columns[at] and any(row[at].strip() for row in table.rows)
    ]
    return MarksFile(table, rows, warnings)


def tied(student: Student, earlier: Student) -> Student:
    """A mark that does not name its work is of the work that it last counted for, if unchanged."""
    work = {(e.problem, e.items, e.adjustment): e.sha256 for e in earlier.marks}
    marks = (
        replace(e, sha256=e.sha256 or work.get((e.problem, e.items, e.adjustment), ""))
        for e in student.marks
    )
    return replace(student, marks=tuple(marks))


def resubmitted(graded: ClassResult) -> Iterator[str]:
    """A warning for each mark that is of other work than counts."""
    for student in graded.students:
        for each in student.scores:
            if each.awaits_marks and each.by_hand and each.by_hand.state is MarkState.RESUBMITTED:
                yield msg(
                    "{student}: {exercise} is not the work that was marked. Look at it again, and "
                    "put {work} in the mark's `work` cell.",
                    student=student.id,
                    exercise=each.problem,
                    work=work_label(each.by_hand.sha256),
                )


def _columns(header: Row) -> list[str]:
    return [_HEADINGS.get(name_key(cell), "") for cell in header]


def _by_id(students: Sequence[Student]) -> dict[str, Student | None]:
    """None for an id of several. A spreadsheet drops the zeros before a number."""
    tiers: list[dict[str, Student | None]] = [{}, {}, {}]
    for student in students:
        ids = list(map(id_key, student.ids))
        for tier, keys in zip(tiers, ([id.lstrip("0") for id in ids], ids, ids[:1]), strict=True):
            tier |= {key: student if tier.get(key, student) is student else None for key in keys}
    return tiers[0] | tiers[1] | tiers[2]


def _work(student: Student, problem: str) -> Iterator[object]:
    """What is equal for teammates who have the same work, and for nobody else."""
    for file in (each for attempt in student.attempts for each in attempt.files):
        if file.problem == problem:
            yield problem, file.sha256, student.team or file.path
