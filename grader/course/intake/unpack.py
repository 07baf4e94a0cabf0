"""A folder or an archive as one flat list of files, with the archives inside it opened."""

import contextlib
import io
import os
import re
import tempfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import IO

from grader.archives import (
    Budget,
    Member,
    Unreadable,
    blocks,
    decode_names,
    is_archive,
    leads_out,
    members,
    path_parts,
)
from grader.clutter import is_clutter, is_litter
from grader.course.intake.spool import Reader, Spool
from grader.errors import InputError, suggest
from grader.files import MIB
from grader.languages import Languages
from grader.locale import msg
from grader.project import MAX_MIB as MAX_PROJECT_MIB
from grader.source import limit_mib

MAX_FILES, MAX_MIB = 200_000, 4096  # of the class
MAX_INNER_FILES, MAX_INNER_MIB = 20_000, 256  # of an archive in it, with those inside that
MAX_NESTING = 3  # archives within the class's own
MAX_DEPTH = 40  # folders
MAX_METADATA_MIB = 128
GRADESCOPE_METADATA = "submission_metadata.yml"
OUTPUT_MARK = ".grader-batch.json"

# Documents, pictures, data, settings and what compilers make.
_NOT_CODE = re.compile(
    r".*\.(txt|md|rst|pdf|docx?|odt|rtf|wps|pages|tex|pptx?|xlsx?|[ct]sv|png|jpe?g|gif|bmp|svg|heic"
    r"|webp|mp4|mov|in|out|ans|dat|log|json|ya?ml|toml|ini|cfg|xml|lock|mod|sum|iml|sln|cbp|dev|user"
    r"|vcxproj|filters|layout|depend|cmake|gradle|properties|exe|o|obj|class|jar|pyc|pdb|ilk|tlog|bak)"
    r"|makefile|readme|license|dockerfile",
    re.IGNORECASE | re.DOTALL,
)
_NOT_A_FILE = msg("is a link or a special file, which is never followed or opened")
_TOO_DEEP = msg("lies more than {limit} folders deep", limit=MAX_DEPTH)

Parts = tuple[str, ...]
Opener = Callable[[], contextlib.AbstractContextManager[IO[bytes]]]


class Kind(Enum):
    FILE = auto()
    FOLDER = auto()  # only those that may be empty are listed
    LITTER = auto()  # left by an editor, a tool or an operating system
    BROKEN = auto()


@dataclass(frozen=True, slots=True)
class Entry:
    parts: Parts
    kind: Kind
    reason: str = ""  # why it is broken
    read: Reader | None = None  # unless it is too large, or of no use

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def is_document(name: str) -> bool:
    """Whether the name shows that this is no program, not even in a language unknown here."""
    return bool(_NOT_CODE.fullmatch(name))


def limit_of(name: str) -> int:
    """In MiB. A data file may be as large as a whole project."""
    return MAX_PROJECT_MIB if is_document(name) else limit_mib(name)


def unpack(
    path: Path, spool: Spool, languages: Languages, skip: Collection[Path] = ()
) -> list[Entry]:
    """`skip` holds files and folders that lie among the work, but are the instructor's own."""
    unpacker = _Unpacker(path, spool, languages, {str(each.resolve()) for each in skip})
    try:
        if path.is_dir():
            found = unpacker.folder(str(path.resolve()), ())
        elif path.is_file():
            with path.open("rb") as file:
                return unpacker.archive(file, (), Budget(MAX_FILES, MAX_MIB), 0)
        elif path.exists():
            raise InputError(msg("{path}: is neither a folder nor an archive", path=path))
        else:
            hint = suggest(path.name, (other.name for other in path.parent.glob("*")))
            raise InputError(msg("{path}: no such folder or archive{hint}", path=path, hint=hint))
        return list(found)
    except Unreadable as error:
        raise InputError(msg("{path}: cannot be unpacked: {why}", path=path, why=error)) from None
    except PermissionError as error:
        raise InputError(
            msg("{path}: cannot be read: {why}", path=path, why=error.strerror)
        ) from None


@dataclass
class _Unpacker:
    root: Path
    spool: Spool
    languages: Languages
    skip: set[str]
    count: int = 0

    def folder(self, folder: str, parts: Parts) -> Iterator[Entry]:
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: child.name)
        if any(child.name == OUTPUT_MARK for child in children) and parts:
            return
        if not children and parts:
            yield Entry(parts, Kind.FOLDER)
        children = [child for child in children if child.path not in self.skip]
        names = decode_names([os.fsencode(child.name) for child in children])
        # The download alone in a folder is the class, not one student's archive.
        alone = not parts and sum(not is_litter(name) for name in names) == 1
        for child, name in zip(children, names, strict=True):
            self._count_one()
            try:
                yield from self._child(child, (*parts, name), alone)
            except OSError as error:
                yield Entry(
                    (*parts, name), Kind.BROKEN, msg("cannot be read: {why}", why=error.strerror)
                )

    def _child(self, child: os.DirEntry[str], parts: Parts, alone: bool) -> Iterator[Entry]:
        if is_litter(parts[-1]):
            yield Entry(parts, Kind.LITTER)
        elif len(parts) > MAX_DEPTH:
            yield Entry(parts, Kind.BROKEN, _TOO_DEEP)
        elif child.is_dir(follow_symlinks=False):
            yield from self.folder(child.path, parts)
        elif not child.is_file(follow_symlinks=False):
            yield Entry(parts, Kind.BROKEN, _NOT_A_FILE)
        elif is_archive(parts[-1]):
            budget = Budget(MAX_FILES, MAX_MIB) if alone else None
            yield from self._inner(partial(io.FileIO, child.path), parts, budget, 0 if alone else 1)
        else:
            yield self._file(parts, child.stat().st_size, lambda: Path(child.path).read_bytes)

    def archive(self, file: IO[bytes], parts: Parts, budget: Budget, nesting: int) -> list[Entry]:
        entries: list[Entry] = []
        litter: set[Parts] = set()
        for member in members(file, budget.admit):
            self._count_one()
            own = path_parts(member.name)
            tail = next((at for at, part in enumerate(own, 1) if is_litter(part)), None)
            if leads_out(member.name):
                reason = msg("has a path that leads out of its archive")
                entries.append(Entry((*parts, member.name), Kind.BROKEN, reason))
            elif tail:
                litter.add((*parts, *own[:tail]))
            elif own:
                entries += self._member(member, (*parts, *own), budget, nesting)
        return entries + [Entry(each, Kind.LITTER) for each in sorted(litter)]

    def _member(self, member: Member, parts: Parts, budget: Budget, nesting: int) -> list[Entry]:
        if len(parts) > MAX_DEPTH:
            return [Entry(parts[:MAX_DEPTH], Kind.BROKEN, _TOO_DEEP)]
        if member.is_folder:
            return [Entry(parts, Kind.FOLDER)]
        if not member.is_file:
            return [Entry(parts, Kind.BROKEN, _NOT_A_FILE)]
        try:
            if is_archive(parts[-1]):
                opener = partial(_copy, member)
                return self._inner(opener, parts, budget if nesting else None, nesting + 1)
            return [
                self._file(parts, member.size, lambda: self.spool.put(b"".join(blocks(member))))
            ]
        except Unreadable as error:
            return [Entry(parts, Kind.BROKEN, msg("cannot be unpacked: {why}", why=error))]

    def _inner(
        self, opener: Opener, parts: Parts, budget: Budget | None, nesting: int
    ) -> list[Entry]:
        """An unreadable archive inside the class becomes one broken entry; the batch goes on."""
        before = self.count
        try:
            if nesting > MAX_NESTING:
                raise Unreadable(
                    msg(
                        "archives are nested more than the limit of {limit} deep", limit=MAX_NESTING
                    )
                )
            with opener() as file:
                budget = budget or Budget(MAX_INNER_FILES, MAX_INNER_MIB)
                if entries := self.archive(file, parts, budget, nesting):
                    return entries
            raise Unreadable(msg("it holds no files"))
        except Unreadable as error:
            self.count = before
            return [Entry(parts, Kind.BROKEN, msg("cannot be unpacked: {why}", why=error))]

    def _file(self, parts: Parts, size: int, reader: Callable[[], Reader]) -> Entry:
        name = parts[-1]
        if name == GRADESCOPE_METADATA:
            wanted = size <= MAX_METADATA_MIB * MIB
        else:
            is_code = self.languages.find(name) is not None
            limit = limit_mib(name) if is_code else limit_of(name)
            wanted = (is_code or not is_clutter([name])) and size <= limit * MIB
        return Entry(parts, Kind.FILE, read=reader() if wanted else None)

    def _count_one(self) -> None:
        self.count += 1
        if self.count > MAX_FILES or self.spool.size > MAX_MIB * MIB:
            raise InputError(
                msg(
                    "{path}: holds more than the limit of {files:,} files or {mib:,} MiB; "
                    "grade the class in parts",
                    path=self.root,
                    files=MAX_FILES,
                    mib=MAX_MIB,
                )
            )


@contextlib.contextmanager
def _copy(member: Member) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as copy:
        copy.writelines(blocks(member))
        copy.seek(0)
        yield copy
