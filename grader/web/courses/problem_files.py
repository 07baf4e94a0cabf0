"""A problem's files in memory. They are never unpacked on disk, so no jail can come upon them."""

import io
import os
import posixpath
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader import archives
from grader.clutter import is_litter
from grader.errors import InputError
from grader.files import MIB
from grader.locale import msg
from grader.problem.discovery import SPEC_NAME, YAML_SUFFIXES, is_zipped, owns_folder
from grader.problem.reader import Reader
from grader.source import Source

MAX_FILES = 10_000
MAX_MIB = 256  # unpacked

Files = dict[str, bytes]  # by path, with `/`


class FilesReader(Reader):
    """Shows the files as the folder `root`. Nothing else exists for it."""

    def __init__(self, root: Path, files: Files) -> None:
        super().__init__()
        self.warnings: list[str] = []
        self._root, self._files = root, files
        self._folders: dict[str, set[str]] = defaultdict(set)
        for name in files:
            while name:
                name, _, last = name.rpartition("/")
                self._folders[name or "."].add(last)

    def _name(self, path: Path) -> str:
        return os.path.relpath(path, self._root)

    def is_file(self, path: Path) -> bool:
        return self._name(path) in self._files

    def is_dir(self, path: Path) -> bool:
        return self._name(path) in self._folders

    def is_link(self, path: Path) -> bool:
        return False

    def resolve(self, path: Path) -> Path:
        return Path(os.path.abspath(path))

    def _names(self, folder: Path) -> list[str]:
        return list(self._folders[self._name(folder)])

    def _bytes(self, path: Path, limit_mib: int) -> bytes:
        name = self._name(path)
        if name.startswith("../") or name == "..":
            raise InputError(msg("lies outside the problem's own files"))
        if name not in self._files:
            raise InputError(msg("{path}: no such file{hint}", path=name, hint=""))
        if len(self._files[name]) > limit_mib * MIB:
            raise InputError(
                msg("{path}: is larger than the limit of {mib} MiB", path=name, mib=limit_mib)
            )
        return self._files[name]

    def _warn(self, text: str) -> None:
        self.warnings.append(text)


def zipped(files: Files) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED, 1)
    return data.getvalue()


def unzipped(data: bytes) -> Files:
    """Of what `zipped` made."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def uploaded(uploads: Sequence[Source]) -> tuple[str, Files]:
    """The name and the files of the one problem in a folder, an archive or some loose files."""
    first, name = uploads[0], ""
    if len(uploads) == 1 and (archives.is_archive(first.name) or first.name.endswith(".kpp")):
        name = archives.without_archive_suffix(first.name).removesuffix(".kpp")
        uploads = _unpacked(first)
    files = checked((each.name, each.data) for each in uploads)
    yaml = [path for path in map(Path, files) if path.suffix.lower() in YAML_SUFFIXES]
    specs = [path for path in yaml if owns_folder(path)] or yaml
    specs = [path for path in specs if len(path.parts) == min(len(p.parts) for p in specs)]
    if not specs:
        raise InputError(msg("There is no problem.yaml among these files."))
    if len(specs) > 1:
        names = ", ".join(map(str, specs[:5]))
        raise InputError(msg("These are several problems: {names}. Upload one.", names=names))
    [spec] = specs
    top = str(spec).removesuffix(spec.name)
    files[top + SPEC_NAME] = files.pop(str(spec))
    inside = {path[len(top) :]: data for path, data in files.items() if path.startswith(top)}
    return (spec.parent.name or name) if owns_folder(spec) else spec.stem, inside


def checked(files: Iterable[tuple[str, bytes]]) -> Files:
    """With plain paths, and without what editors and operating systems leave behind."""
    kept = {}
    for name, data in files:
        parts = archives.path_parts(name)
        if archives.leads_out(name) or not parts or not name.isprintable() or len(name) > 1000:
            raise InputError(msg("{name} cannot be a path in a problem.", name=ascii(name[:99])))
        if parts[-1] == ".timelimit" or not any(map(is_litter, parts)):
            kept["/".join(parts)] = data
    if len(kept) > MAX_FILES or sum(map(len, kept.values())) > MAX_MIB * MIB:
        raise InputError(
            msg("A problem has at most {most:,} files and {mib} MiB.", most=MAX_FILES, mib=MAX_MIB)
        )
    return kept


def _unpacked(archive: Source) -> list[Source]:
    """A link becomes a copy of what it leads to in the archive."""
    budget = archives.Budget(MAX_FILES, MAX_MIB)
    files: Files = {}
    links: dict[str, str] = {}
    try:
        with tempfile.TemporaryFile() as file:  # a rar archive is read by another process
            file.write(archive.data)
            file.seek(0)
            for member in archives.members(file, budget.admit):
                folders = set(archives.path_parts(member.name)[:-1]) - {".."}
                if member.is_folder or any(map(is_litter, folders)):
                    continue
                name, data = posixpath.normpath(member.name), b"".join(archives.blocks(member))
                if member.is_file or not member.size:  # a tar file follows its own links
                    budget.admit(0, len(data) - member.size)
                    files[name] = data
                else:
                    links[name] = data.decode(errors="replace")
        for name, text in links.items():
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), text))
            copies = {
                name + path[len(target) :]: data
                for path, data in files.items()
                if f"{path}/".startswith(f"{target}/")
            }
            if not copies:
                raise archives.Unreadable(msg("its link {name} leads to no file in it", name=name))
            budget.admit(len(copies), sum(map(len, copies.values())))
            files |= copies
    except archives.Unreadable as why:
        raise InputError(msg("{path}: cannot be read: {why}", path=archive.name, why=why)) from None
    return [Source(*each) for each in files.items()]


def copied(spec: Path, seen: Iterable[str]) -> tuple[str, Files]:
    """The files that loading a problem on disk looked at, and the path of `spec` among them."""
    paths = {os.path.abspath(name) for name in seen if os.path.isfile(name)}
    if sum(map(os.path.getsize, paths)) > MAX_MIB * MIB:
        raise InputError(
            msg("{path}: is larger than the limit of {mib} MiB", path=spec, mib=MAX_MIB)
        )
    if is_zipped(spec):
        return SPEC_NAME, uploaded([Source(spec.name, spec.read_bytes())])[1]
    top = os.path.commonpath([os.path.dirname(path) for path in paths])
    files = {os.path.relpath(path, top): Path(path).read_bytes() for path in paths}
    return os.path.relpath(spec, top), files
