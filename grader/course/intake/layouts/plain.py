"""A folder or an archive for each student, named in any way, such as `number-name`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from pathlib import PurePath

from grader.archives import is_archive, without_archive_suffix
from grader.course.intake.layouts.model import Item, Level, Reading, Sender, Upload
from grader.course.roster.columns import System
from grader.course.roster.names import name_key
from grader.course.roster.students import Person, Roster
from grader.locale import msg

_NUMBER = re.compile(r"[0-9]{5,}")
_ID_LIKE = re.compile(r"[A-Za-z]*[0-9]{5,}[A-Za-z]?")
_LOGIN = re.compile(r"[A-Za-z]+[0-9]+")
_VERSION = re.compile(r"(?:\((\d\d?)\)|[-_ ]v(\d\d?))$", re.IGNORECASE)
_FILLER = re.compile(r".*\d.*|lab|hw|homework|final|new|copy|.*(作业|实验|班|组|副本|版)", re.I)
_COURSEWORK = re.compile(
    r"(lab|hw|homework|assignment|project|pset|week|class|section|.*(作业|实验|班))[-_ ]?\d*", re.I
)
_ADDRESS = re.compile(r"[A-Za-z0-9][\w.+'-]*@(?:[A-Za-z0-9-]+\.)+[A-Za-z]+", re.ASCII)
_TEAM_JOINER = re.compile(r"[+&,、和]|(?<![a-z])and(?![a-z])", re.IGNORECASE)
_CHINESE = re.compile("[\u3400-\u9fff·]+")


def label_of(item: Item) -> str:
    if item.is_folder or is_archive(item.name):
        return without_archive_suffix(item.name)
    return PurePath(item.name).stem


def numbers_in(item: Item) -> list[str]:
    return _NUMBER.findall(unicodedata.normalize("NFKC", label_of(item)))


def by_address(level: Level, roster: Roster | None) -> Reading:
    """Names such as `al1@school.example_1_31_exist.py`."""
    return {item.name: upload for item in level if (upload := _address_upload(item, roster))}


def _address_upload(item: Item, roster: Roster | None) -> Upload | None:
    label = label_of(item)
    found = _ADDRESS.search(label)
    if found is None or found[0] == label:  # an address alone is an id like any other
        return None
    # An address may hold underscores and hyphens, and so may a prefix such as `lab_3_`.
    tails = [found[0][start.end() :] for start in re.finditer(r"^|[_-](?=.*@)", found[0])]
    known = (tail for tail in tails if roster and roster.with_address(tail))
    own_name = re.sub(r"^(_\d+)*[-_ ]+", "", item.name[found.end() :])
    return Upload(
        system=System.PLAIN,
        path=item.path,
        senders=(Sender(next(known, found[0]).lower()),),
        files=item.files(item.name if own_name.startswith(".") else own_name),
    )


def plain_uploads(
    items: list[Item], roster: Roster | None, exercises: Collection[str]
) -> list[Upload]:
    """`exercises` holds the `name_key` of each word that names an exercise rather than a person."""
    seen = Counter(number for item in items for number in set(numbers_in(item)))
    common = _common_numbers(items, seen, exercises)
    return [
        _address_upload(item, roster) or _upload(item, roster, exercises, seen, common)
        for item in items
    ]


def _upload(
    item: Item,
    roster: Roster | None,
    exercises: Collection[str],
    seen: Counter[str],
    common: set[str],
) -> Upload:
    label = label_of(item)
    plain = unicodedata.normalize("NFKC", label)
    own = [number for number in numbers_in(item) if number not in common]
    ids = _listed_numbers(plain, roster) if roster else []
    if not ids and roster and not roster.with_name(label):
        ids = _listed_logins(plain, roster)
    if not ids and not _LOGIN.fullmatch(label):
        # A class's number or a date is shorter than the student's own, or else shared.
        ids = sorted(own, key=lambda number: (-len(number), seen[number]))[:1]
    if roster and roster.with_id(label):
        ids = [id for id in ids if id == plain]
    senders = tuple(Sender(id, _name(plain, id, exercises)) for id in ids)
    team = _team(plain, ids, own, roster)
    version = _VERSION.search(plain) if ids and item.is_container else None
    return Upload(
        system=System.PLAIN,
        path=item.path,
        senders=tuple(map(Sender, team)) or senders or (Sender(label, label),),
        # The name may also say which exercise this is.
        files=item.files(item.name if ids or team else None),
        version=int(version[1] or version[2]) if version else 0,
        issue=msg("has the numbers of several students") if len(ids) > 1 and not team else "",
        loose=not (ids or team or item.is_container),
    )


def _team(label: str, ids: list[str], numbers: list[str], roster: Roster | None) -> list[str]:
    """The ids in `223456+887654`, or in any name with the ids of one team of the roster."""
    pieces = [piece.strip(" _-") for piece in _TEAM_JOINER.split(label)]
    if roster and not ids and len(pieces) > 1 and all(map(roster.with_id, pieces)):
        ids = pieces
    groups = [name_key(one.group) for id in ids for one in roster.with_id(id)] if roster else []
    if len(set(groups) - {""}) > 1:
        return []
    if len(ids) > 1 and all(groups):
        return ids
    # A number as long as a member's is a teammate's, even if mistyped and not on the roster.
    alike = (n for n in numbers if len(n) in map(len, ids) and not any(n in id for id in ids))
    members = list(dict.fromkeys([*ids, *alike]))
    apart = all(sum(id in piece for id in members) < 2 for piece in pieces)
    return members if len(members) > 1 and apart else []


def _listed_logins(label: str, roster: Roster) -> list[str]:
    """The `al1` of `al1_exist.py`. A login without a digit could as well be part of a name."""
    tokens = (token for token in re.split(r"[\W_]+", label) if _LOGIN.fullmatch(token))
    return [token for token in dict.fromkeys(tokens) if roster.with_id(token)]


def _common_numbers(items: list[Item], seen: Counter[str], exercises: Collection[str]) -> set[str]:
    """A course's code or a date: a number that most of the class has, beside their own."""
    common = set()
    for number in (each for each, count in seen.items() if 2 * count > len(items)):
        holders = [item for item in items if number in numbers_in(item)]
        labels = [unicodedata.normalize("NFKC", label_of(item)) for item in holders]
        others = [frozenset(numbers_in(item)) - {number} for item in holders]
        names = [name_key(_name(label, number, exercises)) for label in labels]
        people = {name or other for name, other in zip(names, others, strict=True) if name or other}
        # Two names on one number and no other may be a typing mistake, which needs a person.
        if len(people) >= (2 if all(others) else 3):
            common.add(number)
    return common


def is_coursework(name: str) -> bool:
    """Whether this names a piece of work or a class, such as `lab3`, rather than a person."""
    return bool(_COURSEWORK.fullmatch(name))


def _listed_numbers(label: str, roster: Roster) -> list[str]:
    """The roster's numbers in a name, with any separator around them or none."""
    found: dict[Person, str] = {}
    for token in _ID_LIKE.findall(label):
        digits = _NUMBER.findall(token)[0]
        head, _, tail = token.partition(digits)
        for id in (digits, head + digits, digits + tail, token):
            for person in roster.with_id(id):
                found.setdefault(person, id)
    for digits in () if found else _NUMBER.findall(label):
        for length in roster.id_lengths:
            for start in range(len(digits) - length + 1) if length >= 5 else ():
                id = digits[start : start + length]
                # Part of a longer number proves little, so the name must agree.
                for person in roster.with_id(id):
                    if name_key(person.name) in name_key(label):
                        found.setdefault(person, id)
    return list(dict.fromkeys(found.values()))


def _name(label: str, number: str, exercises: Collection[str]) -> str:
    before, _, after = _VERSION.sub("", label).partition(number)
    for side in (after.lstrip("0123456789"), before.rstrip("0123456789")):
        pieces = re.split(r"[_+—–]|\s-|-\s" if " " in side.strip(" -") else r"[-_+—–]", side)
        words = [word.strip("-.,()[]") for piece in pieces for word in piece.split()]
        words = [
            w for w in words if w and not _FILLER.fullmatch(w) and name_key(w) not in exercises
        ]
        if chinese := [word for word in words if _CHINESE.fullmatch(word)]:
            return "".join(chinese) if len(chinese[0]) == 1 else chinese[0]
        if words:
            return " ".join(words)
    return ""
