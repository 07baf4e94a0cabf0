"""A source as a set of shingles: short sequences of tokens, blind to layout and names."""

import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader import cache
from grader.source import Source

SHINGLE_TOKENS = 7
_MOST_CHARACTERS = 30_000  # a lexer can be slow on a huge file, and a copy shows long before this
_OPTIONAL_PUNCTUATION = str.maketrans("", "", "{};")

Shingles = dict[int, tuple[int, ...]]  # the hash of a shingle, and the lines that it is on


class _Token(NamedTuple):
    text: str
    line: int
    is_name: bool


def shingles(source: Source, language_id: str) -> Shingles:
    key = cache.digest(source.text, language_id, cache.code_version())
    return cache.remember("shingles", key, lambda: _shingles(source, language_id))


def _shingles(source: Source, language_id: str) -> Shingles:
    tokens = list(_tokens(source.text[:_MOST_CHARACTERS], language_id))
    found: Shingles = {}
    for start in range(len(tokens) - SHINGLE_TOKENS + 1):
        window = tokens[start : start + SHINGLE_TOKENS]
        # Names are numbered in each shingle: `a[i] = a[j]` matches `x[p] = x[q]`, not `x[p] = y[p]`
        numbers: dict[str, int] = {}
        shape = [numbers.setdefault(t.text, len(numbers)) if t.is_name else t.text for t in window]
        key = zlib.crc32(ascii(shape).encode())
        found[key] = tuple({*found.get(key, ()), *(t.line for t in window)})
    return found


def _tokens(text: str, language_id: str) -> Iterator[_Token]:
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Name, String
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language_id, stripnl=False)
    except ClassNotFound:  # a course's own language: C's rules split most code well enough
        lexer = get_lexer_by_name("c", stripnl=False)
    line = 1
    in_string = False
    tokens: Iterator[tuple[Any, str]] = lexer.get_tokens(text)
    for kind, value in tokens:
        word = value.strip().translate(_OPTIONAL_PUNCTUATION)
        if kind in String:
            if kind not in String.Doc and not in_string:
                yield _Token('""', line, False)
        elif word and kind not in Comment:
            yield _Token(word, line, kind in Name)
        in_string = kind in String
        line += value.count("\n")
