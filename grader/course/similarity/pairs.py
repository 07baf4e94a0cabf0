"""Ranking pairs by the shingles (short sequences of tokens) that only they share."""

import heapq
import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from grader.course.intake.guessing import is_among
from grader.course.intake.links import family_of
from grader.course.similarity.shingles import shingles
from grader.languages import Language, Languages, starter, styles
from grader.problem import Problem
from grader.result.classroom import CopiedLines, Copy, SimilarPair
from grader.source import Source

MIN_SIMILARITY = 0.5
MOST_PAIRS = 50  # of one exercise
# A shingle is ignored as common knowledge when a quarter of the class has it. The lower bound keeps
# a group of copies visible in a small class; the upper one keeps the work linear in a large class.
_COMMON_SHARE, _COMMON_FEWEST, _COMMON_MOST = 0.25, 5, 30
# Added to each file's weight, so that a few lines in common are never proof.
_MARGIN = 8.0


@dataclass(frozen=True)
class _File:
    student: str
    source: Source
    code: Sequence[Source]
    shingles: Sequence[int]  # the hashes alone: a whole class's lines would not fit in memory


def find_similar(
    problem: Problem, submissions: Iterable[tuple[str, Source]], languages: Languages
) -> list[SimilarPair]:
    """The most similar pairs first, given each student's id and file."""
    by_language: dict[Language, list[_File]] = defaultdict(list)
    for student, source in submissions:
        if own := _own_code(source, problem, languages):
            language = languages.of_source(source)
            hashes = {key for file in own for key in shingles(file, language.id)}
            by_language[language].append(_File(student, source, own, array("L", sorted(hashes))))
    pairs = [pair for group in by_language.items() for pair in _compare(problem, *group)]
    return sorted(pairs, key=lambda pair: -pair.similarity)[:MOST_PAIRS]


def _own_code(source: Source, problem: Problem, languages: Languages) -> list[Source]:
    """Without data, and without a project's copies of the instructor's files."""
    given = [file.name for file in (*problem.provided, *problem.tests) if source.is_project]
    code = [file for file in source.files if not is_among([file.name], given)]
    if not any(languages.find(file.name) for file in code):
        return []
    return [file for file in code if languages.find(file.name) or family_of(file.name)]


def _compare(problem: Problem, language: Language, files: list[_File]) -> Iterator[SimilarPair]:
    holders = _rare_shingles(problem, language, files)

    def copy(file: _File, common: set[int]) -> Copy:
        matching = []
        for each in file.code:
            lines_of = shingles(each, language.id)
            lines = {line for shingle in common & lines_of.keys() for line in lines_of[shingle]}
            matching.append(CopiedLines(each.name, tuple(sorted(lines))))
        whole = Copy(file.student, file.source.name, file.source.sha256, ())
        if file.source.is_project:
            return replace(whole, files=tuple(each for each in matching if each.lines))
        return replace(whole, lines=matching[0].lines)

    for similarity, *pair in heapq.nlargest(MOST_PAIRS, _similar_pairs(files, holders)):
        first, second = (files[at] for at in pair)
        common = {
            shingle
            for shingle in set(first.shingles).intersection(second.shingles)
            if shingle in holders
        }
        yield SimilarPair(
            problem.id, round(similarity, 3), copy(first, common), copy(second, common)
        )


def _similar_pairs(
    files: list[_File], holders: dict[int, list[int]]
) -> Iterator[tuple[float, int, int]]:
    """The similarity of each pair that has enough, and the places of its two files."""
    weights = []
    for second, file in enumerate(files):
        weights.append(_MARGIN)
        shared: dict[int, float] = defaultdict(float)
        for others in filter(None, map(holders.get, file.shingles)):
            weight = 1 / math.log2(max(len(others), 2))
            weights[second] += weight
            for first in others[: others.index(second)]:
                shared[first] += weight
        for first, common in shared.items():
            # Mostly against the shorter file, so that padding a copy with dead code hides little.
            shorter, longer = sorted((weights[first], weights[second]))
            if (similarity := common / (0.75 * shorter + 0.25 * longer)) >= MIN_SIMILARITY:
                # The margin decides what is listed. An exact copy is still 100% alike.
                yield (1 if files[first].shingles == file.shingles else similarity), first, second


def _rare_shingles(
    problem: Problem, language: Language, files: list[_File]
) -> dict[int, list[int]]:
    """The files that have each shingle, unless it is in the starter or common knowledge."""
    holders: dict[int, list[int]] = defaultdict(list)
    for at, file in enumerate(files):
        for shingle in file.shingles:
            holders[shingle].append(at)
    starters = [starter(problem, language, style) for style in styles(problem, language)]
    starters += [*problem.starters, *problem.provided, *problem.tests]
    given = {shingle for source in starters for shingle in shingles(source, language.id)}
    most = min(max(_COMMON_SHARE * len(files), _COMMON_FEWEST), _COMMON_MOST)
    return {
        shingle: some
        for shingle, some in holders.items()
        if len(some) <= most and shingle not in given
    }
