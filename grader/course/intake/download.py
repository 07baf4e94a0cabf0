"""Recognizing how a download is laid out, and sorting its files into uploads."""

from collections.abc import Collection
from dataclasses import dataclass, field

from grader.archives import is_archive
from grader.course.intake.layouts.blackboard import blackboard
from grader.course.intake.layouts.gradescope import gradescope
from grader.course.intake.layouts.model import Item, Level, Reading, Upload, items_in
from grader.course.intake.layouts.plain import (
    by_address,
    is_coursework,
    label_of,
    numbers_in,
    plain_uploads,
)
from grader.course.intake.layouts.systems import brightspace, canvas, github, moodle
from grader.course.intake.unpack import Entry, Kind
from grader.course.roster.names import name_key
from grader.course.roster.students import Roster
from grader.languages import Languages

# Canvas's pattern of names is the loosest, so it comes after those whose names it also fits.
_LAYOUTS = (gradescope, moodle, brightspace, blackboard, by_address, canvas, github)
# These may fit a few names by chance, so they must fit at least half of the work.
_LOOSE_LAYOUTS = (by_address, canvas, github)
_PROJECT_FOLDERS = ("src", "source", "code")


@dataclass
class Download:
    roster: Roster | None
    languages: Languages
    exercises: Collection[str]  # the `name_key` of each id
    uploads: list[Upload] = field(default_factory=list)
    records: list[Entry] = field(default_factory=list)  # the course system's own files
    leftovers: list[Entry] = field(default_factory=list)  # in no upload
    wrappers: list[str] = field(default_factory=list)

    def sort(self, name: str, entries: list[Entry]) -> None:
        self._sort(Level(name, items_in((), entries)))

    def _sort(self, level: Level) -> None:
        reading = self._recognize(level)
        self.uploads += {id(each): each for each in reading.values() if each}.values()
        work = sum(map(self._may_be_work, level))
        unread = [item for item in level if item.is_container and item.name not in reading]
        sections = {item.name for item in unread if self._holds_students(item, alone=work == 1)}
        if sections:
            sections |= {item.name for item in unread if self._is_small_section(item)}
        unknown = []
        for item in level:
            if item.name in reading:
                self.records += [] if reading[item.name] else item.entries
            elif item.name in sections:
                self.wrappers.append(item.path)
                self._sort(Level(label_of(item), item.children()))
            # In a course system's download, a folder added by hand counts if the roster has its id.
            elif item.is_litter or (reading and not self._is_listed(item)):
                self.leftovers += item.entries
            else:
                unknown.append(item)
        self.uploads += plain_uploads(unknown, self.roster, self.exercises)

    def _recognize(self, level: Level) -> Reading:
        work = [item for item in level if self._may_be_work(item) or numbers_in(item)]
        level = Level(level.name, [item for item in level if not item.is_litter])
        for layout in _LAYOUTS:
            reading = layout(level, self.roster)
            strangers = sum(item.name not in reading for item in work)
            if reading and (len(reading) >= strangers or layout not in _LOOSE_LAYOUTS):
                return reading
        return {}

    def _may_be_work(self, item: Item) -> bool:
        if item.is_container or is_archive(item.name):
            return True
        return not item.is_litter and self.languages.find(item.name) is not None

    def _holds_students(self, item: Item, *, alone: bool) -> bool:
        """Whether this is a wrapper or a section, rather than one student's folder."""
        inside = [child for child in item.children() if not child.is_litter]
        work = [child for child in inside if self._may_be_work(child)]
        if not alone and self._is_listed(item):
            return False
        if work and all(map(self._is_classmate, work)) and not self._names_a_student(item):
            return True
        if not alone and len(inside) < 2:
            return False
        reading = self._recognize(Level(label_of(item), inside))
        senders = {each.senders for each in reading.values() if each}
        own = numbers_in(item)
        named = [c for c in work if set(numbers_in(c)) - set(own) and not label_of(c).isdigit()]
        numbered = {max(numbers_in(child), key=len) for child in named} - set(own)
        if alone:
            return bool(senders or len(numbered) > 1) or self._is_wrapper(item, work)
        whole = len(work) <= len(reading)
        classmates = 2 * len(named) > len(work) and not any(map(self._is_dated_copy, named))
        return (len(senders) > 1 and whole) or (len(numbered) > 1 and classmates)

    def _is_small_section(self, item: Item) -> bool:
        """Beside other sections, a folder with one student in it is a section too."""
        work = [child for child in item.children() if self._may_be_work(child)]
        return len(work) == 1 and bool(numbers_in(work[0])) and not self._names_a_student(item)

    def _names_a_student(self, item: Item) -> bool:
        by_name = self.roster and self.roster.with_name(label_of(item))
        return bool(numbers_in(item) or by_name) or self._is_listed(item)

    def _is_classmate(self, item: Item) -> bool:
        """`1.py` or `2/` is an answer, even where the roster counts its students from 1."""
        is_distinctive = numbers_in(item) or (item.is_container and not label_of(item).isdigit())
        return bool(is_distinctive) and self._is_listed(item)

    def _is_listed(self, item: Item) -> bool:
        ids = (label_of(item), *numbers_in(item))
        return self.roster is not None and any(map(self.roster.with_id, ids))

    def _is_dated_copy(self, item: Item) -> bool:
        rest = label_of(item)
        for number in numbers_in(item):
            rest = rest.replace(number, "")
        return name_key(rest) in (*self.exercises, *_PROJECT_FOLDERS, "backup", "old", "main")

    def _is_wrapper(self, item: Item, work: list[Item]) -> bool:
        """For the only folder of its level, which may also be a class of one."""
        if self._is_listed(item):
            return False
        own = [
            child
            for child in work
            if name_key(label_of(child)) in (*self.exercises, *_PROJECT_FOLDERS)
            or (len(work) == 1 and self._is_one_answer(child))
            or not (child.is_container or numbers_in(child) or _is_broken(child))
        ]
        if numbers_in(item) and len(work) < 2 and not any(map(numbers_in, work)):
            return False
        return len(own) < len(work) - len(own)

    def _is_one_answer(self, item: Item) -> bool:
        """The `hw1` of `ada/hw1/exist.py`."""
        inside = [child for child in item.children() if self._may_be_work(child)]
        named = (name_key(label_of(child)) in (*self.exercises, "main") for child in inside)
        return is_coursework(label_of(item)) and all(named)


def _is_broken(item: Item) -> bool:
    return item.entries[0].kind is Kind.BROKEN
