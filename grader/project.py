"""A file, a folder, an archive or several uploaded files, read as one source."""

import contextlib
import io
import os
import re
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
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
    without_archive_suffix,
)
from grader.clutter import VENV_MARK, is_clutter, is_executable, is_notes
from grader.errors import InputError
from grader.files import read_bytes
from grader.locale import msg
from grader.source import Source, pack, read_source
from grader.text import printable

MAX_FILES, MAX_MIB = 500, 16  # of a project, without its clutter
MAX_ARCHIVE_MIB = 64
MAX_LISTED_FILES, MAX_UNPACKED_MIB = 20_000, 256  # with its clutter
_MAX_NAME_BYTES, _MAX_PATH_BYTES = 255, 1000

# Lists the same members each time: once to choose among them, and once to read those chosen.
_Listing = Callable[[], Iterable[Member]]


def read_submission(path: Path) -> Source:
    """A project, or a plain source where there is only one file. Raises InputError."""
    if os.path.isdir(path):
        with _blaming(path):
            name = decode_names([os.fsencode(path.resolve().name)])[0]
            return _source(name, lambda: _walk(path, "", Budget(MAX_LISTED_FILES, 0)))
    if is_archive(path.name):
        archive = Source(path.name, read_bytes(path, MAX_ARCHIVE_MIB))
        with _blaming(path):
            return _from_archive(archive)
    return read_source(path)


def read_upload(files: Sequence[Source], name: str = "project") -> Source:
    """One file, one archive, or several files named by their paths. Raises InputError."""
    if len(files) == 1 and is_archive(files[0].name):
        with _blaming(files[0].name):
            return _from_archive(files[0])
    listed = [
        Member(file.name, len(file.data), False, True, partial(io.BytesIO, file.data))
        for file in files
    ]
    with _blaming(files[0].name if len(files) == 1 else name):
        return _source(name, lambda: listed)


@contextlib.contextmanager
def _blaming(name: object) -> Iterator[None]:
    shown = printable(str(name))
    try:
        yield
    except Unreadable as error:
        raise InputError(msg("{path}: cannot be read: {why}", path=shown, why=error)) from None
    except OSError as error:
        path = printable(str(error.filename or name))
        raise InputError(
            msg("{path}: cannot be read: {why}", path=path, why=error.strerror)
        ) from None


def _from_archive(archive: Source) -> Source:
    with tempfile.TemporaryFile() as file:  # a rar is read by a child process
        file.write(archive.data)

        def listing() -> Iterator[Member]:
            file.seek(0)
            return members(file, Budget(MAX_LISTED_FILES, MAX_UNPACKED_MIB).admit)

        return _source(without_archive_suffix(path_parts(archive.name)[-1]), listing)


def _walk(folder: Path, prefix: str, budget: Budget) -> Iterator[Member]:
    with os.scandir(folder) as listing:
        children = sorted(listing, key=lambda child: child.name)
    budget.admit(len(children), 0)
    names = decode_names([os.fsencode(child.name) for child in children])
    if VENV_MARK in names and prefix:
        return
    for child, name in zip(children, names, strict=True):
        path = prefix + name
        if not child.is_dir(follow_symlinks=False) or len(path) > _MAX_PATH_BYTES // 2:
            size, is_file = child.stat(follow_symlinks=False).st_size, not child.is_symlink()
            opener: Callable[[], IO[bytes]] = partial(io.FileIO, child.path)
            yield Member(path, size, False, is_file and child.is_file(), opener)
        elif not is_clutter(path.split("/"), is_folder=True):
            yield from _walk(Path(child.path), f"{path}/", budget)


def _source(name: str, listing: _Listing) -> Source:
    chosen = _choose(listing())
    files = [
        Source(chosen[number], b"".join(blocks(member)))
        for number, member in enumerate(listing())
        if number in chosen
    ]
    return as_source(name, files)


def _choose(listed: Iterable[Member]) -> dict[int, str]:
    """The paths of the members worth reading, by their position in the listing."""
    found: dict[str, tuple[int, Member]] = {}  # of two with one path, the last counts
    for number, member in enumerate(listed):
        parts = path_parts(member.name)
        if leads_out(member.name):
            raise Unreadable(msg("the path {file} leads out of it", file=printable(member.name)))
        if parts and not (member.is_folder or is_clutter(parts) or _is_built(member)):
            found["/".join(parts)] = number, member
    venvs = tuple(path.removesuffix(VENV_MARK) for path in found if path.endswith(f"/{VENV_MARK}"))
    found = {path: each for path, each in found.items() if not path.startswith(venvs)}
    Budget(MAX_FILES, MAX_MIB).admit(len(found), sum(each.size for _, each in found.values()))
    for path, (_, member) in found.items():
        if not member.is_file:
            raise Unreadable(msg("{file} is a link or a special file", file=printable(path)))
    check_paths(found)
    return {number: path for path, (number, _) in found.items()}


def _is_built(member: Member) -> bool:
    if not member.is_file or PurePosixPath(member.name).suffix not in ("", ".out", ".bin"):
        return False
    return is_executable(next(blocks(member, 4), b""))


def check_paths(paths: Collection[str]) -> None:
    """Raises Unreadable unless a file can be made at each of them."""
    for path in paths:
        data = path.encode(errors="replace")
        is_long = len(data) > _MAX_PATH_BYTES or max(map(len, data.split(b"/"))) > _MAX_NAME_BYTES
        is_text = printable(path) == path and "\n" not in path and not leads_out(path)
        if is_long or not is_text or any(str(up) in paths for up in PurePosixPath(path).parents):
            raise Unreadable(msg("{file} cannot be the name of a file", file=ascii(path[:80])))


def as_source(name: str, files: Sequence[Source]) -> Source:
    """Files that hold no clutter, without the folders that only wrap them. Raises Unreadable."""
    needed = [file for file in files if not is_notes(PurePosixPath(file.name).name)]
    if not needed:
        raise Unreadable(msg("it holds no source code"))
    if len(needed) == 1 and not needed[0].name.endswith("/__init__.py"):
        lone = Source(PurePosixPath(needed[0].name).name, needed[0].data)
        if flaw := lone.flaw():
            raise Unreadable(msg("{file}: {flaw}", file=lone.name, flaw=flaw))
        return lone
    prefix = ""
    while len(tops := {file.name.removeprefix(prefix).partition("/")[:2] for file in needed}) == 1:
        [(folder, slash)] = tops
        if not slash:
            break
        inside = _beneath(f"{prefix}{folder}/", needed)
        if _is_named(folder, inside) or _is_package(inside):
            return pack(name, _beneath(prefix, files))
        prefix += f"{folder}/"
    if not prefix and _is_named(name, needed):  # the folder that was given is itself a package
        return pack(name, (Source(f"{name}/{file.name}", file.data) for file in files))
    return pack(name, _beneath(prefix, files))


def _beneath(prefix: str, files: Iterable[Source]) -> list[Source]:
    return [Source(f.name[len(prefix) :], f.data) for f in files if f.name.startswith(prefix)]


def _is_named(folder: str, files: Sequence[Source]) -> bool:
    """Whether the code in a folder needs the folder's name, as that of a package."""
    stems = {re.split(r"[./]", file.name)[0] for file in files}
    if not folder.isidentifier() or folder in stems:
        return False
    name = folder.encode()
    children = b"|".join(re.escape(stem.encode()) for stem in stems)
    python = rb"(from|import) +%s\.(%s)\b|from +%s +import[ (]+(%s)\b" % ((name, children) * 2)
    if "__init__" in stems:
        python += rb"|(from|import) +%s\b" % name
    include = rb'# *include *["<]%s/(%s)\b' % (name, children)
    for file in files:
        pattern = {
            ".py": python if "/" in file.name else python + rb"|from +\.",
            ".java": rb"package +%s *[.;]" % name,
        }.get(PurePosixPath(file.name).suffix, include)
        if re.search(rb"(?m)^(\xef\xbb\xbf)?[ \t]*(%s)" % pattern, file.data):
            return True
    return False


def _is_package(files: Sequence[Source]) -> bool:
    """An IDE may also put `__init__.py` among modules that import each other by bare names."""
    stems = b"|".join(re.escape(PurePosixPath(file.name).stem.encode()) for file in files)
    bare = re.compile(rb"(?m)^(from|import) +(%s)\b" % stems)
    has_init = any(file.name == "__init__.py" for file in files)
    return has_init and not any(bare.search(file.data) for file in files)
