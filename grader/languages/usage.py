"""Reading what a submission uses, in each built-in language."""

import builtins
import importlib
from collections.abc import Sequence
from dataclasses import replace

from grader.languages.dialect import Code, dialect_of
from grader.languages.model import Language, Languages
from grader.source import Source, Submission
from grader.syntax.usage import File, Path, Scoping

# As in python/jailed/plan.py, which cannot be imported. A test keeps the two alike.
OPEN_MODULES = (
    "collections", "itertools", "functools", "heapq", "bisect", "math", "copy", "string",
    "typing", "operator", "random", "re", "statistics",
)  # fmt: skip
OTHER_NAMES = {
    "sys": "maxsize setrecursionlimit", "decimal": "Decimal", "fractions": "Fraction",
    "datetime": "date timedelta", "queue": "PriorityQueue Queue",
    "sortedcontainers": "SortedList SortedKeyList SortedSet SortedDict",
}  # fmt: skip


def _python_supplier(name: str, opened: Sequence[Path]) -> Path:
    known = (*OPEN_MODULES, *OTHER_NAMES)
    if hasattr(builtins, name) or name in known or any(path[0] not in known for path in opened):
        return ()
    for module in (*(path[0] for path in opened), *OTHER_NAMES, *OPEN_MODULES):
        if name in OTHER_NAMES.get(module, "").split():
            return (module,)
        if module in OPEN_MODULES and hasattr(importlib.import_module(module), name):
            return (module,)
    return ()


_C = Scoping(lambda path, own: bool(path[1:]) and path[-2] in own, shared=True)
SCOPINGS = {
    "python": Scoping(lambda path, own: path[0] in own, ("builtins",), supplier=_python_supplier),
    "c": _C,
    "cpp": replace(_C, implied=("std", "ranges"), implicit_this=True),
    "java": Scoping(
        lambda path, own: path[0] not in ("java", "javax"),
        ("java", "lang", "util", "stream", "function", "math", "io"),
        shared=True,
        implicit_this=True,
    ),
    "javascript": Scoping(lambda path, own: False),
    "go": Scoping(lambda path, own: bool(path[1:]) and path[-1] in own, shared=True),
    "rust": Scoping(
        lambda path, own: path[0] not in ("std", "core", "alloc"),
        ("crate", "std", "collections"),
    ),
}


def files_of(submission: Submission, language: Language, languages: Languages) -> list[File]:
    """Those in the main file's language, or in one that it can be linked with."""
    grammar = dialect_of(language).grammar
    assert grammar
    queries = tuple(path.with_name("rules.scm") for path in grammar.queries)
    grammar = replace(grammar, queries=queries)

    def is_code(source: Source) -> bool:
        other = languages.find(source.name)
        if language.dialect in ("c", "cpp"):  # which can include a file of any name
            return other.dialect in ("c", "cpp") if other else _is_included(source, submission)
        return bool(other and other.dialect == language.dialect)

    def file(source: Source, **kind: bool) -> File:
        return File(source.name, Code(Submission(source), language).text, grammar, **kind)

    prelude = submission.prelude
    own = (each for each in submission.helpers if not (prelude and each.name == prelude.name))
    return [
        *map(file, (submission.main, *filter(is_code, own))),
        *(file(each, given=True) for each in submission.provided if is_code(each)),
        *([file(prelude, given=True, prelude=True)] if prelude and is_code(prelude) else []),
    ]


def _is_included(source: Source, submission: Submission) -> bool:
    name = source.name.rpartition("/")[2]
    lines = (
        line
        for each in (submission.main, *submission.helpers, *submission.provided)
        for line in each.text.split("\n")
    )
    return any(name in line and "include" in line for line in lines)
