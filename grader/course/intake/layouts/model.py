"""What every layout makes of a download: uploads, each with its senders and its files."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from grader.archives import is_archive
from grader.course.intake.unpack import Entry, Kind, Parts
from grader.course.roster.columns import System


@dataclass(frozen=True)
class Sender:
    id: str
    name: str = ""
    email: str = ""


@dataclass(frozen=True, slots=True)
class File:
    entry: Entry
    parts: Parts  # as the student named them, without what the course system adds


@dataclass(kw_only=True, eq=False)
class Upload:
    """What one sender or team handed in at one time."""

    system: System
    path: str
    senders: tuple[Sender, ...]  # several for a team
    files: list[File]
    time: datetime | None = None
    stated_time: str = ""  # as the course system wrote it, where `time` is read from words
    version: int = 0  # orders uploads that have no time
    flagged_late: bool | None = None
    return_name: str = ""
    issue: str = ""  # why it is not clear whose it is
    missing: list[str] = field(default_factory=list)  # what it should hold, and does not
    records: list[Entry] = field(default_factory=list)  # the course system's own files
    loose: bool = False  # a file beside the students' folders, which may be nobody's work


@dataclass(frozen=True)
class Item:
    """A file, folder or archive, with all that lies in it."""

    parts: Parts
    entries: list[Entry]

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_container(self) -> bool:
        first = self.entries[0]
        return len(self.entries[-1].parts) > len(self.parts) or first.kind is Kind.FOLDER

    @property
    def is_folder(self) -> bool:
        return self.is_container and not is_archive(self.name)

    @property
    def is_litter(self) -> bool:
        return not self.is_container and self.entries[0].kind is Kind.LITTER

    def children(self) -> list["Item"]:
        return items_in(self.parts, self.entries)

    def files(self, own_name: str | None = None) -> list[File]:
        """Its entries, named from below it, or from `own_name` in place of its own."""
        head = () if own_name is None else (own_name,)
        depth = len(self.parts)
        return [
            File(entry, (*head, *entry.parts[depth:]) or (self.name,))
            for entry in self.entries
            if entry.kind is not Kind.FOLDER
        ]


def items_in(parts: Parts, entries: Iterable[Entry]) -> list[Item]:
    by_name = defaultdict(list)
    for entry in entries:
        if len(entry.parts) > len(parts):
            by_name[entry.parts[len(parts)]].append(entry)
    return [
        Item((*parts, name), sorted(by_name[name], key=lambda entry: entry.parts))
        for name in sorted(by_name)
    ]


def shared_start(names: list[str]) -> str:
    return os.path.commonprefix(names)  # noqa: RUF071 - these are names, not paths


@dataclass(frozen=True)
class Level:
    """The things that lie side by side in one folder."""

    name: str  # of the folder
    items: list[Item]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)


# What a layout reads in a level: for each item that it knows, by name, the upload that it is part
# of, or None for a file of the course system's own.
Reading = dict[str, Upload | None]
