"""Rules: what a submission must use, and what it must not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.locale import joined, msg, translate

RECURSION, ITERATION = "recursion", "iteration"  # these two are found by running the submission

# Each construct, as a statement and a message call it.
CONSTRUCTS = {
    RECURSION: msg("recursion"),
    ITERATION: msg("iteration with no recursion"),
    "loops": msg("a loop or a comprehension"),
    "for": msg("a `for` loop"),
    "while": msg("a `while` loop"),
    "comprehensions": msg("a comprehension"),
    "globals": msg("a global variable that a function changes"),
    "imports": msg("an import"),
    "lambdas": msg("a lambda"),
    "classes": msg("a class of your own"),
}
_HEADING = msg("Rules")


@dataclass(frozen=True)
class Rule:
    name: str  # as the instructor wrote it
    construct: str | None = None  # None: it is about a name, a module or a keyword
    required: bool = False  # False: forbidden
    penalty: float | None = None  # in percent of the points earned. None: WA, and no points
    allowed: tuple[str, ...] = ()  # names that are exceptions to it
    function: str | None = None  # the only one of several that it is about

    @property
    def subject(self) -> str:
        return CONSTRUCTS[self.construct] if self.construct else f"`{self.name}`"


def path_of(name: str) -> tuple[str, ...]:
    """The parts of `std::sort`, `container/heap`, `<stdlib.h>` or `Array.prototype.sort()`."""
    return tuple(part for part in re.findall(r"[\w$+-]+", name) if part != "prototype")


def rules_section(rules: Sequence[Rule], locale: str) -> str:
    """Markdown, for the statement. Rules that differ only in their subject share a line."""
    subjects: dict[tuple[bool, float | None, tuple[str, ...], str | None], list[str]] = {}
    for rule in rules:
        terms = rule.required, rule.penalty, rule.allowed, rule.function
        subjects.setdefault(terms, []).append(rule.subject)
    lines = []
    for (required, penalty, allowed, function), each in subjects.items():
        things = joined(msg(", "), each)
        if required:
            parts = [msg("Use {things}.", things=things)]
        elif each[1:]:
            parts = [msg("Do not use any of: {things}.", things=things)]
        else:
            parts = [msg("Do not use {things}.", things=things)]
        if allowed:
            names = joined(msg(", "), (f"`{name}`" for name in allowed))
            parts.append(msg("You may use {things}.", things=names))
        if penalty is None:
            parts.append(msg("Otherwise you get no points."))
        elif penalty:
            parts.append(msg("A broken rule costs {percent:g}% of your points.", percent=penalty))
        line = translate(joined(" ", parts), locale)
        lines.append(f"- `{function}`: {line}\n" if function else f"- {line}\n")
    return f"\n\n## {translate(_HEADING, locale)}\n\n{''.join(lines)}" if lines else ""
