"""Taking any value apart and putting it together: as a list of items, or a dict's pairs."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.values.notation import in_order
from grader.values.types import INTEGERS, NODES, Kind, Type

Address = tuple[int, ...]
NUMBERS = (*INTEGERS, Kind.FLOAT)
PYTHON_TYPES: dict[Kind, type] = {
    **dict.fromkeys(INTEGERS, int),
    **dict.fromkeys((Kind.LIST, *NODES), list),
    **dict.fromkeys((Kind.TUPLE, Kind.TUPLE_OF), tuple),
    **dict.fromkeys((Kind.CHAR, Kind.STR), str),
    Kind.FLOAT: float,
    Kind.BOOL: bool,
    Kind.NONE: type(None),
    Kind.SET: set,
    Kind.DICT: dict,
}
# The kinds whose length varies.
SIZED = (Kind.STR, Kind.LIST, Kind.SET, Kind.TUPLE_OF, Kind.DICT, *NODES)


class Place(NamedTuple):
    address: Address
    value: Any
    type: Type


def sides(type: Type) -> tuple[Type, ...]:
    return type.parts if type.kind is Kind.UNION else (type,)


def side_of(declared: Type, value: Any) -> Type:
    options = sides(declared)
    return next((s for s in options if type(value) is PYTHON_TYPES[s.kind]), options[0])


def item_type(type: Type, at: int) -> Type:
    if type.kind is Kind.TUPLE:
        return type.parts[at]
    if type.kind is Kind.DICT:
        return Type(Kind.TUPLE, type.parts)
    return Type(Kind.CHAR) if type.kind is Kind.STR else type.item


def items_of(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [(key, value[key]) for key in in_order(value)]
    return in_order(value) if isinstance(value, set) else list(value)


def built(kind: type, items: Sequence[Any]) -> Any:
    return "".join(items) if kind is str else kind(items)


def places(value: Any, declared: Type, address: Address = ()) -> Iterator[Place]:
    """The value, and all that is inside it."""
    type = side_of(declared, value)
    yield Place(address, value, type)
    if type.kind in SIZED or type.kind is Kind.TUPLE:
        for at, item in enumerate(items_of(value)):
            if item is not None or type.kind is not Kind.TREE:
                yield from places(item, item_type(type, at), (*address, at))


def replaced(value: Any, address: Address, new: Any) -> Any:
    if not address:
        return new
    items = items_of(value)
    items[address[0]] = replaced(items[address[0]], address[1:], new)
    return built(type(value), items)


def children(tree: Sequence[Any]) -> dict[int, list[int | None]]:
    """For each node of a tree in level order, where its left and right child are."""
    nodes = [at for at, value in enumerate(tree) if value is not None]
    present = set(nodes)
    return {
        node: [at if at in present else None for at in (2 * count + 1, 2 * count + 2)]
        for count, node in enumerate(nodes)
    }


def level_order(
    tree: Sequence[Any], links: dict[int, list[int | None]], root: int | None
) -> list[Any]:
    queue = [root]
    for node in queue:
        if node is not None:
            queue += links[node]
    while queue and queue[-1] is None:
        queue.pop()
    return [None if node is None else tree[node] for node in queue]


def left_to_right(tree: Sequence[Any]) -> list[int]:
    """Where the nodes are, in the order in which a search tree ascends."""
    links = children(tree)
    order: list[int] = []
    stack: list[int] = []
    node = 0 if tree else None
    while stack or node is not None:
        while node is not None:
            stack.append(node)
            node = links[node][0]
        order.append(stack.pop())
        node = links[order[-1]][1]
    return order
