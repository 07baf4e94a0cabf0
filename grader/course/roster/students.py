"""Who is in the class."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from grader.course.roster.columns import (
    PARTICIPANT,
    Columns,
    Field,
    System,
    find_columns,
    header_score,
)
from grader.course.roster.names import id_key, name_key, name_keys, name_parts, words
from grader.course.roster.tables import MAX_MIB, Row, Table, parse_table
from grader.errors import InputError
from grader.files import read_bytes
from grader.locale import msg

_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_CANVAS_TEST_STUDENT = ("studenttest", "teststudent")
_SUMMARY_ROWS = (
    *("total", "totals", "average", "mean", "sum", "pointspossible"),
    *("合计", "总计", "平均"),
)
_NO_TEAM = re.compile(
    r"0|none|na|no|tb[ad]|solo|individual|unassigned|no(team|group)|notinagroup|default(group)?"
    r"|standardgruppe|无|个人|未分组|(默认|缺省)小?组"
)
_DRAFT = re.compile(r"draft|entwurf|brouillon|borrador|bozza|rascunho|черновик|草稿|下書き", re.I)


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    email: str = ""
    aliases: tuple[str, ...] = ()  # the other ids: login, student number, e-mail
    group: str = ""
    row: int | None = None  # in the table that it was read from
    has_id: bool = True  # if not, the name stands in for it
    # From a Moodle worksheet.
    submitted_at: str = ""
    status: str = ""

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.aliases)

    @property
    def has_draft(self) -> bool:
        return bool(_DRAFT.match(self.status))


@dataclass(frozen=True)
class Roster:
    people: tuple[Person, ...]
    system: System = System.PLAIN
    warnings: tuple[str, ...] = ()  # about rows that have no id, or are not read

    def with_main_id(self, id: str) -> list[Person]:
        return self._by_main_id.get(id_key(id), [])

    def with_id(self, id: str) -> list[Person]:
        """Everyone who has it as any of their ids, or else has it but for leading zeros."""
        key = id_key(id)
        return self._by_any_id.get(key) or self._by_loose_id.get(key.lstrip("0"), [])

    def with_address(self, address: str) -> list[Person]:
        """Like `with_id`, but a roster of logins also knows `login@school.example`."""
        return self.with_id(address) or self._by_any_id.get(id_key(address).partition("@")[0], [])

    def identify(self, ids: Sequence[str], name: str) -> list[Person]:
        """Who a person from another list may be. One list's ids can be another's by chance."""
        by_id = list(dict.fromkeys(person for id in ids for person in self.with_id(id)))
        if name in ids:  # there is no name to compare
            return by_id
        if by_name := self.with_name(name):
            return [person for person in by_id if person in by_name]
        # Canvas and Moodle have their own numbers, so a match on one needs a similar name too.
        plain = self.system is not System.CANVAS and self.system is not System.MOODLE
        numbered = [] if plain else [one for id in ids for one in self.with_main_id(id)]
        return [one for one in by_id if one not in numbered or not names_differ(name, one.name)]

    def best_named(self, text: str) -> list[Person]:
        """Whose name, part of a name or login is in a text such as `70003 Bob Jones final`."""
        parts = (part for part in name_parts(text) | set(words(text)) if len(part) > 1)
        hits = Counter(person for part in parts for person in self._by_word.get(part, ()))
        most = max(hits.values(), default=0)
        return sorted((one for one in hits if hits[one] == most), key=lambda one: one.id)

    def with_name(self, name: str) -> list[Person]:
        return self._by_name.get(name_key(name), [])

    def in_group(self, name: str) -> list[Person]:
        return self._by_group.get(name_key(name), [])

    def sharing_a_name(self) -> list[list[Person]]:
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
            same = self.identify(extra.ids, extra.name)
            if not same and len(other.with_name(extra.name)) == 1:
                same = self.with_name(extra.name)
            if len(same) == 1:
                known = people[same[0].id]
                people[known.id] = replace(
                    known,
                    name=known.name or extra.name,
                    aliases=(*known.aliases, *(extra.ids if extra.has_id else ())),
                    group=known.group or extra.group,
                    submitted_at=known.submitted_at or extra.submitted_at,
                    status=known.status or extra.status,
                )
            elif extra.id in people:
                id = f"{extra.id} ({extra.name})"
                people[id] = replace(extra, id=id, aliases=extra.ids, row=None)
            else:
                people[extra.id] = replace(extra, row=None)
        return Roster(tuple(people.values()), self.system, (*self.warnings, *other.warnings))

    @cached_property
    def id_lengths(self) -> set[int]:
        return set(map(len, self._by_any_id))

    @cached_property
    def _by_main_id(self) -> dict[str, list[Person]]:
        return self._index(lambda person: [id_key(person.id)])

    @cached_property
    def _by_any_id(self) -> dict[str, list[Person]]:
        return self._index(lambda person: map(id_key, person.ids if person.has_id else ()))

    @cached_property
    def _by_word(self) -> dict[str, list[Person]]:
        def own_words(person: Person) -> list[str]:
            logins = (id_key(id).partition("@")[0] for id in person.ids)
            return [*words(person.name), *(login for login in logins if not login.isdigit())]

        return self._index(own_words)

    @cached_property
    def _by_loose_id(self) -> dict[str, list[Person]]:
        return self._index(
            lambda person: (id_key(id).partition("@")[0].lstrip("0") for id in person.ids)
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


def team_name(text: str) -> str:
    """Empty for the ways in which people write that there is no team."""
    return "" if _NO_TEAM.fullmatch(name_key(text)) or not name_key(text) else text


def names_differ(first: str, second: str) -> bool:
    """Whether both are given, and neither holds a word of the other."""
    if not (name_key(first) and name_key(second)):
        return False
    pairs = ((first, second), (second, first))
    return not any(word in name_key(other) for one, other in pairs for word in words(one))


def roster_of(table: Table, columns: Columns) -> Roster:
    people: dict[str, Person] = {}
    warnings = []
    for at, row in enumerate(table.rows):
        person = _person(table, at, columns)
        if _is_nobody(person, columns):
            continue
        if _is_remark(person, row, columns):
            text = " ".join(" ".join(row).split())[:80]
            warnings.append(table.at_row(at, msg("'{text}' is not read as a student", text=text)))
            continue
        if not person.has_id:
            warning = msg("{name} has no id; please add one", name=person.name)
            warnings.append(table.at_row(at, warning))
            if id_key(person.id) in people:
                person = replace(person, id=f"{person.id} ({table.lines[at]})")
        first = people.setdefault(id_key(person.id), person)
        if name_key(first.name) != name_key(person.name):
            names = {"first": first.name, "second": person.name}
            clash = msg("{id} is the id of both {first} and {second}", id=person.id, **names)
            raise table.error(at, clash)
    if not people:
        raise InputError(msg("{file}: lists no students", file=table.name))
    return Roster(tuple(people.values()), columns.system, tuple(warnings))


def _person(table: Table, at: int, columns: Columns) -> Person:
    row = table.rows[at]

    def cell(column: int | None) -> str:
        return "" if column is None else " ".join(row[column].split())

    ids = _ids(row, columns)
    first, last, whole, email, group = (
        cell(columns.fields.get(each))
        for each in (Field.FIRST, Field.LAST, Field.NAME, Field.EMAIL, Field.GROUP)
    )
    name = _full_name(first, last, whole)
    if columns.system is System.GITHUB and not name and ids and " " in ids[0]:
        name = ids[0]  # a student who has linked no account has only the teacher's identifier
    identity = "".join(row[column] for column in (*columns.keys, *columns.fields.values()))
    if table.form and table.form.delimiter in identity.partition("\n")[2]:
        raise table.error(at, msg("runs on into the next row; is a quote left open?"))
    if ids and _ROUNDED.fullmatch(ids[0]):
        rounded = msg("Excel has rounded an id to {id}; export the file again", id=ids[0])
        raise table.error(at, rounded)
    return Person(
        id=ids[0] if ids else name,
        name=name,
        email=email,
        aliases=tuple(ids[1:]),
        group=team_name(group),
        row=at,
        has_id=bool(ids),
        submitted_at=cell(columns.submitted_at).strip("-"),
        status=cell(columns.status),
    )


def _ids(row: Row, columns: Columns) -> list[str]:
    ids = [_bare(row[at]) for at in columns.keys]
    if columns.system is System.MOODLE:
        participant = PARTICIPANT.fullmatch(ids[0])
        ids[0] = participant[1] if participant else ""
    if columns.system in (System.CANVAS, System.MOODLE) and not ids[0]:
        ids = [id for id in ids if not id.isdigit()]  # it would pass for the system's own number
    return [id for id in ids if name_key(id) not in ("", "na", "none", "null", "tbd")]


def _bare(cell: str) -> str:
    """Without what a course system or a spreadsheet puts around an id."""
    text = unicodedata.normalize("NFKC", cell).strip().lstrip("#'")
    if re.fullmatch(r"[1-9]\d{0,2}([ .,']\d{3})+", text):  # formatted with thousands separators
        return re.sub(r"\D", "", text)
    wrapped = re.fullmatch(r'="(.*)"|(\d+)[.,]0+', text)
    return (wrapped[1] or wrapped[2] or "") if wrapped else text


def _is_nobody(person: Person, columns: Columns) -> bool:
    """A row that is expected not to be a student, such as "Total" or Canvas's test account."""
    id, name = name_key(person.id), name_key(person.name)
    if not name.strip("0123456789"):
        return id in _SUMMARY_ROWS or (not id and columns.system is System.CANVAS)
    if name in _SUMMARY_ROWS:
        return not person.has_id or columns.system is System.BLACKBOARD
    return columns.system is System.CANVAS and name in _CANVAS_TEST_STUDENT


def _is_remark(person: Person, row: Row, columns: Columns) -> bool:
    """A line such as "Exported on 4 March", or one with neither an id nor a name."""
    if not name_key(person.id):
        return True
    if columns.system is System.GITHUB or len({*columns.keys, *columns.fields.values()}) < 2:
        return False
    alone = sum(bool(cell.strip()) for cell in row) == 1
    is_prose = bool(re.search(r"[\d:：]", person.id)) or len(person.id.split()) > 4
    return alone and is_prose and (" " in person.id or not person.has_id)


def _full_name(first: str, last: str, whole: str) -> str:
    if whole and first in whole and last in whole:
        return whole
    if whole and bool(first) != bool(last):  # "Name" heads the other half
        first, last = first or whole, last or whole
    chinese = all("\u3400" <= char <= "\u9fff" for char in first + last)
    return last + first if chinese else f"{first} {last}".strip()
