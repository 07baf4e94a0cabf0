"""The data files of a submission, which a program opens by a relative path."""

import re

from grader.languages.dialect import Code
from grader.languages.paths import MANIFESTS, base_name, folder_of, stem
from grader.source import Source

_CODE = re.compile(r"(?i).*\.(py|ipynb|c|cc|cpp|h|hpp|java|[cm]?js|go|rs|o|a)")


def data_files(code: Code) -> dict[str, bytes]:
    """What a run finds in its working folder.

    They are written for each case, so of a student's files only those that the code names.
    """
    submission, language = code.submission, code.language
    own = submission.helpers * submission.is_project
    if not (own or submission.provided):
        return {}
    text = "\n".join(each.text for each in code.sources)
    # Of a course's own language we know no more than that it may load its code from there.
    loads_code = not (code.dialect.grammar or language.is_compiled)
    quoted = (text if loads_code else " ".join(re.findall(r"""["'`].*["'`]""", text))).casefold()

    def is_named(file: Source) -> bool:
        names = (stem(file.name).rstrip("0123456789"), base_name(folder_of(file.name)[:-1]))
        return any(name and name.casefold() in quoted for name in names)

    files = {
        file.name: file.data
        for file in (*filter(is_named, own), *submission.provided)
        if (loads_code or not (language.is_source(file.name) or _CODE.fullmatch(file.name)))
        and base_name(file.name) not in MANIFESTS
    }
    # The program may have been run from its own folder.
    home, taken = folder_of(code.file.name), {path.partition("/")[0] for path in files}
    beside = {path.removeprefix(home): data for path, data in files.items()}
    return files | {
        path: data for path, data in beside.items() if path.partition("/")[0] not in taken
    }
