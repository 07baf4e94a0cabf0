"""What the columns of a roster or a gradebook mean, and which course system exported it."""

import re
import unicodedata
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from grader.course.roster.names import name_key
from grader.course.roster.tables import Row, Table
from grader.errors import InputError
from grader.locale import msg


class System(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    BRIGHTSPACE = "Brightspace"
    GRADESCOPE = "Gradescope"
    GITHUB = "GitHub Classroom"
    PLAIN = "plain"


class Field(Enum):
    """What a column says about a student."""

    NUMBER = auto()
    ID = auto()
    LOGIN = auto()
    EMAIL = auto()
    NAME = auto()
    FIRST = auto()
    LAST = auto()
    GROUP = auto()


# Matched against `_heading_key`, so without spaces, punctuation, accents or letter case.
_HEADINGS = {
    Field.NUMBER: r"""(student|stud|matriculation|matric|matrikel|mtk|registration|reg|roll
        |candidate|enroll?ment|university|campus|school|id)(id|number|nummer|num|no|nr|code)
        (number|no)? | sid | orgdefinedid | sis(user)?id | matricul[ae] | n(umero|o)?d?etudiante?
        | (学生)?学号(工号)? | 學號 | 学工号 | 学籍号 | 学籍番号 | 학번""",
    Field.ID: "id | identifier | userid | uid | integrationid",
    Field.LOGIN: r"""username | login | (sis)?loginid | netid | github(username|login|handle)?
        | 用户名 | 账号 | benutzername""",
    Field.EMAIL: r"""(student|school|university|campus)?e?mail(address|adresse)?
        | (电子)?邮箱(地址)? | 电子邮件(地址)? | adressedecourriel | direcciondecorreo""",
    Field.NAME: "(full|student)?name | student | (学生)?姓名 | 全名 | vollstandigername",
    Field.FIRST: "first(name)? | givenname | forename | 名字? | vorname",
    Field.LAST: "last(name)? | familyname | surname | 姓氏? | nachname",
    Field.GROUP: "(project)?(group|team)(name|number|no|id)? | 小组 | 组名 | 组号 | 队名 | gruppe",
}
# Decomposed as `name_key` decomposes Korean.
_PATTERNS = {
    each: re.compile(unicodedata.normalize("NFKD", pattern), re.VERBOSE)
    for each, pattern in _HEADINGS.items()
}
_KEYS = (Field.NUMBER, Field.ID, Field.LOGIN, Field.EMAIL)
_COUNTERS = ("number", "no", "nr")  # the student's number, unless it only counts the rows

_STATUS = ("status", "statut", "estado", "stato", "状态", "狀態", "статус")

BLACKBOARD_COLUMN = re.compile(r"(.*?)\s*(?:\[([^\[\]]*)\])?\s*\|\s*\d+", re.DOTALL)
_BRACKETED = re.compile(r"[^()]+\(([^()]+)\)")
PARTICIPANT = re.compile(r"\D+(\d+)")
_LONGEST_HEADING = 400


@dataclass(frozen=True)
class Columns:
    system: System
    keys: tuple[int, ...]  # those that identify a student, the main one first
    fields: dict[Field, int] = field(default_factory=dict)
    # Of a Moodle worksheet.
    grade: int | None = None
    graded_at: int | None = None
    submitted_at: int | None = None
    status: int | None = None


def _heading_key(heading: str) -> str:
    """`Student # (required)` gives `studentnumber`."""
    plain = unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]).strip().lstrip("#")
    return name_key(re.sub(r"\(\D*\)$", "", plain).replace("#", " number"))


def _field_of(heading: str) -> Field | None:
    key = _heading_key(heading)
    return next((each for each, pattern in _PATTERNS.items() if pattern.fullmatch(key)), None)


def header_score(row: Row) -> int:
    marks = sum(bool(BLACKBOARD_COLUMN.fullmatch(cell)) for cell in _headings(row) if "[" in cell)
    known = sum(_field_of(cell) is not None for cell in row)
    return known + marks + 2 * (_moodle_dates(row) is not None)


def find_columns(table: Table) -> Columns:
    headings = [name_key(cell) for cell in table.header]
    meanings = [_field_of(cell) for cell in table.header]
    fields = {each: meanings.index(each) for each in meanings if each}
    keys = [at for key in _KEYS for at, each in enumerate(meanings) if each is key]
    if moodle := _moodle(table, headings, fields, keys):
        return moodle
    system, main = _system(table, headings, fields)
    if not keys and not main:
        return _guess(table, headings, fields)
    return Columns(system, tuple(dict.fromkeys([*main, *keys])), fields)


def _headings(row: Row) -> list[str]:
    return [unicodedata.normalize("NFKC", cell[:_LONGEST_HEADING]).strip() for cell in row]


def _system(
    table: Table, headings: list[str], fields: dict[Field, int]
) -> tuple[System, list[int]]:
    if {"id", "section"} <= set(headings) and {"student", "lastname"} & set(headings):
        return System.CANVAS, [headings.index("id")]
    if "endoflineindicator" in headings or "orgdefinedid" in headings:
        return System.BRIGHTSPACE, []
    if any(BLACKBOARD_COLUMN.fullmatch(cell) for cell in _headings(table.header)):
        # Where the headings are translated, the username is still the third column.
        return System.BLACKBOARD, [fields.get(Field.LOGIN, min(2, len(headings) - 1))]
    if {"identifier", "githubusername"} <= set(headings):
        return System.GITHUB, []
    return System.PLAIN, []


def _moodle_dates(header: Row) -> tuple[int, int] | None:
    """The columns "Last modified (submission)" and "Last modified (grade)", in any language."""
    cells = _headings(header)
    dated = [at for at, cell in enumerate(cells) if _BRACKETED.fullmatch(cell)]
    if not dated:
        return None
    stem = name_key(cells[dated[-1]].partition("(")[0])
    alike = [at for at in dated if name_key(cells[at].partition("(")[0]) == stem]
    english = [at for at in dated if name_key(cells[at]) == "lastmodifiedgrade"]
    if english:
        names = [name_key(cell) for cell in cells]
        sent = "lastmodifiedsubmission"
        return names.index(sent) if sent in names else -1, english[0]
    return (alike[0], alike[1]) if len(alike) == 2 and alike[0] > 4 else None


def _moodle(
    table: Table, headings: list[str], fields: dict[Field, int], keys: list[int]
) -> Columns | None:
    dates = _moodle_dates(table.header)
    main = headings.index("identifier") if "identifier" in headings else 0
    if dates is None or not any(PARTICIPANT.fullmatch(row[main].strip()) for row in table.rows):
        return None
    submitted_at, graded_at = dates
    word = name_key(_headings(table.header)[graded_at].partition("(")[2])
    # The grade, its maximum and whether it is locked come just before the dates.
    grade = headings.index(word) if word in headings else submitted_at - 3
    if not {Field.NAME, Field.LAST} & set(fields) and "identifier" not in headings:
        fields = fields | {Field.NAME: 1}
    return Columns(
        System.MOODLE,
        tuple(dict.fromkeys([main, *keys])),
        fields,
        grade=grade if grade > 0 else None,
        graded_at=graded_at,
        submitted_at=submitted_at if submitted_at >= 0 else None,
        status=next((at for at, heading in enumerate(headings) if heading in _STATUS), None),
    )


def _guess(table: Table, headings: list[str], fields: dict[Field, int]) -> Columns:
    """When no heading names an id, the only column that holds student numbers is taken."""

    def mostly(at: int, pattern: str) -> bool:
        fitting = sum(bool(re.fullmatch(pattern, row[at].strip())) for row in table.rows)
        return 2 * fitting >= max(len(table.rows), 1)

    columns = range(len(headings))
    numbers = [at for at in columns if mostly(at, r"[A-Za-z]{0,3}\d{5,}")]
    if len(numbers) == 1 and (not any(headings) or headings[numbers[0]] in _COUNTERS):
        texts = [at for at in columns if mostly(at, r"[^\d@]+")]
        if not fields and len(texts) == 1:
            fields = {Field.NAME: texts[0]}
        return Columns(System.PLAIN, (numbers[0],), fields)
    found = ", ".join(cell.strip() for cell in (table.header if any(headings) else table.rows[0]))
    raise InputError(
        msg(
            "{file}: has no column of ids (found: {found}); "
            "head one with id, student number, username, email or 学号",
            file=table.name,
            found=found[:200],
        )
    )
