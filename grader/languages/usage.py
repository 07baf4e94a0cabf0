"""Reading what a submission uses, in each built-in language."""

import ast
import builtins
import importlib
import re
import warnings
from collections.abc import Sequence
from dataclasses import replace

from grader.languages.dialect import Code
from grader.languages.links import INCLUDE, Links
from grader.languages.paths import base_name, is_test
from grader.notebook import is_notebook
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


def _without_broken_cells(file: File) -> str:
    """A notebook runs without them, and one could make the parser misread the cells after it."""

    def kept(cell: str) -> str:
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(cell)
        except SyntaxError:
            return re.sub(b".", b" ", cell.encode()).decode()
        return cell

    cells = re.split(r"(?m)^(?=# %% cell )", file.text)
    return "".join(map(kept, cells)) if is_notebook(file.name) else file.text


_C = Scoping(lambda path, own: bool(path[1:]) and path[-2] in own, shared=True)
SCOPINGS = {
    "python": Scoping(
        lambda path, own: path[0] in own,
        ("builtins",),
        live_text=_without_broken_cells,
        supplier=_python_supplier,
    ),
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


def files_of(code: Code) -> list[File]:
    """The source files, but for the student's own tests that nothing else uses."""
    submission, language = code.submission, code.language
    assert code.dialect.grammar
    queries = tuple(path.with_name("rules.scm") for path in code.dialect.grammar.queries)
    grammar = replace(code.dialect.grammar, queries=queries)
    prelude, sources = submission.prelude, code.sources
    if any(is_test(each.file.name) for each in sources[1:]):
        links = Links(code)
        proper = (each for each in sources if each is code or not is_test(each.file.name))
        used = {other.file.name for each in proper for other in links.reached(each)}
        sources = [each for each in sources if each.file.name in used]
    files = {
        each.file.name: File(each.file.name, each.text, grammar, each.is_provided)
        for each in sources
    }
    if language.dialect in ("c", "cpp"):  # which can include a file of any name
        included = {base_name(path) for each in sources for _, path in INCLUDE.findall(each.text)}
        for each in submission.helpers:
            if base_name(each.name) in included:
                files.setdefault(each.name, File(each.name, each.text, grammar))
    if prelude and language.dialect == "python":
        name = prelude.name if prelude.name != code.file.name else f"given/{prelude.name}"
        files[name] = File(name, prelude.text, grammar, given=True, prelude=True)
    return list(files.values())
