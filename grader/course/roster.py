"""Who is in the class."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from grader.course.columns import PARTICIPANT, Columns, Role, System, find_columns, header_score
from grader.course.names import id_key, name_key, name_keys
from grader.course.tables import MAX_MIB, Row, Table, parse_table
from grader.errors import InputError
from grader.files import read_bytes

_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_CANVAS_TEST_STUDENT = ("studenttest", "teststudent")


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    email: str = ""
    aliases: tuple[str, ...] = ()  # the other ids: login, student number, e-mail
    group: str = ""
    row: int | None = None  # in the table that it was read from
    # From a Moodle worksheet.
    submitted_at: str = ""
    draft: bool = False


@dataclass(frozen=True)
class Roster:
    people: tuple[Person, ...]
    system: System = System.PLAIN

    def with_main_id(self, id: str) -> list[Person]:
        return self._by_main_id.get(id_key(id), [])

    def with_id(self, id: str) -> list[Person]:
        """By any id, and failing that without the leading zeros that Excel drops."""
        key = id_key(id)
        return (
            self.with_main_id(id)
            or self._by_alias.get(key)
            or self._by_loose_id.get(key.lstrip("0"), [])
        )

    def with_name(self, name: str) -> list[Person]:
        return self._by_name.get(name_key(name), [])

    def in_group(self, name: str) -> list[Person]:
        return self._by_group.get(name_key(name), [])

    def namesakes(self) -> list[list[Person]]:
        shared = {
            tuple(person.id for person in people): people
            for people in self._by_name.values()
            if len(people) > 1
        }
        return [shared[ids] for ids in sorted(shared)]

    def joined(self, other: "Roster") -> "Roster":
        """These people with the ids and groups that `other` knows, then those whom it alone has."""
        people = {person.id: person for person in self.people}
        for extra in other.people:
            same = {one.id for id in (extra.id, *extra.aliases) for one in self.with_id(id)}
            if not same and len(other.with_name(extra.name)) == 1:
                same = {one.id for one in self.with_name(extra.name)}
            if len(same) == 1:
                known = people[same.pop()]
                people[known.id] = replace(
                    known,
                    name=known.name or extra.name,
                    aliases=(*known.aliases, extra.id, *extra.aliases),
                    group=known.group or extra.group,
                )
            else:
                people.setdefault(extra.id, replace(extra, row=None))
        return Roster(tuple(people.values()), self.system)

    @cached_property
    def id_lengths(self) -> set[int]:
        return {len(key) for key in (*self._by_main_id, *self._by_alias)}

    @cached_property
    def _by_main_id(self) -> dict[str, list[Person]]:
        return self._index(lambda person: [id_key(person.id)])

    @cached_property
    def _by_alias(self) -> dict[str, list[Person]]:
        return self._index(lambda person: map(id_key, person.aliases))

    @cached_property
    def _by_loose_id(self) -> dict[str, list[Person]]:
        return self._index(
            lambda person: (
                id_key(id).partition("@")[0].lstrip("0") for id in (person.id, *person.aliases)
            )
        )

    @cached_property
    def _by_name(self) -> dict[str, list[Person]]:
        return self._index(lambda person: name_keys(person.name))

    @cached_property
    def _by_group(self) -> dict[str, list[Person]]:
        return self._index(lambda person: [name_key(person.group)])

    def _index(self, keys: Callable[[Person], Iterable[str]]) -> dict[str, list[Person]]:
        index = defaultdict(list)
        for person in self.people:
            for key in set(keys(person)) - {""}:
                index[key].append(person)
        return dict(index)


def read_roster(path: Path) -> Roster:
    return parse_roster(str(path), read_bytes(path, MAX_MIB))


def parse_roster(name: str, data: bytes) -> Roster:
    table = parse_table(name, data, header_score)
    return roster_of(table, find_columns(table))


def roster_of(table: Table, columns: Columns) -> Roster:
    people: dict[str, Person] = {}
    for at in range(len(table.rows)):
        person = _person(table, at, columns)
        if person is None:
            continue
        first = people.setdefault(id_key(person.id), person)
        if name_key(first.name) != name_key(person.name):
            raise table.error(at, f"{person.id} is the id of both {first.name} and {person.name}")
    if not people:
        raise InputError(f"{table.name}: lists no students")
    return Roster(tuple(people.values()), columns.system)


def _person(table: Table, at: int, columns: Columns) -> Person | None:
    row = table.rows[at]

    def cell(column: int | None) -> str:
        return "" if column is None else " ".join(row[column].split())

    ids = _ids(row, columns)
    name = cell(columns.roles.get(Role.NAME))
    name = _full_name(cell(columns.roles.get(Role.FIRST)), cell(columns.roles.get(Role.LAST)), name)
    if columns.system is System.CANVAS and name_key(name) in _CANVAS_TEST_STUDENT:
        return None
    if not ids or _is_remark(row, ids, columns):
        return None
    identity = "".join(row[column] for column in (*columns.keys, *columns.roles.values()))
    if table.form and table.form.delimiter in identity.partition("\n")[2]:
        raise table.error(at, "runs on into the next row; is a quote left open?")
    if _ROUNDED.fullmatch(ids[0]):
        raise table.error(at, f"Excel has rounded an id to {ids[0]}; export the file again")
    return Person(
        id=ids[0],
        name=name,
        email=cell(columns.roles.get(Role.EMAIL)),
        aliases=tuple(ids[1:]),
        group=cell(columns.roles.get(Role.GROUP)),
        row=at,
        submitted_at=cell(columns.submitted_at).strip("-"),
        draft=cell(columns.status).casefold().startswith(("draft", "entwurf")),
    )


def _ids(row: Row, columns: Columns) -> list[str]:
    ids = [_bare(row[at]) for at in columns.keys]
    if columns.system is System.MOODLE:
        participant = PARTICIPANT.fullmatch(ids[0])
        ids[0] = participant[1] if participant else ""
    if columns.system in (System.CANVAS, System.MOODLE, System.BLACKBOARD) and not ids[0]:
        return []
    return [id for id in ids if name_key(id)]


def _bare(cell: str) -> str:
    """Without what a course system or a spreadsheet puts around an id."""
    text = cell.strip().lstrip("#'")
    wrapped = re.fullmatch(r'="(.*)"|(\d+)[.,]0+', text)
    return (wrapped[1] or wrapped[2] or "") if wrapped else text


def _is_remark(row: Row, ids: list[str], columns: Columns) -> bool:
    """A line such as "Total" or "Exported on ..." below the students."""
    if name_key(ids[0]) in ("total", "totals", "average", "mean", "sum", "合计", "总计", "平均"):
        return True
    alone = sum(bool(cell.strip()) for cell in row) == 1
    return alone and len({*columns.keys, *columns.roles.values()}) > 1 and " " in ids[0]


def _full_name(first: str, last: str, whole: str) -> str:
    if whole and first in whole and last in whole:
        return whole
    if whole and bool(first) != bool(last):  # "Name" heads the other half
        first, last = first or whole, last or whole
    chinese = all("\u3400" <= char <= "\u9fff" for char in first + last)
    return last + first if chinese else f"{first} {last}".strip()
