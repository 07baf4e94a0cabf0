"""From the files that were handed in to one submission: its entry point, and what it is given."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.languages.builder import CompileError
from grader.languages.dialect import Code
from grader.languages.entries import entry_files
from grader.languages.model import Language, Languages
from grader.languages.paths import MAKEFILES, MANIFESTS, base_name, folder_of, is_test, stem, suffix
from grader.locale import msg
from grader.problem import Problem
from grader.source import Source, Submission

# Every folder may have its own file of such a name.
_COMMON_NAMES = ("__init__.py", "__main__.py", "index.js", "mod.rs", *MANIFESTS)
_CODE = re.compile(r"(?i).*\.(py|ipynb|c|cc|cpp|h|hpp|java|[cm]?js|go|rs|o|a)")


def assemble(files: Source | Submission, problem: Problem, languages: Languages) -> Submission:
    """With the instructor's files, which replace the student's copies.

    The main file may be one of the instructor's, and is then among `provided` too.
    Raises CompileError when nothing is left that the student wrote.
    """
    if isinstance(files, Source):
        files = _from_source(files, problem, languages)
    provided = files.provided or problem.provided
    return replace(files, provided=provided, prelude=problem.prelude, packages=problem.packages)


def language_of(submission: Submission, languages: Languages) -> Language:
    """That of the main file, but C++ for C that is built along with C++."""
    files = (submission.main, *submission.helpers * submission.is_project)
    main, most = languages.of_files(files[:1]), languages.of_files(files)
    return most if most.is_source(submission.main.name) and main.dialect != "cpp" else main


def _from_source(source: Source, problem: Problem, languages: Languages) -> Submission:
    if not (source.is_project or problem.provided):
        return Submission(source)
    language = languages.of_source(source)
    provided = tuple(_placed(problem.provided, source.files, language))
    taken = {path for file in provided for path in _with_parents(file.name)}
    given = {file.name for file in provided}
    own = [f for f in source.files if f.name not in taken and given.isdisjoint(_with_parents(f.name))]
    main = next((file for file in own if language.is_source(file.name)), None)
    if main is None:
        raise CompileError(
            msg(
                "the problem provides its own {files}, so nothing is left of what was handed in",
                files=", ".join(f.name for f in source.files if language.is_source(f.name)),
            )
        )
    if language.dialect == "c" and not any(suffix(file.name) == ".c" for file in provided):
        # The instructor's C++ may drive a student's C, or a header that could be either.
        kin = (languages.find(file.name) for file in provided)
        language = next((each for each in kin if each and each.dialect == "cpp"), language)
    helpers = tuple(file for file in own if file is not main)
    code = Code(Submission(main, helpers, is_project=True, provided=provided), language)
    drivers = code.dialect.drivers(problem.signature)
    if drivers and len(code.sources) > 1:
        starts = entry_files(code, drivers, getattr(problem, "submit", ()), settled=False)
        code = starts[0][0]
        if any(start.is_provided for start, *_ in starts):
            return code.submission
    # A lone file needs no name of its own, unless a provided Makefile asks for it.
    is_project = source.is_project or not given.isdisjoint(MAKEFILES)
    return replace(code.submission, is_project=is_project)


def _placed(given: Sequence[Source], own: Sequence[Source], language: Language) -> Iterator[Source]:
    """Each provided file where the student's copy lay, or else beside the student's code."""
    folders = [folder_of(f.name) for f in own if language.is_source(f.name) and not is_test(f.name)]
    home = folder_of(posixpath.commonprefix(folders))
    names = {file.name for file in given}
    for file in given:
        paths = [each.name for each in own if _is_copy(each.name, file.name, names)]
        is_source = language.is_source(file.name)
        if not paths and is_source and "/" not in file.name:
            paths = [home + file.name]
        # A compiler would find what it defines twice.
        if not (paths and is_source and language.artifacts):
            paths.append(file.name)
        yield from (Source(path, file.data) for path in dict.fromkeys(paths))


def _is_copy(own: str, given: str, all_given: set[str]) -> bool:
    if own in all_given:
        return own == given
    name = base_name(given)
    if name in _COMMON_NAMES or sum(base_name(each) == name for each in all_given) > 1:
        return "/" in given and own.endswith(f"/{given}")
    return base_name(own).casefold() == name.casefold()


def _with_parents(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]


def data_files(code: Code) -> dict[str, bytes]:
    """What a run finds in its working folder.

    They are written for each case, so of a student's files only those that the code names.
    """
    submission, language = code.submission, code.language
    own = submission.helpers * submission.is_project
    if not (own or submission.provided):
        return {}
    text = "\n".join(each.text for each in code.sources)
    quoted = " ".join(re.findall(r"""["'`].*["'`]""", text)).casefold()

    def is_named(file: Source) -> bool:
        names = (stem(file.name).rstrip("0123456789"), base_name(folder_of(file.name)[:-1]))
        return any(name and name.casefold() in quoted for name in names)

    files = {
        file.name: file.data
        for file in (*filter(is_named, own), *submission.provided)
        if not (language.is_source(file.name) or _CODE.fullmatch(file.name))
        and base_name(file.name) not in MAKEFILES
    }
    # The program may have been run from its own folder.
    home, taken = folder_of(code.file.name), {path.partition("/")[0] for path in files}
    beside = {path.removeprefix(home): data for path, data in files.items()}
    return files | {path: data for path, data in beside.items() if path.partition("/")[0] not in taken}
