"""Ranking pairs by the runs of tokens that they share and few others do."""

import heapq
import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader.course.similarity.shingles import shingles
from grader.languages import Language, Languages, starter, styles
from grader.problem import Problem
from grader.result.classroom import Copy, SimilarPair
from grader.source import Source

MIN_SIMILARITY = 0.5
MOST_PAIRS = 50  # of one exercise
# A run is the textbook's when a quarter of the class has it. The lower bound keeps a ring of
# copies visible in a small class; the upper one keeps the work linear in a large class.
_TEXTBOOK_SHARE, _TEXTBOOK_FEWEST, _TEXTBOOK_MOST = 0.25, 5, 30
# Added to each file's weight, so that a few lines in common are never proof.
_DOUBT = 8.0


@dataclass(frozen=True)
class _File:
    student: str
    source: Source
    runs: Sequence[int]  # the hashes alone: a whole class's lines would not fit in memory


def find_similar(
    problem: Problem, submissions: Iterable[tuple[str, Source]], languages: Languages
) -> list[SimilarPair]:
    """The most similar pairs first, given each student's id and file."""
    by_language: dict[Language, list[_File]] = defaultdict(list)
    for student, source in submissions:
        if language := languages.find(source.name):
            runs = array("L", shingles(source, language.id))
            by_language[language].append(_File(student, source, runs))
    pairs = [pair for group in by_language.items() for pair in _compare(problem, *group)]
    return sorted(pairs, key=lambda pair: -pair.similarity)[:MOST_PAIRS]


def _compare(problem: Problem, language: Language, files: list[_File]) -> Iterator[SimilarPair]:
    holders = _telling_runs(problem, language, files)

    def copy(file: _File, common: set[int]) -> Copy:
        lines_of = shingles(file.source, language.id)
        lines = sorted({line for run in common for line in lines_of[run]})
        return Copy(file.student, file.source.name, file.source.sha256, tuple(lines))

    for similarity, *pair in heapq.nlargest(MOST_PAIRS, _suspects(files, holders)):
        first, second = (files[at] for at in pair)
        common = {run for run in set(first.runs).intersection(second.runs) if run in holders}
        yield SimilarPair(
            problem.id, round(similarity, 3), copy(first, common), copy(second, common)
        )


def _suspects(
    files: list[_File], holders: dict[int, list[int]]
) -> Iterator[tuple[float, int, int]]:
    """The similarity of each pair that has enough, and the places of its two files."""
    weights = []
    for second, file in enumerate(files):
        weights.append(_DOUBT)
        shared: dict[int, float] = defaultdict(float)
        for others in filter(None, map(holders.get, file.runs)):
            weight = 1 / math.log2(max(len(others), 2))
            weights[second] += weight
            for first in others[: others.index(second)]:
                shared[first] += weight
        for first, common in shared.items():
            # Mostly against the shorter file, so that padding a copy with dead code hides little.
            shorter, longer = sorted((weights[first], weights[second]))
            if (similarity := common / (0.75 * shorter + 0.25 * longer)) >= MIN_SIMILARITY:
                yield similarity, first, second


def _telling_runs(problem: Problem, language: Language, files: list[_File]) -> dict[int, list[int]]:
    """Each run that is neither the starter's nor the textbook's, and the files that have it."""
    holders: dict[int, list[int]] = defaultdict(list)
    for at, file in enumerate(files):
        for run in file.runs:
            holders[run].append(at)
    starters = (starter(problem, language, style) for style in styles(problem, language))
    given = {run for source in starters for run in shingles(source, language.id)}
    most = min(max(_TEXTBOOK_SHARE * len(files), _TEXTBOOK_FEWEST), _TEXTBOOK_MOST)
    return {run: some for run, some in holders.items() if len(some) <= most and run not in given}
