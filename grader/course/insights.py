"""What only the whole class shows: shared bugs, doubtful cases and similar pairs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from grader import cache
from grader.feedback import group_bugs, suspicious_cases
from grader.languages import Languages
from grader.problem import Problem
from grader.result.classroom import ClassResult, SimilarPair
from grader.source import Source


def add_insights(
    graded: ClassResult,
    problems: Iterable[Problem],
    sources: Mapping[str, Source],
    languages: Languages,
) -> ClassResult:
    results = [(student.id, result) for student in graded.students for result in student.results]
    similar = [pair for each in problems for pair in _similar(graded, each, sources, languages)]
    return replace(
        graded,
        bugs=tuple(group_bugs(results)),
        warnings=(*graded.warnings, *suspicious_cases([result for _, result in results])),
        similar=tuple(sorted(similar, key=lambda pair: -pair.similarity)),
    )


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
            (student, Source(file, sources[sha256].data))
            for (file, sha256), student in files.items()
        )
        return find_similar(problem, submissions, languages)

    key = cache.digest(problem.digest, files, languages, cache.code_version())
    return cache.remember("similar", key, find)
