"""A problem in a .zip or .kpp file. It is read in memory, as if the file were its folder."""

import os
import posixpath
import zipfile
from collections import defaultdict
from pathlib import Path

from grader import archives
from grader.errors import InputError
from grader.files import MIB
from grader.locale import msg
from grader.problem.reader import MAX_CASE_MIB, MAX_PROBLEM_MIB, SPEC_NAME, Reader

MAX_FILES = 100_000
_MAX_LINK_STEPS = 40
_MAX_LINK_BYTES = 4096


def holds_problem(path: Path) -> bool:
    """By its list of names alone, since a class's download may lie in the same folder."""
    try:
        with zipfile.ZipFile(path) as archive:
            return len(_roots(["/".join(archives.path_parts(n)) for n in archive.namelist()])) == 1
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return path.suffix.lower() == ".kpp"  # loading it says what is wrong


def _roots(names: list[str]) -> list[str]:
    """The problem's folder may have been zipped, or what is in it."""
    if SPEC_NAME in names:
        return [""]
    specs = (name for name in names if name.partition("/")[2] == SPEC_NAME)
    return sorted({name.removesuffix(SPEC_NAME) for name in specs})


class ZipReader(Reader):
    """Nothing outside the archive exists for it."""

    def __init__(self, archive: Path, outer: Reader) -> None:
        super().__init__()
        self.extensions, self._outer, self._root = outer.extensions, outer, archive
        self._files: dict[str, bytes | None] = {}  # None: too large for any use
        self._links: dict[str, str] = {}
        self._folders: dict[str, set[str]] = defaultdict(set)
        if not outer.is_file(archive):
            outer.read(archive)  # says why
        try:
            self._unpack()
        except (archives.Unreadable, OSError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise InputError(msg("{path}: cannot be read: {why}", path=archive, why=why)) from None
        self._enter_problem_folder()

    def _unpack(self) -> None:
        with self._root.open("rb") as file:
            for member in archives.members(file, archives.Budget(MAX_FILES, MAX_PROBLEM_MIB).admit):
                name = "/".join(archives.path_parts(member.name))
                if member.is_folder or archives.leads_out(member.name):
                    continue
                if member.is_file:
                    fits = member.size <= MAX_CASE_MIB * MIB
                    self._files[name] = b"".join(archives.blocks(member)) if fits else None
                elif member.size <= _MAX_LINK_BYTES:
                    self._links[name] = b"".join(archives.blocks(member)).decode(errors="replace")

    def _enter_problem_folder(self) -> None:
        roots = _roots([*self._files])
        if not roots:
            raise InputError(msg("{path}: this archive has no problem.yaml", path=self._root))
        if len(roots) > 1:
            raise InputError(
                msg(
                    "{path}: holds several problems; unpack it for --problem-dir",
                    path=self._root,
                )
            )
        top = roots[0]
        self._files = {n[len(top) :]: data for n, data in self._files.items() if n.startswith(top)}
        self._links = {n[len(top) :]: to for n, to in self._links.items() if n.startswith(top)}
        for name in (*self._files, *self._links):
            while name:
                name, _, last = name.rpartition("/")
                self._folders[name].add(last)

    def _name(self, path: Path) -> str:
        """With links followed. It starts with `..` where that leads out of the archive."""
        waiting, name, steps = list(Path(os.path.relpath(path, self._root)).parts), "", 0
        while waiting:
            folder, name = name, posixpath.normpath(posixpath.join(name, waiting.pop(0)))
            name = "" if name == "." else name
            if name in self._links:
                target, steps = self._links[name], steps + 1
                if target.startswith("/") or steps > _MAX_LINK_STEPS:
                    return ".."
                name, waiting = folder, target.split("/") + waiting
        return name

    def is_file(self, path: Path) -> bool:
        return self._name(path) in self._files

    def is_dir(self, path: Path) -> bool:
        return self._name(path) in self._folders

    def is_link(self, path: Path) -> bool:
        return posixpath.join(self._name(path.parent), path.name) in self._links

    def resolve(self, path: Path) -> Path:
        return Path(os.path.abspath(self._root / self._name(path)))

    def _names(self, folder: Path) -> list[str]:
        return list(self._folders[self._name(folder)])

    def _bytes(self, path: Path, limit_mib: int) -> bytes:
        if not self.is_file(path):
            raise InputError(msg("{path}: no such file{hint}", path=path, hint=""))
        data = self._files[self._name(path)]
        if data is None or len(data) > limit_mib * MIB:
            raise InputError(
                msg("{path}: is larger than the limit of {mib} MiB", path=path, mib=limit_mib)
            )
        return data

    def _warn(self, text: str) -> None:
        self._outer._warn(text)
