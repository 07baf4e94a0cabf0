"""The student's own line in a stack trace or a panic."""

import re
from collections import Counter
from typing import NamedTuple

from grader.feedback.faults.suspect import Suspect
from grader.languages.messages import shorten_lines
from grader.languages.places import Places
from grader.locale import msg
from grader.result import Verdict
from grader.result.fault import Evidence, Fault

# What comes before is the program's own printing, or an exception that only wraps this one.
_START = re.compile(r"^(Exception in thread|Caused by:|panic:|fatal error:|thread ')", re.MULTILINE)
_FRAME = re.compile(r"^\s+at .*|^\t\S+\.go:\d+.*|^thread '.*panicked at .*", re.MULTILINE)
_RECURSION = re.compile(r"StackOverflowError|call stack size|stack overflow")

# By kind. `crash_at` fills in the real line.
_HINTS = {
    "index": msg(
        "Line {line} uses a position that lies outside the array, list or string: "
        "which positions are there?",
        line=0,
    ),
    "null": msg("Line {line} uses something that is not there: when can it be missing?", line=0),
    "division": msg("Line {line} divides by zero: when can the divisor be 0?", line=0),
    "input": msg(
        "Line {line} cannot read what it expects: is that the form that the input has?", line=0
    ),
    "empty": msg("Line {line} takes an item where there is none: when is it empty?", line=0),
    "changed": msg(
        "The loop on line {line} goes through a collection: what changes it meanwhile?", line=0
    ),
    "recursion": msg(
        "The call on line {line} goes deeper and deeper: what should stop it, and does each call "
        "come closer to that?",
        line=0,
    ),
    "loop": msg(
        "The loop on line {line} never ends: what should end it, and can that ever happen?", line=0
    ),
    "overflow": msg(
        "Line {line} works out a number that is too large for its type: how large can it get?",
        line=0,
    ),
    "freed": msg("Line {line} uses memory that was given back: who still points to it?", line=0),
    "pointer": msg("Line {line} follows a pointer that leads nowhere: where was it set?", line=0),
    "size": msg("Line {line} asks for an impossible size: which value does it get?", line=0),
    "no result": msg(
        "The function on line {line} can end without a result: on which path?", line=0
    ),
    "exception": msg(
        "The program crashes on line {line}: which values does it have there?", line=0
    ),
}
# The first that matches is taken.
_KINDS = {
    "input": r"java\.util\.Scanner|NumberFormat|Parse(Int|Float)Error",
    "index": r"OutOfBounds|out of (range|bounds)",
    "null": r"NullPointer|properties of (undefined|null)|nil pointer|nil map|`None` value",
    "division": r"(/|divide|[Dd]ivision) by zero|divisor of zero",
    "empty": r"EmptyStack|NoSuchElement",
    "changed": r"ConcurrentModification",
    "size": r"NegativeArraySize|Invalid array length|capacity overflow",
}


class Place(NamedTuple):
    file: str  # as the student named it
    line: int


def find_exception(suspect: Suspect) -> Fault | None:
    """The hint has a line and words of ours, so it gives nothing of a hidden input away."""
    outcome = suspect.shown or suspect.failures[0]
    if outcome.verdict is not Verdict.RE:
        return None
    said = shorten_lines(outcome.execution.run.stderr.decode(errors="replace"))
    said = said[max((match.start() for match in _START.finditer(said)), default=0) :]
    places = own_places(suspect, "\n".join(_FRAME.findall(said)))
    if not places:
        return None
    if _RECURSION.search(said):
        # On a large input, the recursion may be only deep.
        place, repeats = Counter(places).most_common(1)[0]
        return crash_at(place, "recursion") if suspect.shown and repeats > 1 else None
    kind = next((kind for kind, sign in _KINDS.items() if re.search(sign, said)), "exception")
    return crash_at(places[0], kind)


def own_places(suspect: Suspect, said: str) -> list[Place]:
    """Each mention of a line of the student's files, in order."""
    found = Places(suspect.code).lines(said)
    return [Place(code.file.name, line) for code, line in found if not code.is_provided]


def crash_at(place: Place, kind: str, hint: str = "") -> Fault:
    hint = hint or msg(_HINTS[kind].id, line=place.line)
    return Fault(place.file, (place.line,), Evidence.CRASH, hint, kind=kind)
