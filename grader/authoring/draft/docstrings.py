"""A docstring's statement, and the constraints that it lists, as Python expressions."""

import ast
import builtins
import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.values.types import NODES, Type

LOWERCASE = "abcdefghijklmnopqrstuvwxyz"

_HEADING = re.compile(
    r"[\s#*]*(?:constraints?|约束|数据范围)[\s*]*(?:[:：][\s*]*(.*))?", re.IGNORECASE
)
_SECTION = re.compile(r"\s*(>>>|[A-Z][\w -]*:\s*$)")
_SPELLINGS = (
    (r"^\s*(?:[-*•]|\d+[.)])\s+|[`$]|[.;,]\s*$", ""),
    *(("≤", "<="), ("≥", ">="), ("≠", "!="), ("\u2212", "-"), (r"(?<=\d)\^", "**")),
    (r"(?<=\d),(?=\d{3}\b)", ""),
    (r"(\w+(?:\[\w+\])*)\.(?:length|size)\b(?:\(\))?", r"len(\1)"),
    (r"^(\w+) = ", r"\1 == "),
)
_NAME = r"\w+(?:\[\w+\])*"
_LETTERS = {"lowercase": LOWERCASE, "uppercase": LOWERCASE.upper(), "digits": "0123456789"}
_KNOWN_NAMES = {*dir(builtins), "i", "j", "distinct", "ascending", "bst", "graph"}


class Docstring(NamedTuple):
    statement: str
    constraints: list[str]  # as written


def split_docstring(text: str) -> Docstring:
    prose: list[str] = []
    listed: list[str] = []
    in_doctest = in_list = False
    for line in text.splitlines():
        in_doctest = line.lstrip().startswith(">>>") or (in_doctest and bool(line.strip()))
        if heading := _HEADING.fullmatch(line):
            in_list, in_doctest = True, False
            listed += filter(None, [heading[1]])
        elif in_list and not _SECTION.match(line) and (line.strip() or not listed):
            listed += [] if set(line) <= set("-= ") else [line.strip()]
        else:
            in_list = False
            prose += [] if in_doctest else [line]
    # The heading of the doctests goes with them, as the samples are shown apart.
    statement = re.sub(r"(?im)^\s*examples?( \d+)?:[ \t]*$(?=\s*(\Z|\n\n))", "", "\n".join(prose))
    parts = [part for line in listed for part in re.split(r";\s+", line)]
    return Docstring(re.sub(r"\n{3,}", "\n\n", textwrap.dedent(statement)).strip(), parts)


def as_expressions(lines: list[str], args: Mapping[str, Type]) -> dict[str, list[str]]:
    """What each line says of these arguments. A line that is not understood says nothing."""
    texts = {line: line for line in lines}
    for pattern, spelling in _SPELLINGS:
        texts = {line: re.sub(pattern, spelling, text) for line, text in texts.items()}
    # `n == len(nums)` only gives the length a name, unless n is an argument too.
    sizes: dict[str, list[str]] = {}
    found: dict[str, list[str]] = {}
    for line, text in texts.items():
        sides = text.split(" == ")
        names = [side for side in sides if side.isidentifier() and side not in args]
        if len(names) == 1 and len(sides) > 1:
            sides.remove(names[0])
            sizes[names[0]] = [*sizes.get(names[0], []), *sides]
            first = sizes[names[0]][0].replace("[i]", "[0]")
            same = [f"{side} == {first}" for side in sizes[names[0]] if side != first]
            found[line] = same if all(_is_condition(each, args) for each in same) else []
            texts[line] = ""
    for line, text in texts.items():
        parts = [p for each in _from_prose(text, args) for p in _split(each)] if text else []
        for name, sides in sizes.items():
            parts = [re.sub(rf"\b{name}\b", sides[0].replace("[i]", "[0]"), p) for p in parts]
        if parts and all(_is_condition(part, args) for part in parts):
            found[line] = parts
    return {line: found[line] for line in lines if line in found}


def _from_prose(text: str, args: Mapping[str, Type]) -> Iterator[str]:
    nodes = [name for name, type in args.items() if type.kind in NODES]
    named = [word for word in re.findall(_NAME, text) if word.split("[")[0] in args]
    if re.search(r"\b[Nn]ode\.val\b", text) and "<" in text:
        yield from (re.sub(r"[Nn]ode\.val", f"{name}[i]", text) for name in nodes)
    elif size := re.search(r"number of (?:the )?nodes.* \[(.+), *(.+)\]", text):
        yield from (f"{size[1]} <= len({name}) <= {size[2]}" for name in nodes)
    elif re.search(r"[<>=!]=|[<>]|\w\(| in [\"'(\[{]", text):
        yield text
    elif re.search(r"\b(distinct|unique)\b", text):
        yield from (f"distinct({name.removesuffix('[i]')})" for name in named or nodes)
    elif re.search(r"\b(ascending|non-decreasing|increasing)\b|\bsorted$", text):
        yield from (f"ascending({name})" for name in named if "rotated" not in text)
        yield from (f"distinct({name})" for name in named if "strictly" in text)
    elif re.fullmatch(rf"{_NAME} is (either )?('.'|-?\d+)((,| or|, or) ('.'|-?\d+))+", text):
        choices = re.findall(r"'.'|-?\d+", text.partition(" is ")[2])
        yield f"{text.split()[0]} in ({', '.join(choices)})"
    elif re.search(r"consist|contain", text):
        letters = "".join(some for word, some in _LETTERS.items() if word in text)
        letters += "".join(re.findall(r"'([^'\"\\]+)'", text)) + " " * ("space" in text)
        for name in named if letters else ():
            type = args[name.split("[")[0]]
            yield f'{name.split("[")[0]}{"[i][j]" if type.parts else "[i]"} in "{letters}"'


def _split(text: str) -> list[str]:
    """`1 <= m, n <= 50` bounds both names, and `a > 0, b > 0` is two conditions."""
    if both := re.fullmatch(r"([^,<]+<=?)([^<>=]+,[^<>=]+)(<=?[^,<]+)", text):
        return [f"{both[1]} {name.strip()} {both[3]}" for name in both[2].split(",")]
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError):
        return [text]
    match tree:
        case ast.Tuple(elts=parts) | ast.BoolOp(op=ast.And(), values=parts):
            return [ast.get_source_segment(text, part) or "" for part in parts]
    return [text]


def _is_condition(text: str, args: Mapping[str, Type]) -> bool:
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError):
        return False
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    used = {name.id for name in names} - bound
    is_test = isinstance(tree, ast.Compare | ast.Call | ast.BoolOp | ast.UnaryOp)
    return is_test and bool(used & args.keys()) and used <= args.keys() | _KNOWN_NAMES
