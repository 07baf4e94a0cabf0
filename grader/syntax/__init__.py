"""What a source declares and uses, found by tree-sitter with a file of queries for each language.

docs/languages.md lists the captures that those queries may use.
"""

import functools

from grader import cache
from grader.syntax.isolated import call_in_child
from grader.syntax.outline import Function, Grammar, Mark, Outline, blanked, fold

__all__ = ["Function", "Grammar", "Mark", "Outline", "blanked", "fold", "read_outline"]

_MAX_BYTES = 1 << 20
_UNREADABLE = Outline(readable=False, has_errors=True)


@functools.lru_cache(maxsize=8)
def read_outline(text: str, grammar: Grammar) -> Outline:
    """Broken code is read as far as it goes. Raises JudgeError when the machine is at fault."""
    data = text.encode()
    if len(data) > _MAX_BYTES:
        return _UNREADABLE
    # Stored, so that guessing the problem, judging and explaining share one parse.
    key = cache.digest(data, grammar.module, cache.code_version())
    outline: Outline | None = cache.load("outlines", key)
    if outline is None:
        from grader.syntax.parsing import Parser  # most programs are judged without it

        parser = Parser.of(grammar)
        if outline := call_in_child(lambda: parser.outline(data)):
            cache.store("outlines", key, outline)
    return outline or _UNREADABLE
