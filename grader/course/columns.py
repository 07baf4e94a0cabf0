"""What the columns of a roster or a gradebook mean, and which course system exported it."""

import re
import unicodedata
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from grader.course.names import name_key
from grader.course.tables import Row, Table
from grader.errors import InputError


class System(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    BRIGHTSPACE = "Brightspace"
    GRADESCOPE = "Gradescope"
    GITHUB = "GitHub Classroom"
    PLAIN = "plain"


class Role(Enum):
    NUMBER = auto()
    ID = auto()
    LOGIN = auto()
    EMAIL = auto()
    NAME = auto()
    FIRST = auto()
    LAST = auto()
    GROUP = auto()


_HEADINGS = {
    Role.NUMBER: """student id, student number, student no, sid, id number, org defined id,
        sis user id, 学号, 學號, 学生学号, 学号/工号, 学工号, matrikelnummer,
        matriculation number""",
    Role.ID: "id, identifier, user id, uid, integration id",
    Role.LOGIN: """username, login, login id, sis login id, netid, github username, github,
        用户名, 账号, benutzername""",
    Role.EMAIL: "email, email address, mail, 邮箱, 电子邮件, 电子邮件地址, e-mail-adresse",
    Role.NAME: "name, full name, student, student name, 姓名, 学生姓名, 全名, vollständiger name",
    Role.FIRST: "first name, given name, forename, first, 名, 名字, vorname",
    Role.LAST: "last name, family name, surname, last, 姓, 姓氏, nachname",
    Role.GROUP: "group, group name, team, team name, 小组, 组名, gruppe",
}
_ROLES = {name_key(each): role for role, names in _HEADINGS.items() for each in names.split(",")}
_KEYS = (Role.NUMBER, Role.ID, Role.LOGIN, Role.EMAIL)
_COUNTERS = ("number", "no")  # the student's number, unless it only counts the rows

BLACKBOARD_COLUMN = re.compile(r"(.*?)\s*(?:\[([^\[\]]*)\])?\s*\|\s*\d+", re.DOTALL)
_BRACKETED = re.compile(r"[^()]+\(([^()]+)\)")
PARTICIPANT = re.compile(r"\D+(\d+)")
_LONGEST_HEADING = 400


@dataclass(frozen=True)
class Columns:
    system: System
    keys: tuple[int, ...]  # those that identify a student, the main one first
    roles: dict[Role, int] = field(default_factory=dict)
    # Of a Moodle worksheet.
    grade: int | None = None
    graded_at: int | None = None
    submitted_at: int | None = None
    status: int | None = None


def header_score(row: Row) -> int:
    marks = sum(bool(BLACKBOARD_COLUMN.fullmatch(cell)) for cell in _headings(row) if "[" in cell)
    known = sum(name_key(cell) in _ROLES for cell in _headings(row))
    return known + marks + 2 * (_moodle_dates(row) is not None)


def find_columns(table: Table) -> Columns:
    headings = [name_key(cell) for cell in table.header]
    roles: dict[Role, int] = {}
    for at, heading in enumerate(headings):
        if heading in _ROLES:
            roles.setdefault(_ROLES[heading], at)
    keys = [at for role in _KEYS for at, text in enumerate(headings) if _ROLES.get(text) is role]
    if moodle := _moodle(table, headings, roles, keys):
        return moodle
    system, main = _system(table, headings, roles)
    if not keys and not main:
        return _guess(table, headings, roles)
    return Columns(system, tuple(dict.fromkeys([*main, *keys])), roles)


def _headings(row: Row) -> list[str]:
    return [unicodedata.normalize("NFKC", cell[:_LONGEST_HEADING]).strip() for cell in row]


def _system(table: Table, headings: list[str], roles: dict[Role, int]) -> tuple[System, list[int]]:
    if {"id", "section"} <= set(headings) and {"student", "lastname"} & set(headings):
        return System.CANVAS, [headings.index("id")]
    if "endoflineindicator" in headings or "orgdefinedid" in headings:
        return System.BRIGHTSPACE, []
    if any(BLACKBOARD_COLUMN.fullmatch(cell) for cell in _headings(table.header)):
        # Where the headings are translated, the username is still the third column.
        return System.BLACKBOARD, [roles.get(Role.LOGIN, min(2, len(headings) - 1))]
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
    table: Table, headings: list[str], roles: dict[Role, int], keys: list[int]
) -> Columns | None:
    dates = _moodle_dates(table.header)
    main = headings.index("identifier") if "identifier" in headings else 0
    if dates is None or not any(PARTICIPANT.fullmatch(row[main].strip()) for row in table.rows):
        return None
    submitted_at, graded_at = dates
    word = name_key(_headings(table.header)[graded_at].partition("(")[2])
    # The grade, its maximum and whether it is locked come just before the dates.
    grade = headings.index(word) if word in headings else submitted_at - 3
    if not {Role.NAME, Role.LAST} & set(roles) and "identifier" not in headings:
        roles = roles | {Role.NAME: 1}
    return Columns(
        System.MOODLE,
        tuple(dict.fromkeys([main, *keys])),
        roles,
        grade=grade if grade > 0 else None,
        graded_at=graded_at,
        submitted_at=submitted_at if submitted_at >= 0 else None,
        status=headings.index("status") if "status" in headings else None,
    )


def _guess(table: Table, headings: list[str], roles: dict[Role, int]) -> Columns:
    """For a list with no heading that we know over its ids: the one column of student numbers."""

    def mostly(at: int, pattern: str) -> bool:
        fitting = sum(bool(re.fullmatch(pattern, row[at].strip())) for row in table.rows)
        return 2 * fitting >= max(len(table.rows), 1)

    columns = range(len(headings))
    numbers = [at for at in columns if mostly(at, r"[A-Za-z]{0,3}\d{5,}")]
    if len(numbers) == 1 and (not any(headings) or headings[numbers[0]] in _COUNTERS):
        texts = [at for at in columns if mostly(at, r"[^\d@]+")]
        if not roles and len(texts) == 1:
            roles = {Role.NAME: texts[0]}
        return Columns(System.PLAIN, (numbers[0],), roles)
    found = ", ".join(cell.strip() for cell in (table.header if any(headings) else table.rows[0]))
    raise InputError(
        f"{table.name}: has no column of ids (found: {found[:200]}); "
        "head one with id, student number, username, email or 学号"
    )
