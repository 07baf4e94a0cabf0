"""Which problem a file is for, from its name or its function."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePath

from grader.errors import JudgeError
from grader.languages.dialect import Code
from grader.languages.model import Languages
from grader.problem import Problem
from grader.source import Source, Submission
from grader.syntax import fold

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
    newer: Collection[str] = (),
) -> list[Problem]:
    """The candidates: one when the file says which, several when it is ambiguous, or none.

    A problem whose id is in `newer` never takes a file from the others, unless all that pointed
    to them was a part of its own name, as "combination" is of combination_sum.py.
    """
    stem = PurePath(source.name).stem
    if path and not source.is_project and path.name != source.name:
        path /= source.name  # it was the only file in this folder or archive
    folders = path.parts[-2::-1][:2] if path and len(path.parts) > 1 else ()
    older = [problem for problem in problems if problem.id not in newer]
    found = _candidates(source, languages, older, stem, folders)
    if len(older) == len(problems):
        return found
    names = {known for p in problems if p.id in newer for known in _names(p)}
    names = {name for name in names if not _hinted_in(name, older)}
    stem_left, *folders_left = (_without(names, name) for name in (stem, *folders))
    if found and _candidates(source, languages, older, stem_left, folders_left):
        return found
    return _candidates(source, languages, problems, stem, folders)


def _candidates(
    source: Source,
    languages: Languages,
    problems: Sequence[Problem],
    stem: str,
    folders: Sequence[str],
) -> list[Problem]:
    """The surest sign wins, and the weaker ones only settle its ties."""
    code = [file for file in source.files if languages.find(file.name)]
    paths = [PurePath(file.name).with_suffix("").parts for file in code if source.is_project]
    names = {PurePath(file.name).name for file in source.files}
    signs = [
        [p for p in problems if _joined(stem) == _joined(p.id)],
        [p for p in problems if names & {PurePath(name).name for name in p.submit}],
        named_in(stem, problems),
        [p for p in problems if any(_joined(p.id) in map(_joined, path) for path in paths)],
        _of_any(_by_function(file, languages, problems) for file in code),
        _hinted_in(stem, problems),
        _of_any(named_in(part, problems) for path in paths for part in path),
        *(named_in(folder, problems) for folder in folders),
        *(_hinted_in(folder, problems, strictly=True) for folder in folders[:1]),
    ]
    candidates: list[Problem] = []
    for sign in signs:
        ids = {problem.id for problem in sign}
        candidates = [p for p in candidates if p.id in ids] or candidates or sign
    return candidates


def _of_any(found: Iterable[list[Problem]]) -> list[Problem]:
    return list({problem.id: problem for each in found for problem in each}.values())


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def _joined(name: str) -> str:
    return "".join(_words(name))


def _stretches(name: str) -> set[str]:
    """Each stretch of whole words, joined: hw2_num_islands holds numislands."""
    words = _words(name)[:32]
    return {"".join(words[i:j]) for j in range(len(words) + 1) for i in range(j)}


def _names(problem: Problem) -> set[str]:
    return set(map(_joined, (problem.id, *problem.title.values())))


def _without(names: set[str], name: str) -> str:
    """Less the longest stretch of words that is one of the names."""
    words = _words(name)[:32]
    spans = [(i, j) for j in range(len(words) + 1) for i in range(j)]
    for i, j in sorted(spans, key=lambda span: span[0] - span[1]):
        if "".join(words[i:j]) in names:
            return " ".join(words[:i] + words[j:])
    return name


def named_in(name: str, problems: Sequence[Problem]) -> list[Problem]:
    stretches = _stretches(name)
    found = {
        known: problem for problem in problems for known in _names(problem) if known in stretches
    }
    longest = {p.id for known, p in found.items() if not any(known in k != known for k in found)}
    return [problem for problem in problems if problem.id in longest]


def _hinted_in(name: str, problems: Sequence[Problem], *, strictly: bool = False) -> list[Problem]:
    """Short forms: a telling word of the id or title, or the start of one."""
    stretches = {each.removesuffix("s") for each in _stretches(name) - _FILLERS}
    stretches = {each for each in stretches if len(each) >= _SHORTEST_PREFIX or not each.isascii()}
    if strictly:
        stretches &= {_joined(name).removesuffix("s")}

    def score(problem: Problem) -> int:
        forms = _stretches(problem.id).union(*map(_stretches, problem.title.values())) - _FILLERS
        own = {each for each in stretches if any(form.startswith(each) for form in forms)}
        return max(map(len, own), default=0)

    scores = [score(problem) for problem in problems]
    return [p for p, own in zip(problems, scores, strict=True) if own == max(scores) > 0]


def defines_function(source: Source, languages: Languages, problem: Problem) -> bool:
    return bool(_by_function(source, languages, [problem]))


def _by_function(
    source: Source, languages: Languages, problems: Sequence[Problem]
) -> list[Problem]:
    language = languages.find(source.name)
    text = fold(source.text)
    named = [(p, names) for p in problems if (names := {n for n in _wanted(p) if n in text})]
    if language is None or not named:
        return []
    try:
        outline = Code(Submission(source), language).outline
    except JudgeError:  # a mention of the name is then the best sign
        return [problem for problem, _ in named]
    functions = {fold(function.name) for function in outline.functions}
    classes = set(map(fold, outline.names("class")))
    return [
        problem
        for problem, names in named
        if names & functions
        or (problem.signature and problem.signature.is_class and names & classes)
    ]


def _wanted(problem: Problem) -> list[str]:
    """The names of its functions, or of its class."""
    if (signature := problem.signature) is None:
        return []
    return [fold(each.name) for each in signature.functions[: 1 if signature.is_class else None]]
