"""Reading the shape of source code without parsing it, so that broken code can be read too.

Every pattern here must take linear time on any text: it runs in the grader, not in a jail.
"""

import functools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

# Strings that say where input comes from stay visible.
_TELLING = re.compile(r"""[rb]*(["'`])(/dev/stdin|/dev/fd/0|(node:)?readline(/promises)?)\1""")
_NOT_NEWLINE = re.compile(r"[^\n]")
_HOLE = re.compile(r"(\{[^{}]*\})")
_MAX_PARAMETERS_TEXT = 600

LINE_COMMENT = r"//[^\n]*"
BLOCK_COMMENT = r"/\*[\s\S]*?(?:\*/|\Z)"
DOUBLE_QUOTED = r'"(?:[^"\\\n]|\\[\s\S])*+"?'
SINGLE_QUOTED = r"'(?:[^'\\\n]|\\[\s\S])*+'?"


@dataclass(frozen=True)
class Function:
    name: str
    start: int  # of its name
    parameters: tuple[str, ...]

    def takes(self, count: int) -> bool:
        spreads = [p for p in self.parameters if p.startswith(("*", "..."))]
        required = sum("=" not in p for p in self.parameters) - len(spreads)
        return required <= count and (bool(spreads) or count <= len(self.parameters))


@functools.lru_cache(maxsize=8)
def mask(text: str, noise: str) -> str:
    """The text with its comments and strings, which `noise` matches, turned to spaces.

    A match of the group `template` keeps what is in braces, as that is code.
    """

    def hide(match: re.Match[str]) -> str:
        if _TELLING.fullmatch(match[0]):
            return match[0]
        if match.lastgroup != "template":
            return blank(match[0])
        parts = _HOLE.split(match[0])
        return "".join(part if at % 2 else blank(part) for at, part in enumerate(parts))

    return re.sub(noise, hide, text) if noise else text


def blank(text: str) -> str:
    return _NOT_NEWLINE.sub(" ", text)


def without(text: str, matches: Iterable[re.Match[str]]) -> str:
    """The text with the places of these matches blanked."""
    characters = list(text)
    for match in matches:
        characters[match.start() : match.end()] = blank(match[0])
    return "".join(characters)


def fold(name: str) -> str:
    """The same for numIslands, num_islands and NumIslands."""
    return name.replace("_", "").lower()


def parameters(code: str, opening: int) -> tuple[tuple[str, ...], int]:
    """The parameters after the parenthesis at `opening`, and where they end."""
    text = code[opening + 1 : opening + _MAX_PARAMETERS_TEXT]
    found, depth, start, end = [], 0, 0, len(text)
    for match in re.finditer(r"[-=]>|[()\[\]{}<>,]", text):
        mark = match[0]
        depth += (mark in "([{<") - (mark in ")]}>")
        if depth < 0:
            end = match.start()
            break
        if mark == "," and depth == 0:
            found.append(text[start : match.start()].strip())
            start = match.end()
    found.append(text[start:end].strip())
    return tuple(p for p in found if p not in ("", "void", "/")), opening + end + 2


def types_around(code: str, position: int) -> list[str]:
    """The names of the blocks that enclose `position`, outermost first; "" for a plain block."""
    stack: list[str] = []
    pending = ""
    pattern = r"\b(?:class|struct|interface|enum|record|namespace)\s++([\w$]+)|[{};]"
    for match in re.finditer(pattern, code[:position]):
        if match[0] == "{":
            stack.append(pending)
        elif match[0] == "}" and stack:
            stack.pop()
        pending = match[1] or ""
    return stack


def at_top_level(code: str, pattern: str) -> Iterator[re.Match[str]]:
    """The matches of `pattern` that are inside no brackets."""
    depth = at = 0
    for match in re.finditer(pattern, code, re.MULTILINE):
        between, at = code[at : match.start()], match.start()
        depth += sum(map(between.count, "{([")) - sum(map(between.count, "})]"))
        if depth == 0:
            yield match
