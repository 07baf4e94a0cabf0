"""The top-level statements that a student left in to try the code, and that must not run.

A demo call would leave its results in the globals, and no test framework is installed.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from grader.syntax import Mark, Outline, blanked

_TEST_FRAMEWORK = (
    r"@?(chai|mocha|jest|vitest|jasmine|node:test|ava|tape?|uvu|qunit|should|sinon|expect)\b"
)
_MAX_CALL_DEPTH = 8  # of the helpers between a demo call and the function


@dataclass(frozen=True, eq=False)
class _Statement:
    place: Mark
    sets: set[str]  # global names
    reads: set[str]
    imports: set[str]
    defines: bool  # a function or a class, so that running it has no other effect
    is_whole: bool = True  # and not one of the variables that a `let` declares


def without_leftovers(
    text: str, outline: Outline, called: Collection[str] = (), kept: Sequence[Mark] = ()
) -> str:
    """A program loses its tests. Given the names that are `called` and the places that define
    them, a file also loses its demos and what reads stdin."""
    dropped = _leftovers(outline, set(called), kept)
    # The semicolon keeps the statements on either side from joining into one.
    text = blanked(text, (s.place for s in dropped if s.is_whole), start_with=b";")
    values = (v for s in dropped if not s.is_whole for v in outline.inside("value", s.place))
    return blanked(text, (v for v in values if v.end - v.start > 1), start_with=b"[]")


def _leftovers(outline: Outline, called: set[str], kept: Sequence[Mark]) -> list[_Statement]:
    everything = list(_statements(outline))
    roots = [s for s in everything if any(map(s.place.holds, kept))]
    needed = _needed(roots, [s for s in everything if not _stores_a_result(s, called, outline)])
    optional = [s for s in everything if s not in needed and not s.defines]
    own = {name for s in everything if not s.imports for name in s.sets}
    dropped = {s for s in optional if _is_test(s, outline, own)}
    if called:
        helpers = [s for s in everything if s.defines and s not in needed]
        callers = _callers(called, helpers, outline)
        dropped.update(list(_demos([s for s in optional if s not in dropped], callers, outline)))
    lost: set[str] = set()
    for statement in optional:
        if statement in dropped or (called and statement.reads & lost):
            dropped.add(statement)
            lost |= statement.sets
    in_use = _needed([s for s in optional if s not in dropped], everything)
    return [s for s in dropped if not (s.imports and s in in_use)]


def _statements(outline: Outline) -> Iterator[_Statement]:
    definitions, declarations = set(outline["definition"]), set(outline["declaration"])

    def bound(bindings: Sequence[Mark]) -> set[str]:
        return {name for binding in bindings for name in outline.names("variable", binding)}

    def parts(statement: Mark) -> Sequence[Mark]:
        variables = outline.inside("declarator", statement)
        return variables if len(variables) > 1 else [statement]

    for whole, place in ((s, part) for s in outline["statement"] for part in parts(s)):
        inner = sorted([*outline.inside("function", place), *outline.inside("class", place)])
        calls = outline.outside("call", inner, place)
        defines = place in definitions or bool(inner and not calls)
        sets = outline.names("assigned", place) | {mark.name for mark in inner[:defines]}
        if whole in declarations or outline.inside("module", place):
            sets |= bound(outline.outside("binding", [*inner, *calls], place))
        reads = outline.names("variable", place) - bound(outline.inside("binding", place))
        yield _Statement(
            place, sets, reads, outline.names("import", place), defines, place is whole
        )


def _stores_a_result(statement: _Statement, called: set[str], outline: Outline) -> bool:
    """`result = solve(3)` is a demo, even when the function uses that global too."""
    return bool(
        outline.inside("assigned", statement.place) and called & statement.reads - statement.sets
    )


def _is_test(statement: _Statement, outline: Outline, own: set[str]) -> bool:
    if outline.inside("test", statement.place):
        return outline.inside("variable", statement.place)[0].name not in own
    return any(re.match(_TEST_FRAMEWORK, name) for name in statement.imports)


def _needed(roots: list[_Statement], statements: list[_Statement]) -> set[_Statement]:
    """The roots, and whatever sets a name that a needed statement reads or sets."""
    setters = defaultdict(list)
    for statement in statements:
        for name in statement.sets:
            setters[name].append(statement)
    needed: set[_Statement] = set()
    while roots:
        if (statement := roots.pop()) not in needed:
            needed.add(statement)
            roots += (s for name in statement.reads | statement.sets for s in setters.pop(name, []))
    return needed


def _callers(called: set[str], helpers: list[_Statement], outline: Outline) -> set[str]:
    uses = {helper: outline.names("use", helper.place) for helper in helpers}
    callers = set(called)
    for _ in range(_MAX_CALL_DEPTH):
        callers |= {name for helper in helpers if uses[helper] & callers for name in helper.sets}
    return callers


def _demos(
    statements: list[_Statement], callers: set[str], outline: Outline
) -> Iterator[_Statement]:
    """All from the first demo call on, and before it whatever imports or needs a user."""
    for at, statement in enumerate(statements):
        place = statement.place
        if outline.inside("call", place) and outline.names("use", place) & callers:
            yield from statements[at:]
            return
        if any(outline.inside(capture, place) for capture in ("import", "stdin", "outside")):
            yield statement
