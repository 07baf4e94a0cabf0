"""Undoing what a course system or a browser did to the names that a project's files go by."""

import re
from collections import Counter
from collections.abc import Sequence

from grader.course.intake.layouts.model import shared_start
from grader.course.intake.links import Node

_NUMBERED = re.compile(r"(?:-\d{1,3}|[ _]?\(\d{1,3}\))+(?=\.\w+$|$)")  # a-1.py, a (2).py


def restore_names(nodes: Sequence[Node], expected: Sequence[str]) -> None:
    """`expected` are the names that the problem gives or asks for."""
    code = [node for node in nodes if node.is_code]
    wanted = {name for node in code for name in node.opens} | {*expected, "Makefile", "makefile"}
    wanted |= {path[-1] for node in code for path in node.imports}
    wanted |= {name for node in code if node.family == "java" for name in node.defines}

    def is_wanted(name: str) -> bool:
        return name in wanted or name.rpartition(".")[0] in wanted

    # A student's number or login, before the name of each loose file.
    names = [_NUMBERED.sub("", node.name) for node in code if len(node.parts) == 1]
    start = shared_start(names)
    prefixes = (start[: mark.end()] for mark in re.finditer(r"[-_ ]", start))
    fitting = (
        prefix
        for prefix in prefixes
        if re.search(r"\d", prefix) and any(is_wanted(name[len(prefix) :]) for name in names)
    )
    prefix = "" if len(names) < 2 or any(map(is_wanted, names)) else next(fitting, "")
    plain = {}
    for node in nodes:
        name = node.name.removeprefix(prefix) if len(node.parts) == 1 else node.name
        bare = _NUMBERED.sub("", name)
        is_numbered = not is_wanted(name) and (node.is_code or is_wanted(bare))
        plain[node] = (*node.parts[:-1], (bare if is_numbered else name) or node.name)
    uses = Counter(plain.values())
    for node, parts in plain.items():
        if uses[parts] == 1:
            node.parts = parts
