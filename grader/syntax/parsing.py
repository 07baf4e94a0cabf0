"""From a text to its outline. Only a child process may give this module a student's text."""

import functools
import importlib
import math
from collections import Counter, defaultdict
from collections.abc import Iterator

import tree_sitter
from tree_sitter import Node

from grader.syntax.outline import Function, Grammar, Mark, Outline

_PARTS = ("name", "parameters")  # they describe the other captures of their pattern
_LONGEST_NAME = 200


class Parser:
    def __init__(self, grammar: Grammar) -> None:
        language = tree_sitter.Language(importlib.import_module(grammar.module).language())
        queries = "".join(path.read_text(encoding="utf-8") for path in grammar.queries)
        self._parser = tree_sitter.Parser(language)
        self._query = tree_sitter.Query(language, queries)

    @staticmethod
    @functools.cache
    def of(grammar: Grammar) -> "Parser":
        return Parser(grammar)

    def parse(self, data: bytes) -> Node:
        return self._parser.parse(data).root_node

    def matches(self, root: Node) -> list[dict[str, list[Node]]]:
        return [match for _, match in tree_sitter.QueryCursor(self._query).matches(root)]

    def outline(self, data: bytes) -> Outline:
        root = self.parse(data)
        found: dict[str, set[Mark]] = defaultdict(set)
        parameters: dict[Mark, Node] = {}
        for match in self.matches(root):
            for capture, (node, *_) in match.items():
                if capture not in _PARTS and not capture.startswith("_"):
                    mark = _mark(capture, node, match.get("name", [node])[0], data)
                    found[capture].add(mark)
                    if "parameters" in match:
                        parameters[mark] = match["parameters"][0]
        outline = _without_disabled(Outline(marks={c: sorted(m) for c, m in found.items()}))
        return Outline(
            tuple(_functions(outline, parameters, data)),
            {**outline.marks, "used_stdin": _used_stdin(outline)},
            root.has_error,
        )


def _mark(capture: str, node: Node, name: Node, data: bytes) -> Mark:
    end = node.end_byte
    if capture == "disabled" and (otherwise := node.child_by_field_name("alternative")):
        end = otherwise.start_byte
    is_short = name.end_byte - name.start_byte <= _LONGEST_NAME
    return Mark(node.start_byte, end, _text(name, data) if is_short else "")


def _text(node: Node, data: bytes) -> str:
    return data[node.start_byte : node.end_byte].decode(errors="replace")


def _without_disabled(outline: Outline) -> Outline:
    """Drop what the preprocessor keeps from the compiler, such as `#ifdef LOCAL`."""
    macros = outline.names("macro")
    disabled = [mark for mark in outline["disabled"] if mark.name not in macros]
    return Outline(marks={capture: outline.outside(capture, disabled) for capture in outline.marks})


def _functions(outline: Outline, parameters: dict[Mark, Node], data: bytes) -> Iterator[Function]:
    functions = set(outline["function"])
    kinds = {m.start: kind for kind in ("optional", "variadic", "implicit") for m in outline[kind]}
    scopes = {*outline["class"], *outline["namespace"], *functions}
    around: list[Mark] = []
    for mark in sorted(scopes, key=lambda mark: (mark.start, -mark.end, mark in functions)):
        while around and not around[-1].holds(mark):
            around.pop()
        if mark in functions:
            node = parameters.get(mark)
            counts = Counter(kinds.get(each.start_byte, "required") for each in _listed(node))
            # C++ writes Solution::solve, and `namespace a::b`.
            path = [scope.name for scope in around if scope not in functions] + [mark.name]
            *owners, name = (part.strip() for part in "::".join(path).split("::"))
            yield Function(
                name,
                tuple(owners),
                counts["required"],
                math.inf if counts["variadic"] else counts["required"] + counts["optional"],
                _text(node, data) if node else "",
                mark,
                local=any(scope in functions for scope in around),
            )
        around.append(mark)


def _listed(parameters: Node | None) -> list[Node]:
    if parameters is None:
        return []
    if parameters.child_count == 0:  # the bare parameter of `n => 2 * n`
        return [parameters]
    listed = (child for child in parameters.named_children if not child.is_extra)
    # Go writes two parameters as `a, b int`.
    return [child for child in listed for _ in child.children_by_field_name("name") or [child]]


def _used_stdin(outline: Outline) -> list[Mark]:
    """The mentions of stdin that are not in a pause, an unused reader or an unused function."""
    # The `in` of System.in is no use of a Scanner that is called `in`.
    uses = Counter(m.name for m in outline.outside("use", [*outline["pause"], *outline["stdin"]]))
    # Its definition is the one use that an unused name has.
    unused = [
        mark
        for mark in (*outline["reader"], *outline["function"])
        if uses[mark.name] == 1 and not outline.inside("main", mark)
    ]
    return outline.outside("stdin", [*outline["pause"], *unused])
