"""What was uploaded, as one source. An archive is always opened, so nobody can forge a project."""

from collections.abc import Sequence

from grader.archives import is_archive
from grader.errors import InputError
from grader.files import MIB
from grader.locale import msg
from grader.notebook import is_notebook
from grader.project import read_upload
from grader.source import Source
from grader.web.refusal import Code, Refusal, as_refusal

MAX_SOURCE_KIB = 256
MAX_PROJECT_MIB = 8  # or notebook; the database keeps every attempt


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
