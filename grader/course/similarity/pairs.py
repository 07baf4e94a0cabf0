"""Ranking pairs by the runs of tokens that they share and few others do."""

import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from grader.course.similarity.shingles import Shingles, shingles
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
    language: Language
    runs: Shingles


def find_similar(
    problem: Problem, submissions: Iterable[tuple[str, Source]], languages: Languages
) -> list[SimilarPair]:
    """The most similar pairs first, given each student's id and file."""
    by_language: dict[str, list[_File]] = defaultdict(list)
    for student, source in submissions:
        if language := languages.find(source.name):
            file = _File(student, source, language, shingles(source, language.id))
            by_language[language.id].append(file)
    pairs = [
        pair for files in by_language.values() if files[1:] for pair in _compare(problem, files)
    ]
    return sorted(pairs, key=lambda pair: -pair.similarity)[:MOST_PAIRS]


def _compare(problem: Problem, files: list[_File]) -> list[SimilarPair]:
    telling = _telling_runs(problem, files)
    weights = [_DOUBT] * len(files)
    shared: dict[tuple[int, int], float] = defaultdict(float)
    for holders in telling.values():
        weight = 1 / math.log2(max(len(holders), 2))
        for holder in holders:
            weights[holder] += weight
        for pair in itertools.combinations(holders, 2):
            shared[pair] += weight

    def similarity(pair: tuple[int, int]) -> float:
        # Mostly against the shorter file, so that padding a copy with dead code hides little.
        shorter, longer = sorted(weights[at] for at in pair)
        return shared[pair] / (0.75 * shorter + 0.25 * longer)

    suspects = (pair for pair in shared if similarity(pair) >= MIN_SIMILARITY)
    found = []
    for pair in heapq.nlargest(MOST_PAIRS, suspects, key=similarity):
        first, second = (files[at] for at in pair)
        common = {run for run in first.runs if run in second.runs and run in telling}
        score = round(similarity(pair), 3)
        found.append(SimilarPair(problem.id, score, _copy(first, common), _copy(second, common)))
    return found


def _telling_runs(problem: Problem, files: list[_File]) -> dict[int, list[int]]:
    """Each run that is neither the starter's nor the textbook's, and the files that have it."""
    holders: dict[int, list[int]] = defaultdict(list)
    for at, file in enumerate(files):
        for run in file.runs:
            holders[run].append(at)
    language = files[0].language
    starters = (starter(problem, language, style) for style in styles(problem, language))
    given = {run for source in starters for run in shingles(source, language.id)}
    most = min(max(_TEXTBOOK_SHARE * len(files), _TEXTBOOK_FEWEST), _TEXTBOOK_MOST)
    return {run: some for run, some in holders.items() if len(some) <= most and run not in given}


def _copy(file: _File, common: set[int]) -> Copy:
    lines = sorted({line for run in common for line in file.runs[run]})
    return Copy(file.student, file.source.name, file.source.sha256, tuple(lines))
