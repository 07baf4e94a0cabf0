"""Runs in the jail: turns lists into trees and linked lists, and back.

A shape is a type's kind and then the shapes of its parts, or None for a type without nodes.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:  # function.py sets these
    from typing import Any

    space: dict[str, Any] = {}  # the submission's globals
    unknown: list[str] = []  # the names that it uses and does not define
    functions: list[dict[str, Any]] = []
    Unwritable = Exception

LINKS = {"TreeNode": ("left", "right"), "ListNode": ("next",)}
VALUE_FIELDS = ("val", "value", "data", "key", "item", "elem", "element", "info")
MAX_NODES = 1_000_000


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right

    def __repr__(self) -> str:
        return f"TreeNode({self.val!r})"


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next

    def __repr__(self) -> str:
        return f"ListNode({self.val!r})"


def maker(kind: str) -> Any:
    """Makes a node from its value, with the student's own class if there is one."""
    links = LINKS[kind]
    for name in (kind,) if kind in unknown else (kind, "Node"):
        own = space.get(name)
        if not isinstance(own, type) or own in (TreeNode, ListNode):
            continue
        for count in (1, 1 + len(links), 0):
            try:
                sample = own(*[-7, None, None][:count])
            except Exception:
                continue
            if name == kind or all(hasattr(sample, link) for link in links):
                return own_maker(own, count, links, value_field(sample))
    return globals()[kind]


def own_maker(own: Any, count: int, links: tuple[str, ...], field: str) -> Any:
    def make(value: int) -> Any:
        node = own(*[value, None, None][:count])
        if getattr(node, field, None) != value:
            setattr(node, field, value)
        if hasattr(node, "__dict__"):  # the class may be only a helper, with other fields
            for name, default in (("val", value), *((link, None) for link in links)):
                if not hasattr(node, name):
                    vars(node)[name] = default
        return node

    return make


def value_field(node: Any) -> str:
    """A student's class may have its own name for it, and then our `val` may be out of date."""
    fields = [*getattr(node, "__dict__", ()), *VALUE_FIELDS]
    known = (name for name in fields if name in VALUE_FIELDS and hasattr(node, name))
    return next(known, None) or next(f for f in fields if f not in ("left", "right", "next"))


def with_nodes(value: Any, shape: Any) -> Any:
    if not shape or shape[0] not in LINKS:
        return each_part(with_nodes, value, shape)
    make = maker(shape[0])
    nodes = [None if item is None else make(item) for item in value]
    children = iter(nodes[1:])
    for node in nodes:
        for link in LINKS[shape[0]] if node is not None else ():
            if (child := next(children, None)) is not None:
                setattr(node, link, child)
    return nodes[0] if nodes else None


def without_nodes(value: Any, shape: Any) -> Any:
    if not shape or shape[0] not in LINKS:
        return each_part(without_nodes, value, shape)
    if value is None or isinstance(value, (int, float, str)):
        return value
    links = LINKS[shape[0]]
    nodes, seen, checked = [value], set(), False
    values: list[Any] = []
    fields: dict[type, str] = {}
    for node in nodes:
        if node is None:
            values.append(None)
            continue
        if not hasattr(node, links[0]) or not hasattr(node, links[-1]):
            raise Unwritable("list" if isinstance(value, list) else "object")
        if id(node) in seen and not checked:  # a subtree may be shared, which is no cycle
            checked = True
            check_for_cycle(value, links)
        if len(values) > 2 * MAX_NODES:
            raise Unwritable("huge")
        seen.add(id(node))
        if type(node) not in fields:
            fields[type(node)] = value_field(node)
        item = getattr(node, fields[type(node)], None)
        values.append(node if item is None else item)  # None would read as a missing node
        nodes += [getattr(node, link) for link in links]
    return values if len(links) == 2 else values[:-1]


def check_for_cycle(root: Any, links: tuple[str, ...]) -> None:
    """Also counts the nodes, as sharing can make a few stand for very many."""
    sizes: dict[int, int] = {}  # 0 while a node's children are being visited
    stack = [(root, False)]
    while stack:
        node, leaving = stack.pop()
        children = [child for link in links if (child := getattr(node, link, None)) is not None]
        if leaving:
            sizes[id(node)] = 1 + sum(sizes[id(child)] for child in children)
            if sizes[id(node)] > MAX_NODES:
                raise Unwritable("huge")
        elif id(node) not in sizes:
            sizes[id(node)] = 0
            stack += [(node, True), *((child, False) for child in children)]
        elif not sizes[id(node)]:
            raise Unwritable("cycle")


def each_part(convert: Any, value: Any, shape: Any) -> Any:
    if not shape or value is None or isinstance(value, (int, float, str)):
        return value
    kind, *parts = shape
    if kind == "union":
        return convert(value, next(filter(None, parts)))
    if kind == "dict" and isinstance(value, dict):
        return {key: convert(item, parts[1]) for key, item in value.items()}
    if kind == "dict" or not hasattr(value, "__iter__"):
        return value
    items = [
        convert(item, parts[at % len(parts)])
        for at, item in zip(range(MAX_NODES), value, strict=False)
    ]
    return tuple(items) if isinstance(value, tuple) else items


space.update(TreeNode=TreeNode, ListNode=ListNode)
if "Node" in unknown:
    space["Node"] = TreeNode if "TreeNode" in repr(functions) else ListNode
