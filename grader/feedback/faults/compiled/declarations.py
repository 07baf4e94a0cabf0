"""Edits that cannot be switched on at run time, such as of a type. Each costs a build."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.feedback.faults.compiled.printing import FIELD
from grader.feedback.faults.compiled.rebuild import Rebuild, Recipe, own_texts
from grader.feedback.faults.compiled.slots import CALLS, LOOPS, File
from grader.feedback.faults.compiled.trials import parse
from grader.feedback.faults.hints import Change
from grader.feedback.faults.suspect import MOST_LINES, Suspect
from grader.languages import CompileError
from grader.result import Verdict
from grader.result.fault import Fault
from grader.syntax.tree import Node

_BUILDS = {"c": 8, "cpp": 2, "java": 2, "javascript": 1}
_LARGE = re.compile(rb"(?<![\d.])\d{6,19}(?!\d)")
_FRACTION = re.compile(rb"\d\.(\d+)")


class _Swap(NamedTuple):
    node: Node
    text: str
    change: Change


def search_declarations(suspect: Suspect) -> Fault | None:
    cases = suspect.failing(3)
    seen = b" ".join(case.stdin[:2000] + case.expected[:2000] for case in cases)
    decimals = _FRACTION.findall(seen)
    # A type is tried only where the numbers give a reason to.
    types = (
        [("float", "double", ""), ("int", "double", f"%.{len(decimals[-1])}f")] if decimals else []
    )
    if _LARGE.search(seen):
        types.append(
            ("int", "long" if suspect.code.language.dialect == "java" else "long long", "%lld")
        )
    fixes = [
        (file, swaps)
        for file in parse(suspect, own_texts(suspect))
        for swaps in (
            *_stray_semicolons(file),
            *(each for kinds in types for each in _retyped(file, *kinds)),
        )
        if len({file.line_at(swap.node.start) for swap in swaps}) <= MOST_LINES
    ]
    with Rebuild(suspect, Recipe()) as rebuild:
        for file, swaps in fixes[: _BUILDS[suspect.code.language.dialect]]:
            data = file.data
            for node, text, _ in sorted(swaps, key=lambda swap: -swap.node.start):
                data = data[: node.start] + text.encode() + data[node.end :]
            with contextlib.suppress(CompileError):
                session = replace(
                    suspect.session, program=rebuild.build({file.name: data.decode()})
                )
                limits = suspect.search.short_limits if suspect.shown else session.limits
                if all(session.run_unscored(case, limits).verdict is Verdict.AC for case in cases):
                    changes = [(file.line_at(node.start), change) for node, _, change in swaps]
                    if fault := suspect.confirm(data.decode(), changes, file.name):
                        return fault
    return None


def _stray_semicolons(file: File) -> Iterator[list[_Swap]]:
    """As in `if (found);`, before a block or an indented line."""
    for node in file.root.walk():
        body = node.child("body") or node.child("consequence")
        if body and node.type in LOOPS | {"if_statement"} and file.text(body) == ";":
            column = node.start - file.data.rfind(b"\n", 0, node.start)
            if re.match(rb"\s*\{|[ \t]*[^\s/]|\s*\n[ \t]{%d,}\S" % column, file.data[body.end :]):
                yield [_Swap(body, "", Change.PLACE)]


def _retyped(file: File, old: str, new: str, field: str) -> Iterator[list[_Swap]]:
    """A declaration with what depends on it. Those of sums and products come first."""
    text = file.data.decode()
    groups: list[tuple[list[Node], list[str]]] = []
    for node in file.declarations:
        if (type := node.child("type")) and file.text(type) == old:
            groups.append(([type], [variable.name for variable, _ in file.declared(node)]))
    for function in {id(slot.function): slot.function for slot in file.slots}.values():
        type, name = function and function.child("type"), function and file.name_of(function)
        if function and type and name and name != "main" and file.text(type) == old:
            returned = set(re.findall(r"return (\w+);", file.text(function)))
            inside = (g for g in groups if function.start < g[0][0].start < function.end)
            types, names = next((g for g in inside if returned.intersection(g[1])), ([], []))
            groups.append(([*types, type], [*names, name]))

    def grows(names: Sequence[str]) -> bool:
        return any(
            re.search(rf"\b{name}\s*([+*/]=|=[^=;]*[+*/])|[*/]\s*{name}\(", text) for name in names
        )

    for types, names in sorted(groups, key=lambda group: not grows(group[1])):
        yield [
            *(_Swap(type, new, Change.TYPE) for type in types),
            *_formats(file, names, new, field),
        ]


def _formats(file: File, names: Sequence[str], type: str, field: str) -> Iterator[_Swap]:
    """The formats of `printf` and `scanf` that must follow the names to their new type."""
    for call in (node for node in file.root.walk() if node.type in CALLS):
        name, arguments = file.text(call.parts[0]), call.parts[-1].parts
        if name in ("printf", "scanf") and arguments:
            parts = FIELD.split(file.text(arguments[0]))
            wanted = "%lf" if (name, type) == ("scanf", "double") else field
            for at, argument in zip(range(1, len(parts), 2), arguments[1:], strict=False):
                used = re.findall(r"\w+", re.sub(r"\[.*\]", "", file.text(argument)))
                if wanted and set(used) & set(names) and (name == "scanf" or parts[at][-1] in "di"):
                    parts[at] = wanted
            if "".join(parts) != file.text(arguments[0]):
                yield _Swap(arguments[0], "".join(parts), Change.TYPE)
