"""What was uploaded, as one source. An archive is always opened, so nobody can forge a project."""

from collections.abc import Sequence

from grader.archives import Unreadable, is_archive, path_parts
from grader.errors import InputError
from grader.files import MIB
from grader.locale import msg
from grader.notebook import is_notebook
from grader.project import MAX_FILES, check_paths, read_upload
from grader.source import Source, pack
from grader.web.refusal import Code, Refusal, as_refusal

MAX_SOURCE_KIB = 256
MAX_PROJECT_MIB = 8  # or notebook; the database keeps every attempt
_MOST_EDITED_KIB = 1024


def as_one_source(files: Sequence[Source], name: str) -> Source:
    """`name` is for a project that comes as loose files."""
    if len(files) == 1 and not is_archive(files[0].name):
        return files[0]
    try:
        return read_upload(files, name)
    except InputError as error:
        raise as_refusal(error) from None


def is_editable(source: Source) -> bool:
    return not (source.is_project or is_notebook(source.name))


def editable_files(attached: Source) -> list[Source]:
    """A project's text files, the smallest first for as long as a page has room for them."""
    room, found = _MOST_EDITED_KIB * 1024, set()
    for file in sorted(attached.files, key=lambda file: len(file.data)):
        fits = len(file.data) <= min(room, MAX_SOURCE_KIB * 1024)
        if fits and is_editable(file) and (file.text or not file.data):
            room -= len(file.data)
            found.add(file.name)
    return [file for file in attached.files if file.name in found]


def with_file(source: Source, path: str, name: str) -> Source:
    """A project with one more file, which is empty. `name` is for a new project."""
    path = "/".join(path_parts(path.strip()))
    paths = [file.name for file in source.files]
    if len(paths) >= MAX_FILES:
        raise Refusal(Code.TOO_LARGE, msg("A project has at most {most:,} files.", most=MAX_FILES))
    if not path or path in paths:
        raise Refusal(Code.INVALID, msg("Give the file a name that no other file has."))
    try:
        check_paths([*paths, path])
    except Unreadable as error:
        raise Refusal(Code.INVALID, error.args[0]) from None
    name = source.name.removesuffix(".zip") if source.is_project else name
    return pack(name, [*source.files, Source(path, b"")])


def without_file(project: Source, path: str) -> Source | None:
    files = [file for file in project.files if file.name != path]
    return pack(project.name.removesuffix(".zip"), files) if files else None


def check_size(source: Source) -> None:
    if is_editable(source) and len(source.data) > MAX_SOURCE_KIB * 1024:
        raise Refusal(
            Code.TOO_LARGE, msg("The code is larger than {most} KiB.", most=MAX_SOURCE_KIB)
        )
    if len(source.data) > MAX_PROJECT_MIB * MIB:
        raise Refusal(
            Code.TOO_LARGE,
            msg("{file} is larger than {most} MiB.", file=source.name, most=MAX_PROJECT_MIB),
        )
