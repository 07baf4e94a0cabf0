"""A source's whole syntax tree as plain data, for making small edits to it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.syntax.isolated import call_in_child
from grader.syntax.outline import Grammar


class Node(NamedTuple):
    """`type` and `field` are the grammar's names. A keyword's or operator's type is its text."""

    type: str
    field: str | None  # what it is to its parent
    start: int  # in bytes of UTF-8
    end: int
    named: bool
    children: tuple["Node", ...]

    @property
    def parts(self) -> list["Node"]:
        """The children other than keywords and punctuation."""
        return [child for child in self.children if child.named]

    def child(self, field: str) -> "Node | None":
        return next((child for child in self.children if child.field == field), None)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def read_tree(data: bytes, grammar: Grammar) -> Node | None:
    """Without its comments. None when the parser crashes or passes a limit."""
    from grader.syntax.parsing import Parser

    parser = Parser.of(grammar)
    return call_in_child(lambda: _plain(parser.parse(data), None))


def _plain(node: Any, field: str | None) -> Node:
    children = tuple(
        _plain(child, node.field_name_for_child(at))
        for at, child in enumerate(node.children)
        if not child.is_extra
    )
    return Node(node.type, field, node.start_byte, node.end_byte, node.is_named, children)
