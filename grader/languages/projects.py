"""From the files that were handed in to one submission: its entry point, and what it is given."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.languages.builder import CompileError
from grader.languages.dialect import Code
from grader.languages.entries import entry_files
from grader.languages.model import Language, Languages
from grader.languages.paths import MAKEFILES, MANIFESTS, base_name, folder_of, is_test, suffix
from grader.locale import msg
from grader.problem import Problem
from grader.source import Source, Submission

# Every folder may have its own file of such a name.
_COMMON_NAMES = ("__init__.py", "__main__.py", "index.js", "mod.rs", *MANIFESTS)


def assemble(files: Source | Submission, problem: Problem, languages: Languages) -> Submission:
    """With the instructor's files, which replace the student's copies.

    The main file may be one of the instructor's, and is then among `provided` too.
    Raises CompileError when nothing is left that the student wrote.
    """
    package = problem.package
    if package and package.included:
        own = languages.of_source(files if isinstance(files, Source) else files.main).id
        problem = replace(
            problem, provided=package.included.get(own, package.included.get("default", ()))
        )
    if isinstance(files, Source):
        main, *helpers = files.files
        submission = Submission(main, tuple(helpers), is_project=files.is_project)
        is_new = files.is_project or bool(problem.provided)
    else:
        submission, is_new = files, bool(problem.provided) and not files.provided
    if is_new:
        submission = _arranged(submission, problem, languages)
    if package:
        submission = replace(submission, build_limits=tuple(package.build_limits.items()))
    return replace(submission, prelude=problem.prelude, packages=problem.packages)


def language_of(submission: Submission, languages: Languages) -> Language:
    """That of the main file, but C++ for C that is built along with C++."""
    files = (submission.main, *submission.helpers * submission.is_project)
    main, most = languages.of_files(files[:1]), languages.of_files(files)
    return most if most.is_source(submission.main.name) and main.dialect != "cpp" else main


def _arranged(submission: Submission, problem: Problem, languages: Languages) -> Submission:
    files = (submission.main, *submission.helpers)
    language = languages.of_files(files if submission.is_project else files[:1])
    wanted = [name for name in problem.submit if suffix(name) == suffix(files[0].name)]
    if len(wanted) == 1 and not submission.is_project:  # the instructor's files import it so
        files = (Source(wanted[0], files[0].data), *files[1:])
    provided = tuple(_placed(problem.provided, files, language))
    taken = {path for file in provided for path in _with_parents(file.name)}
    given = {file.name for file in provided}
    own = [f for f in files if f.name not in taken and given.isdisjoint(_with_parents(f.name))]
    main = next((file for file in own if language.is_source(file.name)), None)
    if main is None:
        raise CompileError(
            msg(
                "the problem provides its own {files}, so nothing is left of what was handed in",
                files=", ".join(f.name for f in files if language.is_source(f.name)),
            )
        )
    if language.dialect == "c" and not any(suffix(file.name) == ".c" for file in provided):
        # The instructor's C++ may drive a student's C, or a header that could be either.
        kin = (languages.find(file.name) for file in provided)
        language = next((each for each in kin if each and each.dialect == "cpp"), language)
    helpers = tuple(file for file in own if file is not main)
    code = Code(
        replace(submission, main=main, helpers=helpers, is_project=True, provided=provided),
        language,
    )
    drivers = code.dialect.drivers(problem.signature)
    if drivers and len(code.sources) > 1:
        starts = entry_files(code, drivers, problem.submit, settled=False)
        code = starts[0][0]
        if any(start.is_provided for start, *_ in starts):
            return code.submission
    # A lone file needs no name of its own, unless a provided Makefile asks for it.
    if submission.is_project or not given.isdisjoint(MAKEFILES):
        return code.submission
    return replace(submission, helpers=tuple(own[1:]), provided=provided)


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
        if not (paths and is_source and language.is_compiled):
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
