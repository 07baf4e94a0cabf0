"""Unit tests as a problem's cases: which of them are hidden, and what each is worth."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import TypeVar

from grader.errors import InputError, suggest
from grader.locale import msg
from grader.source import Source

T = TypeVar("T")
TOTAL = 100  # whatever the tests, since a course needs the figure before any test is listed
READ_BY_PYTEST = ("conftest.py", "__init__.py", "pytest.ini")  # where they lie above a test


@dataclass(frozen=True)
class UnitTest:
    id: str  # as its framework knows it
    file: str
    path: tuple[str, ...]  # its classes, and then its function
    number: int = 0  # among the runs of a parameterized function, from 1
    label: str = ""  # of that run; it may quote the parameters
    source: str = ""  # of the function
    weight: float | None = None  # from Gradescope's decorators, as `hidden` is at first
    hidden: bool = False

    def names(self) -> set[str]:
        """All that problem.yaml may call it, or its class, file or folder."""
        file, function = PurePosixPath(self.file), self.path[-1]
        ends = [function, *(f"{function}[{n}]" for n in (self.label, self.number) if n)]
        names = {str(folder) for folder in file.parents}
        for start in ((), (self.file,), (file.name,), (file.stem,)):
            for at in range(len(self.path)):
                classes = (*start, *self.path[at:-1])
                paths = [classes, *((*classes, end) for end in ends)]
                names |= {mark.join(path) for path in paths for mark in ("::", ".", "#")}
        return names


@dataclass(frozen=True, kw_only=True)
class Suite:
    language: str  # python or java
    files: tuple[Source, ...]  # the tests, and what only they use
    roots: tuple[str, ...]  # the files and folders in which to look for tests
    hides: Mapping[str, bool] = field(default_factory=dict)  # by name or pattern
    points: Mapping[str, float] = field(default_factory=dict)
    # These are empty until `judge.preparing` has listed the tests.
    tests: tuple[UnitTest, ...] = ()
    skipped: tuple[UnitTest, ...] = ()  # or expected to fail; they are not cases
    visible_files: tuple[Source, ...] = ()  # what the visible tests need of `files`
    shows_hidden: bool = False  # `visible_files` cannot do without some hidden test
    places: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)  # of keys

    @cached_property
    def by_id(self) -> dict[str, UnitTest]:
        return {test.id: test for test in self.tests}

    def hidden_among(self, tests: Sequence[UnitTest]) -> list[bool]:
        others = bool(self.hides) and not any(self.hides.values())  # only `visible` is given
        chosen = self._chosen(self.hides, tests)
        return [chosen.get(test.id, test.hidden or others) for test in tests]

    def hides_file(self, name: str) -> bool:
        """Of a file that has no tests, such as their data."""
        keys = (key for key, hides in self.hides.items() if hides and key.strip("*"))
        return not name.endswith(READ_BY_PYTEST) and any(
            _matches(key, _paths(name)) for key in keys
        )

    def worth(self, tests: Sequence[UnitTest]) -> list[float]:
        """Tests that `points` does not name share what it leaves. The whole is scaled to TOTAL."""
        named = self._chosen(self.points, tests)
        worth = {test.id: named[test.id] for test in tests if test.id in named}
        rest, left = [test for test in tests if test.id not in worth], TOTAL - sum(worth.values())
        if rest and left < -1e-6:
            why = msg(
                "{place}: add up to more than {total}, which leaves nothing for {test}",
                place=self.places.get("points", "points"),
                total=TOTAL,
                test=rest[0].path[-1],
            )
            raise InputError(why)
        weighted = any(test.weight for test in rest)
        shares = {test.id: test.weight or 0 if weighted else 1 for test in rest}
        unit = max(left, 0) / (sum(shares.values()) or 1)
        worth |= {id: share * unit for id, share in shares.items()}
        if not (total := sum(worth.values())):
            place = self.places.get("points", "points")
            raise InputError(msg("{place}: leave every test worth nothing", place=place))
        return [worth[test.id] * TOTAL / total for test in tests]

    def _chosen(self, values: Mapping[str, T], tests: Sequence[UnitTest]) -> dict[str, T]:
        """By a test's id. Of several names that fit a test, the one that fits fewest decides."""
        names = {test.id: test.names() for test in (*tests, *self.skipped)} if values else {}
        fits = {key: [id for id in names if _matches(key, names[id])] for key in values}
        for key, ids in fits.items():
            if not ids and not any(_matches(key, _paths(file.name)) for file in self.files):
                hint = suggest(key, {test.path[-1] for test in tests})
                place = self.places.get(key, key)
                raise InputError(
                    msg(
                        "{place}: no test is called '{name}'{hint}",
                        place=place,
                        name=key,
                        hint=hint,
                    )
                )
        widest_first = sorted(fits, key=lambda key: -len(fits[key]))
        return {id: values[key] for key in widest_first for id in fits[key]}


def _paths(file: str) -> set[str]:
    path = PurePosixPath(file)
    return {file, path.name, *map(str, path.parents)}


def _matches(pattern: str, names: Iterable[str]) -> bool:
    """Only `*` and `?` are special, since the names of parameterized tests have brackets."""
    plain = re.escape(pattern.removeprefix("./").removesuffix("()").rstrip("/"))
    return any(map(re.compile(plain.replace(r"\*", ".*").replace(r"\?", ".")).fullmatch, names))
