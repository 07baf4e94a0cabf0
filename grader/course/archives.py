"""The members of zip, tar and 7z archives, behind one interface. Nothing is written by name."""

import contextlib
import io
import re
import stat
import tarfile
import tempfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, BinaryIO, cast

_SUFFIX = re.compile(r"\.(zip|7z|rar|tar(\.(gz|bz2|xz|zst))?|tgz|tbz2?|txz)$", re.IGNORECASE)
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1
_COMMON_HANZI = re.compile(rb"[\xa1-\xf7][\xa1-\xfe]")


class Unreadable(Exception):
    """Why an archive cannot be unpacked, as the end of a sentence about it."""


@dataclass(frozen=True)
class Member:
    name: str
    size: int
    is_folder: bool
    is_file: bool  # a link or a device is neither
    open: Callable[[], IO[bytes]]


# Told the number and total size of members as they become known; raises Unreadable to refuse.
Admit = Callable[[int, int], None]


def is_archive(name: str) -> bool:
    return bool(_SUFFIX.search(name))


def without_archive_suffix(name: str) -> str:
    return _SUFFIX.sub("", name)


def decode_names(names: Sequence[bytes]) -> list[str]:
    """Names that nothing gives an encoding for: UTF-8, else GBK, else that of Western Windows."""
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
    """By content, for people rename archives. Open each member before asking for the next."""
    head = file.read(8)
    file.seek(0)
    try:
        if head.startswith(b"Rar!"):
            raise Unreadable("it is a rar archive; unpack it by hand, or ask for a zip")
        if not head:
            raise Unreadable("it is empty")
        if head.startswith(b"7z\xbc\xaf"):
            yield from _seven_zip(file, admit)
        else:
            yield from (_zip if head.startswith(b"PK") else _tar)(file, admit)
    except Unreadable:
        raise
    except Exception:  # each library and codec has errors of its own
        raise Unreadable("it is damaged, or is not a zip, tar or 7z archive") from None


def _zip(file: IO[bytes], admit: Admit) -> Iterator[Member]:
    with zipfile.ZipFile(file) as archive:
        infos = archive.infolist()
        admit(len(infos), sum(info.file_size for info in infos))
        if any(info.flag_bits & _ENCRYPTED for info in infos):
            raise Unreadable("it needs a password")
        unmarked = [info for info in infos if not info.flag_bits & _UTF8_NAMES]
        guessed = iter(decode_names([info.orig_filename.encode("cp437") for info in unmarked]))
        for info in infos:
            name = composed(info.filename) if info.flag_bits & _UTF8_NAMES else next(guessed)
            is_folder = name.endswith(("/", "\\"))
            is_file = stat.S_IFMT(info.external_attr >> 16) in (0, stat.S_IFREG)
            yield Member(name, info.file_size, is_folder, is_file, partial(archive.open, info))


def _tar(file: IO[bytes], admit: Admit) -> Iterator[Member]:
    with tarfile.open(fileobj=file, encoding="utf-8") as archive:
        infos = []
        for info in archive:
            admit(1, info.size)
            infos.append(info)
        names = decode_names([info.name.encode(errors="surrogateescape") for info in infos])
        for info, name in zip(infos, names, strict=True):
            opener = cast(Callable[[], IO[bytes]], partial(archive.extractfile, info))
            yield Member(name, info.size, info.isdir(), info.isreg(), opener)


def _seven_zip(file: IO[bytes], admit: Admit) -> Iterator[Member]:
    import py7zr

    try:
        archive = py7zr.SevenZipFile(cast(BinaryIO, file))
    except py7zr.PasswordRequired:
        raise Unreadable("it needs a password") from None
    with archive, tempfile.TemporaryFile() as unpacked:
        if archive.needs_password():
            raise Unreadable("it needs a password")
        infos = archive.list()
        admit(len(infos), sum(info.uncompressed for info in infos))
        # A solid archive is one stream, so its members are laid end to end in a single pass.
        # py7zr knows them by name: numbering them keeps odd and repeated names from mattering.
        for number, entry in enumerate(archive.files):
            entry.file_properties()["filename"] = str(number)
        sink = _Sink(unpacked)
        archive.extractall(factory=cast(Any, sink))
        for number, info in enumerate(infos):
            opener = partial(sink.open, str(number), info.uncompressed)
            name = composed(info.filename)
            yield Member(name, info.uncompressed, info.is_directory, info.is_file, opener)


class _Sink:
    """Both py7zr's factory of writers and its writer."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._starts: dict[str, int] = {}

    def create(self, filename: str) -> "_Sink":
        self._starts[filename.rpartition("/")[2]] = self._file.tell()
        return self

    def write(self, data: bytes) -> int:
        return self._file.write(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        return 0

    def close(self) -> None:
        self._file.flush()

    def open(self, name: str, size: int) -> IO[bytes]:
        self._file.seek(self._starts.get(name, 0))
        return cast(IO[bytes], _Slice(self._file, size))


class _Slice(io.RawIOBase):
    def __init__(self, file: IO[bytes], size: int) -> None:
        self._file, self._left = file, size

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(min(len(buffer), self._left))
        buffer[: len(data)] = data
        self._left -= len(data)
        return len(data)
