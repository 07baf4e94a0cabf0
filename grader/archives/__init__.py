"""The members of zip, tar, 7z and rar archives. No member's name ever becomes a path on disk."""

import contextlib
import io
import os
import re
import stat
import subprocess
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import IO, TYPE_CHECKING, Any, BinaryIO, cast

from grader.files import MIB
from grader.locale import msg

if TYPE_CHECKING:
    import tarfile

_SUFFIX = re.compile(r"\.(zip|7z|rar|tar(\.(gz|bz2|xz|zst))?|tgz|tbz2?|txz)$", re.IGNORECASE)
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1
_COMMON_HANZI = re.compile(rb"[\xa1-\xf7][\xa1-\xfe]")


class Unreadable(Exception):
    """Why an archive cannot be unpacked, as a clause that starts with "it"."""


@dataclass(frozen=True)
class Member:
    name: str
    size: int
    is_folder: bool
    is_file: bool  # a link or a device is neither
    open: Callable[[], IO[bytes]]


# Told the number and total size of members as they become known; raises Unreadable to refuse.
Admit = Callable[[int, int], None]


@dataclass
class Budget:
    files: int
    mib: int
    used_files: int = 0
    used_bytes: int = 0

    def admit(self, files: int, size: int) -> None:
        self.used_files += files
        self.used_bytes += size
        if self.used_files > self.files:
            raise Unreadable(
                msg("it holds more than the limit of {limit:,} files", limit=self.files)
            )
        if self.used_bytes > self.mib * MIB:
            raise Unreadable(
                msg("it unpacks to more than the limit of {limit:,} MiB", limit=self.mib)
            )


def blocks(member: Member, size: int = MIB) -> Iterator[bytes]:
    try:
        with member.open() as file:
            yield from iter(partial(file.read, size), b"")
    except PermissionError:
        raise
    except Exception:  # each codec has errors of its own
        reason = msg("it is damaged, or packed by a method that is not supported")
        raise Unreadable(reason) from None


def path_parts(name: str) -> list[str]:
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]


def leads_out(name: str) -> bool:
    return ".." in path_parts(name) or bool(re.match(r"[/\\]|[A-Za-z]:[/\\]", name))


def is_archive(name: str) -> bool:
    return bool(_SUFFIX.search(name))


def without_archive_suffix(name: str) -> str:
    return _SUFFIX.sub("", name)


def decode_names(names: Sequence[bytes]) -> list[str]:
    """Decodes names of unknown encoding as UTF-8, else as GBK, else as code page 437."""
    decoded: dict[bytes, str] = {}
    for name in names:
        with contextlib.suppress(UnicodeDecodeError):
            decoded[name] = name.decode()
    others = [name for name in names if name not in decoded]
    # Many cp437 names are valid GBK too, but only for characters that hardly anyone uses.
    if any(map(_COMMON_HANZI.search, others)):
        for name in names:  # a short GBK name can be valid UTF-8 for letters below U+0800
            if name not in decoded or max(decoded[name], default="") < "\u0800":
                with contextlib.suppress(UnicodeDecodeError):
                    decoded[name] = name.decode("gb18030")
    return [composed(decoded.get(name) or name.decode("cp437")) for name in names]


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def members(file: IO[bytes], admit: Admit) -> Iterator[Member]:
    """Open each member before asking for the next. The suffix is ignored: people rename files."""
    head = file.read(8)
    file.seek(0)
    try:
        if not head:
            raise Unreadable(msg("it is empty"))
        if head.startswith(b"Rar!"):
            yield from _rar(file, admit)
        elif head.startswith(b"7z\xbc\xaf"):
            yield from _seven_zip(file, admit)
        else:
            yield from (_zip if head.startswith(b"PK") else _tar)(file, admit)
    except Unreadable:
        raise
    except Exception:  # each library and codec has errors of its own
        raise Unreadable(msg("it is damaged, or is not a zip, tar or 7z archive")) from None


def _zip(file: IO[bytes], admit: Admit) -> Iterator[Member]:
    import zipfile

    with zipfile.ZipFile(file) as archive:
        infos = archive.infolist()
        admit(len(infos), sum(info.file_size for info in infos))
        if any(info.flag_bits & _ENCRYPTED for info in infos):
            raise Unreadable(msg("it needs a password"))
        unmarked = [info for info in infos if not info.flag_bits & _UTF8_NAMES]
        guessed = iter(decode_names([info.orig_filename.encode("cp437") for info in unmarked]))
        for info in infos:
            name = composed(info.filename) if info.flag_bits & _UTF8_NAMES else next(guessed)
            is_folder = name.endswith(("/", "\\"))
            is_file = stat.S_IFMT(info.external_attr >> 16) in (0, stat.S_IFREG)
            yield Member(name, info.file_size, is_folder, is_file, partial(archive.open, info))


def _tar(file: IO[bytes], admit: Admit) -> Iterator[Member]:
    import tarfile

    with tarfile.open(fileobj=file, encoding="utf-8") as archive:
        infos = []
        for info in archive:
            admit(1, info.size)
            infos.append(info)
        names = decode_names([info.name.encode(errors="surrogateescape") for info in infos])
        for info, name in zip(infos, names, strict=True):
            yield _tar_member(archive, info, name)


def _tar_member(archive: "tarfile.TarFile", info: "tarfile.TarInfo", name: str) -> Member:
    opener = cast(Callable[[], IO[bytes]], partial(archive.extractfile, info))
    return Member(name, info.size, info.isdir(), info.isreg(), opener)


def _seven_zip(file: IO[bytes], admit: Admit) -> Iterator[Member]:
    import py7zr

    try:
        archive = py7zr.SevenZipFile(cast(BinaryIO, file))
    except py7zr.PasswordRequired:
        raise Unreadable(msg("it needs a password")) from None
    with archive, tempfile.TemporaryDirectory() as folder:
        if archive.needs_password():
            raise Unreadable(msg("it needs a password"))
        infos = archive.list()
        admit(len(infos), sum(info.uncompressed for info in infos))
        # A solid archive can only be unpacked in one pass. Each member goes to a numbered file,
        # so that odd and repeated names do no harm.
        for number, entry in enumerate(archive.files):
            entry.file_properties()["filename"] = str(number)
        # py7zr closes each file that it is given.
        writers = SimpleNamespace(create=lambda name: Path(folder, Path(name).name).open("wb"))  # noqa: SIM115
        archive.extractall(factory=cast(Any, writers))
        for number, info in enumerate(infos):
            opener = partial(io.FileIO, Path(folder, str(number)))
            name = composed(info.filename)
            yield Member(name, info.uncompressed, info.is_directory, info.is_file, opener)


def _rar(file: IO[bytes], admit: Admit) -> Iterator[Member]:
    import tarfile

    from grader.archives import rar_to_tar

    os.lseek(file.fileno(), 0, os.SEEK_SET)  # a buffered seek may not move the descriptor
    count = 0
    with subprocess.Popen(
        [sys.executable, "-P", rar_to_tar.__file__],
        stdin=file,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"LC_ALL": "C.UTF-8"},  # libarchive converts names to the locale's
    ) as converter:
        with (
            contextlib.suppress(tarfile.TarError),  # the converter's exit status tells the cause
            tarfile.open(fileobj=converter.stdout, mode="r|", encoding="utf-8") as archive,
        ):
            for info in archive:
                admit(1, info.size)
                count += 1
                [name] = decode_names([info.name.encode(errors="surrogateescape")])
                yield _tar_member(archive, info, name)
        converter.communicate()
    if converter.returncode == rar_to_tar.NO_LIBRARY and sys.platform != "linux":
        raise Unreadable(msg("it is a rar archive, which cannot be opened here; unpack it by hand"))
    if converter.returncode == rar_to_tar.NO_LIBRARY:
        raise Unreadable(
            msg(
                "it is a rar archive, and libarchive is not installed; "
                "install it (`apt install libarchive-tools`), or unpack the archive by hand"
            )
        )
    if converter.returncode or not count:
        raise Unreadable(
            msg(
                "it is a rar archive that is damaged, locked, or packed in a way that libarchive "
                "cannot read; install unrar and unpack it by hand, or ask for a zip"
            )
        )
