"""What the files of a submission use, as plain data."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from grader.syntax.outline import Grammar

T = TypeVar("T")
Path = tuple[str, ...]  # such as ("std", "sort"). It starts with "" for a method of some object


class File(NamedTuple):
    name: str
    text: str
    grammar: Grammar
    given: bool = False  # the instructor's: it defines names, and its own uses do not count
    prelude: bool = False  # its names need no import


@dataclass(frozen=True)
class Scoping:
    """How a language finds names, beyond what its queries say."""

    # Whether an import is of the submission's own code, given the names of its files and folders.
    is_local: Callable[[Path, Collection[str]], bool]
    implied: Path = ()  # the namespaces whose names may need no qualifier
    shared: bool = False  # all files share their top-level names
    implicit_this: bool = False  # a method is called with no object, and may be overloaded
    # A file's text without what never runs, and with every byte in its place.
    live_text: Callable[[File], str] = lambda file: file.text
    # The module of a name that a driver supplies, given the modules that are imported whole.
    supplier: Callable[[str, Sequence[Path]], Path] = lambda name, opened: ()


class Use(NamedTuple):
    file: str
    line: int
    function: int | None  # the innermost one around it
    path: Path = ()
    within: Path = ()  # namespaces that the path may lie in, as after `using namespace std`
    construct: str = ""
    own: bool = False  # the submission defines it, or it is a method of the instructor's
    idle: bool = False  # an import that only makes a name known


class Routine(NamedTuple):
    """A function, a method or a lambda."""

    name: str  # empty when it has none
    file: str
    line: int
    body: tuple[int, int] | None  # in bytes; None where no statement can be added to it
    is_expression: bool  # the body is one, rather than a list of statements
    is_local: bool  # it lies in another function
    calls: frozenset[int]  # every function that it may call
    sure_calls: frozenset[int]  # those that it certainly names in a call


@dataclass(frozen=True)
class Usage:
    uses: Sequence[Use]
    functions: Sequence[Routine]
    started: frozenset[int]  # the functions that code outside every function may call
    unclear: Sequence[Use]  # each word that the parser could not place
    headers: dict[str, int]  # by file, the first byte before which a definition can be added


def reached(start: Iterable[T], step: Callable[[T], Iterable[T]]) -> set[T]:
    """These, and all that any number of steps leads to."""
    found = set(start)
    waiting = list(found)
    while waiting:
        new = set(step(waiting.pop())) - found
        found |= new
        waiting += new
    return found
