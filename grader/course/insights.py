"""What only the whole class shows: shared bugs, doubtful cases and similar pairs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from grader import cache
from grader.course.roster.names import listed
from grader.feedback import group_bugs, suspicious_cases
from grader.languages import Languages
from grader.locale import plural
from grader.problem import Problem
from grader.result import Result
from grader.result.classroom import ClassResult, SimilarPair
from grader.source import Source


def add_insights(
    graded: ClassResult,
    problems: Iterable[Problem],
    sources: Mapping[str, Source],
    languages: Languages,
    every_attempt: Sequence[tuple[str, Result]] = (),
) -> ClassResult:
    """`every_attempt` has students' ids with all their results, even those that do not count."""
    results = [(student.id, result) for student in graded.students for result in student.results]
    similar = [pair for each in problems for pair in _similar(graded, each, sources, languages)]
    return replace(
        graded,
        bugs=tuple(group_bugs(results)),
        warnings=(
            *near_limit_warnings(every_attempt or results),
            *graded.warnings,
            *suspicious_cases([result for _, result in results]),
        ),
        similar=tuple(sorted(similar, key=lambda pair: -pair.similarity)),
    )


def near_limit_warnings(results: Iterable[tuple[str, Result]]) -> list[str]:
    names = list({f"{id} {each.problem}": None for id, each in results if each.near_time_limit})
    if not names:
        return []
    warning = plural(
        "{n:,} submission was only just over the time limit ({names}), so a busy machine may have "
        "cost it points. When the machine is quiet, run the batch again with `--rejudge --jobs 1`, "
        "or use Regrade on the web judge.",
        "{n:,} submissions were only just over the time limit ({names}), so a busy machine may "
        "have cost them points. When the machine is quiet, run the batch again with `--rejudge "
        "--jobs 1`, or use Regrade on the web judge.",
        len(names),
        names=listed(names),
    )
    return [warning]


def _similar(
    graded: ClassResult, problem: Problem, sources: Mapping[str, Source], languages: Languages
) -> list[SimilarPair]:
    files: dict[tuple[str, str], str] = {}
    for student in graded.students:
        for result in student.results:
            if result.problem == problem.id:  # a team's members share one file, and are no pair
                files.setdefault((result.file, result.sha256), student.id)

    def find() -> list[SimilarPair]:
        from grader.course.similarity import find_similar

        submissions = (
            (student, sources[sha256].renamed(file)) for (file, sha256), student in files.items()
        )
        return find_similar(problem, submissions, languages)

    key = cache.digest(problem.digest, files, languages, cache.code_version())
    return cache.remember("similar", key, find)
