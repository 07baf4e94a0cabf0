"""Runs in the jail, and calls an author's `accepts` with the values that come on stdin.

It runs once a case, so it imports next to nothing.
"""

from __future__ import annotations

import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Node:
    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)


class TreeNode(Node):
    def __init__(self, val: int) -> None:
        self.val = val
        self.left: Any = None
        self.right: Any = None


class ListNode(Node):
    def __init__(self, val: int, next: Any) -> None:
        self.val, self.next = val, next


def with_nodes(value: Any) -> Any:
    match value:
        case (b"ListNode", values):
            head = None
            for val in reversed(values):
                head = ListNode(val, head)
            return head
        case (b"TreeNode", values):
            nodes = [None if val is None else TreeNode(val) for val in values]
            children = iter(nodes[1:])
            for node in filter(None, nodes):
                node.left, node.right = next(children, None), next(children, None)
            return nodes[0] if nodes else None
        case dict():
            return {key: with_nodes(item) for key, item in value.items()}
        case list() | tuple():
            return type(value)(map(with_nodes, value))
    return value


def main() -> None:
    sys.setrecursionlimit(10**6)
    data = sys.stdin.buffer.read()
    values = marshal.loads(data)
    *args, result, expected = with_nodes(values) if b"Node" in data else values
    accepts = __import__(sys.argv[-1]).accepts
    if getattr(getattr(accepts, "__code__", None), "co_kwonlyargcount", 0) >= 2:
        said = accepts(*args, result=result, expected=expected)
    else:
        said = accepts(*args, result, expected)
    if isinstance(said, str):
        with open("teammessage.txt", "w", encoding="utf-8", errors="replace") as message:
            message.write(said)
    sys.exit(42 if said and not isinstance(said, str) else 43)


if __name__ == "__main__":
    main()
