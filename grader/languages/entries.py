"""Finding the file of a project where a run starts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.languages.dialect import MAX_ENTRY_POINTS, Code, Driver
from grader.languages.links import Links, has_main
from grader.languages.paths import base_name, is_header, is_test, main_rank, stem
from grader.syntax import fold
from grader.tasks import FunctionTask, Likelihood, StdioTask

_RUNS_ALONE = re.compile(r"__name__\s*==|require\.main|import\.meta")

_Rated = Iterator[tuple[Code, Likelihood]]


class _Signs(NamedTuple):
    """That a file is where the program starts. The first is the strongest."""

    is_own_work: bool  # and not a test, or a library that the instructor gave
    drives: bool  # it is the instructor's, and is called main or uses the student's files
    is_declared: bool
    runs: bool
    reads_stdin: bool  # itself, or through the files that it uses
    is_unused: bool
    usual_name: int


def entry_files(
    code: Code, drivers: Sequence[Driver], names: Sequence[str] = (), *, settled: bool = True
) -> list[tuple[Code, Driver, Likelihood]]:
    """The files worth trying for each task, the likeliest first, and at least one.

    `names` are those that the problem asks for. With `settled`, the main file of `code` has been
    chosen with them, and so comes first.
    """
    links, rated = Links(code), []
    names = [code.file.name] if settled else names
    for driver in drivers:
        found: _Rated = iter([(code, Likelihood.VERY_LIKELY)])
        if isinstance(driver.task, FunctionTask):
            found = _with_function(links, driver.task, names)
        elif isinstance(driver.task, StdioTask):
            found = _with_main(links, names, is_only_task=len(drivers) == 1)
        rated += [(file, driver, likelihood) for file, likelihood in found][:MAX_ENTRY_POINTS]
    rated.sort(key=lambda each: -each[2])
    return [each for each in rated if each[2] >= Likelihood.UNLIKELY] or rated[:1]


def _with_main(links: Links, names: Sequence[str], *, is_only_task: bool) -> _Rated:
    code = links.code
    needs_main, submission = code.dialect.needs_main, code.submission
    files = {file.name: file for file in (*submission.helpers, *submission.provided)}
    declared = code.dialect.declared_main(files)
    mains = [each for each in code.sources if has_main(each)] if needs_main else code.sources
    users = (c for c in code.sources if not is_test(c.file.name) or c.is_provided)
    used = {each.file.name for user in users for each in links.used(user)}

    def signs(file: Code) -> _Signs:
        path, reached = file.file.name, links.reached(file)
        is_unused, usual = path not in used, main_rank(path)
        runs = needs_main or is_unused or bool(usual or _RUNS_ALONE.search(file.text))
        reads = not code.dialect.grammar or any(each.outline["stdin"] for each in reached)
        drives = is_unused and not all(each.is_provided for each in reached)
        drives &= reads or (not is_test(path) and (needs_main or bool(file.outline["prints"])))
        drives |= stem(path).lower() == "main" and (needs_main or is_unused)
        drives &= file.is_provided
        is_own_work = bool(drives or usual) if file.is_provided else not is_test(path)
        is_declared = path in declared or (reads and is_unused and _is_named(file, names))
        return _Signs(is_own_work, drives, is_declared, runs, reads, is_unused, usual)

    ranked = sorted(
        ((signs(each), each) for each in mains),
        key=lambda pair: (pair[0], not pair[1].is_provided, -len(pair[1].file.name)),
        reverse=True,
    )
    if not ranked:
        own = (each for each in code.sources if not each.is_provided)
        yield max(own, key=lambda c: main_rank(c.file.name), default=code), Likelihood.DEFAULT
        return
    best, file = ranked[0]
    likelihood = Likelihood.VERY_LIKELY if best.reads_stdin or is_only_task else Likelihood.PRINTS
    if best.reads_stdin and (file.outline["prompt"] or not best.is_own_work):
        likelihood = Likelihood.POSSIBLE
    yield file, likelihood
    for other, file in ranked[1:]:
        # The instructor's program is not given up for one of the student's that does better.
        if other[:2] == best[:2] and other.runs and other.reads_stdin >= best.reads_stdin:
            is_equal = other[3:] == best[3:]
            yield file, likelihood if is_equal else min(likelihood, Likelihood.UNLIKELY)


def _with_function(links: Links, task: FunctionTask, names: Sequence[str]) -> _Rated:
    code = links.code
    mains = (each for each in code.sources if main_rank(each.file.name) or has_main(each))
    in_use = {each.file.name for main in mains for each in links.reached(main)}

    def rank(file: Code) -> tuple[int, ...]:
        path = file.file.name
        likelihood = task.likelihood(file.outline) if task.may_be_in(file.text) else Likelihood.NONE
        is_named = main_rank(path) > 0 or fold(stem(path)) == fold(task.signature.name)
        hints = not is_header(path), _is_named(file, names), path in in_use, is_named, -len(path)
        return likelihood, not file.is_provided, not is_test(path), *hints

    files = [
        each
        for each in code.sources
        if not (each.is_provided and all(used.is_provided for used in links.reached(each)))
    ]
    ranked = sorted(((rank(each), each) for each in files), key=lambda p: p[0], reverse=True)
    best, first = ranked[0]
    # A file with another of the wanted functions is a part of the same reading.
    wanted = next((each for each in task.wanted if task.candidates(first.outline, each)), None)
    for signs, file in ranked:
        if signs[:4] == best[:4] and (not wanted or task.candidates(file.outline, wanted)):
            yield file, Likelihood(signs[0])


def _is_named(file: Code, names: Sequence[str]) -> bool:
    return file.file.name in names or base_name(file.file.name) in names
