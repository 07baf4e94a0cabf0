"""Which problem a file is for, from its name or its function."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from grader.languages.dialects import dialect_of
from grader.languages.model import Languages
from grader.languages.scan import fold
from grader.problem import Problem
from grader.source import Source

# Words that say nothing about which problem is meant.
_FILLERS = {"solve", "solution", "num", "number", "main", "problem", "the", "and", "all", "of"}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")
_SHORTEST_PREFIX = 4


def guess_problem(
    source: Source,
    languages: Languages,
    problems: Sequence[Problem],
    *,
    path: PurePath | None = None,
) -> list[Problem]:
    """The candidates: one when the file says which, several when it is ambiguous, or none.

    The surest sign wins, and the weaker ones only settle its ties.
    """
    stem = PurePath(source.name).stem
    folders = path.parts[-2::-1][:2] if path and len(path.parts) > 1 else ()
    signs = [
        [p for p in problems if _joined(stem) == _joined(p.id)],
        _named_in(stem, problems),
        _by_function(source, languages, problems),
        _hinted_in(stem, problems),
        *(_named_in(folder, problems) for folder in folders),
        *(_hinted_in(folder, problems, strictly=True) for folder in folders[:1]),
    ]
    candidates: list[Problem] = []
    for sign in signs:
        ids = {problem.id for problem in sign}
        candidates = [p for p in candidates if p.id in ids] or candidates or sign
    return candidates


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def _joined(name: str) -> str:
    return "".join(_words(name))


def _runs(name: str) -> set[str]:
    """Each stretch of whole words, joined: hw2_num_islands holds numislands."""
    words = _words(name)[:32]
    return {"".join(words[i:j]) for j in range(len(words) + 1) for i in range(j)}


def _named_in(name: str, problems: Sequence[Problem]) -> list[Problem]:
    runs = _runs(name)
    found = {
        known: problem
        for problem in problems
        for known in map(_joined, (problem.id, *problem.title.values()))
        if known in runs
    }
    longest = {p.id for known, p in found.items() if not any(known in k != known for k in found)}
    return [problem for problem in problems if problem.id in longest]


def _hinted_in(name: str, problems: Sequence[Problem], *, strictly: bool = False) -> list[Problem]:
    """Short forms: a telling word of the id or title, or the start of one."""
    runs = {run.removesuffix("s") for run in _runs(name) - _FILLERS}
    runs = {run for run in runs if len(run) >= _SHORTEST_PREFIX or not run.isascii()}
    if strictly:
        runs &= {_joined(name).removesuffix("s")}

    def score(problem: Problem) -> int:
        forms = _runs(problem.id).union(*map(_runs, problem.title.values())) - _FILLERS
        own = {run for run in runs if any(form.startswith(run) for form in forms)}
        return max(map(len, own), default=0)

    scores = [score(problem) for problem in problems]
    return [p for p, own in zip(problems, scores, strict=True) if own == max(scores) > 0]


def _by_function(
    source: Source, languages: Languages, problems: Sequence[Problem]
) -> list[Problem]:
    language = languages.find(source.name)
    if language is None:
        return []
    dialect = dialect_of(language)
    defined = {fold(function.name) for function in dialect.functions(dialect.mask(source.text))}
    return [p for p in problems if p.signature and fold(p.signature.name) in defined]
