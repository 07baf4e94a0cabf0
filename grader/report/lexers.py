"""Choosing a Pygments lexer for a file."""

from pathlib import PurePath
from typing import Any, ClassVar

from pygments.lexer import Lexer, include
from pygments.lexers import get_lexer_by_name
from pygments.lexers.c_cpp import CppLexer
from pygments.lexers.special import TextLexer
from pygments.token import Punctuation
from pygments.util import ClassNotFound

_C_FAMILY = {"c", "h", "cc", "cpp", "cxx", "c++", "hpp"}
_ALIASES = {"mjs": "js", "cjs": "js", "kt": "kotlin"}


class _CFamilyLexer(CppLexer):
    """Without the patterns that find functions, which take seconds on a run of white space."""

    tokens: ClassVar[dict[str, Any]] = {
        "root": [include("whitespace"), include("statements"), (r"[{};]", Punctuation)]
    }


def lexer_for(name: str) -> Lexer:
    extension = PurePath(name).suffix[1:].lower()
    if extension in _C_FAMILY:
        return _CFamilyLexer(stripnl=False)  # type: ignore[no-untyped-call]
    try:
        # An extension is nearly always one of its lexer's names, which are quick to look up.
        lexer: Lexer = get_lexer_by_name(_ALIASES.get(extension, extension), stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    return lexer
