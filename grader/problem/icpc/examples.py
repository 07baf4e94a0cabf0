"""The solutions under `submissions/`, and what each of them must get."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from grader.locale import joined, msg
from grader.problem.icpc.files import Files, UnsupportedError
from grader.problem.icpc.spec import Requirement
from grader.problem.model import Example, Expectation
from grader.result import Verdict
from grader.yamlfile import Document, Where

_FOLDERS: dict[str, dict[str, Any]] = {
    "accepted": {"permitted": ("AC",)},
    "wrong_answer": {"permitted": ("AC", "WA"), "required": ("WA",)},
    "time_limit_exceeded": {"permitted": ("AC", "TLE"), "required": ("TLE",)},
    "run_time_error": {"permitted": ("AC", "RTE"), "required": ("RTE",)},
    "rejected": {"required": ("WA", "TLE", "RTE")},
    "brute_force": {"permitted": ("AC", "TLE", "RTE"), "required": ("TLE", "RTE")},
}
_LEGACY_FOLDERS: dict[str, dict[str, Any]] = _FOLDERS | {
    "wrong_answer": _FOLDERS["wrong_answer"] | {"use_for_time_limit": False},
    "time_limit_exceeded": {"permitted": ("AC", "WA", "TLE"), "required": ("TLE",)},
    "run_time_error": {"required": ("RTE",)},
}
_LEAST_POINTS = 0.01  # scores are rounded to this


@dataclass(frozen=True)
class _Entry:
    submissions: str  # globs
    cases: str
    requirement: Requirement


def read_examples(
    files: Files, cases: Sequence[str], max_score: float
) -> tuple[tuple[Example, ...], tuple[str, ...]]:
    """Those that can be checked, and why each of the others cannot."""
    entries = list(_entries(files, cases, max_score))
    examples, unused = [], []
    for folder in files.entries(files.root / "submissions"):
        for path in files.entries(folder):
            name = f"{folder.name}/{path.name}"
            own = [entry for entry in entries if _matches(entry.submissions, name)]
            entrypoint = next(filter(None, (entry.requirement.entrypoint for entry in own)), "")
            try:
                if not own:
                    raise UnsupportedError(msg("nothing says what its folder must get"))
                if any(entry.requirement.language == "python2" for entry in own):
                    raise UnsupportedError(msg("Python 2 is not supported"))
                program = files.submission(path, entrypoint)
            except UnsupportedError as why:
                unused.append(joined(": ", [f"submissions/{name}", why]))
            else:
                examples.append(Example(name, program, _expectations(own, cases)))
    return tuple(examples), tuple(unused)


def _entries(files: Files, cases: Sequence[str], max_score: float) -> Iterator[_Entry]:
    defaults = dict(_LEGACY_FOLDERS if files.spec.is_legacy else _FOLDERS)
    defaults["partially_accepted"] = {"score": (_LEAST_POINTS, max_score - _LEAST_POINTS)}
    path = files.root / "submissions" / "submissions.yaml"
    if files.reader.is_file(path):
        document = files.reader.document(path)
        for glob in _mapping(document, document.value, ()):
            entry = _mapping(document, document.value[glob], (glob,))
            parts = [key for key in entry if any(_matches(key, case) for case in cases)]
            whole = {key: value for key, value in entry.items() if key not in parts}
            whole = defaults.pop(glob, {}) | whole
            yield _Entry(glob, "*", document.parse_part(Requirement, whole, (glob,)))
            for key in parts:
                yield _Entry(glob, key, document.parse_part(Requirement, entry[key], (glob, key)))
    for folder, keys in defaults.items():
        yield _Entry(folder, "*", Requirement(**keys))


def _mapping(document: Document, value: object, where: Where) -> dict[str, Any]:
    if value and not isinstance(value, dict):
        raise document.error(where, msg("should be a mapping of keys to values"))
    return value if isinstance(value, dict) else {}


def _expectations(entries: list[_Entry], cases: Sequence[str]) -> tuple[Expectation, ...]:
    expectations = [_expectation(entry, cases) for entry in entries]
    if any(e.cases == "*" and e.requirement.use_for_time_limit is False for e in entries):
        return tuple(replace(each, sets_time_limit=False) for each in expectations)
    return tuple(expectations)


def _expectation(entry: _Entry, cases: Sequence[str]) -> Expectation:
    given = entry.requirement
    use = given.use_for_time_limit
    return Expectation(
        tuple(case for case in cases if _matches(entry.cases, case)),
        _verdicts(given.permitted),
        _verdicts(given.required),
        (given.score[0], given.score[-1]) if given.score else None,
        given.message,
        use == "lower" or (use is True and "TLE" not in given.permitted),
    )


def _verdicts(names: Sequence[str]) -> tuple[Verdict, ...]:
    return tuple(Verdict.RE if name == "RTE" else Verdict(name) for name in names)


def _matches(glob: str, name: str) -> bool:
    """Whether the glob, with `*` and `{a,b}`, matches the path or a folder above it."""
    pattern = re.sub(r"(\\\*)+", "[^/]*", re.escape(glob.replace(" ", "")))  # no name has one
    pattern = re.sub(r"\\\{([^{}]*)\\\}", lambda m: f"(?:{m[1].replace(',', '|')})", pattern)
    path = PurePosixPath(name)
    return any(re.fullmatch(pattern, str(place)) for place in (path, *path.parents[:-1]))
