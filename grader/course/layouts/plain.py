"""A folder or an archive for each student, named in any way, such as `number-name`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from pathlib import PurePath

from grader.course.archives import is_archive, without_archive_suffix
from grader.course.columns import System
from grader.course.layouts.model import Item, Sender, Upload
from grader.course.names import name_key
from grader.course.roster import Person, Roster

_NUMBER = re.compile(r"[0-9]{5,}")
_ID_LIKE = re.compile(r"[A-Za-z]*[0-9]{5,}[A-Za-z]?")
_LOGIN = re.compile(r"[A-Za-z]+[0-9]+")
_VERSION = re.compile(r"(?:\((\d\d?)\)|[-_ ]v(\d\d?))$", re.IGNORECASE)
_FILLER = re.compile(r".*\d.*|lab|hw|homework|final|new|copy|.*(作业|实验|班|组|副本|版)", re.I)
_COURSEWORK = re.compile(
    r"(lab|hw|homework|assignment|project|pset|week|class|section|.*(作业|实验|班))[-_ ]?\d*", re.I
)
_CHINESE = re.compile("[\u3400-\u9fff·]+")


def label_of(item: Item) -> str:
    if item.is_folder or is_archive(item.name):
        return without_archive_suffix(item.name)
    return PurePath(item.name).stem


def numbers_in(item: Item) -> list[str]:
    return _NUMBER.findall(unicodedata.normalize("NFKC", label_of(item)))


def plain_uploads(
    items: list[Item], roster: Roster | None, exercises: Collection[str]
) -> list[Upload]:
    """`exercises` holds the `name_key` of each word that names an exercise rather than a person."""
    seen = Counter(number for item in items for number in set(numbers_in(item)))
    common = _common_numbers(items, seen, exercises)
    uploads = []
    for item in items:
        label = label_of(item)
        plain = unicodedata.normalize("NFKC", label)
        numbers = _listed_numbers(plain, roster) if roster else []
        if not numbers and not _LOGIN.fullmatch(label):
            # A class's number or a date is shorter than the student's own, or else shared.
            own = (number for number in numbers_in(item) if number not in common)
            numbers = sorted(own, key=lambda number: (-len(number), seen[number]))[:1]
        if roster and roster.with_id(label):
            numbers = [number for number in numbers if number == plain]
        version = _VERSION.search(plain) if numbers and item.is_container else None
        senders = tuple(Sender(number, _name(plain, number, exercises)) for number in numbers)
        uploads.append(
            Upload(
                system=System.PLAIN,
                path=item.path,
                senders=senders or (Sender(label, label),),
                # The name may also say which exercise this is.
                files=item.files(item.name if numbers else None),
                version=int(version[1] or version[2]) if version else 0,
                issue="has the numbers of several students" if len(senders) > 1 else "",
                loose=not numbers and not item.is_container,
            )
        )
    return uploads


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
    return list(found.values())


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
