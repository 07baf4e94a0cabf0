"""How LeetCode passes each type in C: an array is a pointer, and its sizes follow it."""

import re
from typing import NamedTuple

from grader.languages.c.native import COMMENT
from grader.values.signature import Declaration
from grader.values.types import NONE, Kind, Type

_SCALARS = {
    Type(Kind.INT): "int",
    Type(Kind.LONG): "long long",
    Type(Kind.FLOAT): "double",
    Type(Kind.BOOL): "bool",
    Type(Kind.CHAR): "char",
    Type(Kind.STR): "char*",
    Type(Kind.UNION, (Type(Kind.STR), NONE)): "char*",
    Type(Kind.UNION, (NONE, Type(Kind.STR))): "char*",
    Type(Kind.TREE): "struct TreeNode*",
    Type(Kind.LINKED): "struct ListNode*",
    NONE: "void",
}
_RESULT_SIZES = (("int*", "returnSize"), ("int**", "returnColumnSizes"))
_COMMENT_OR_QUALIFIER = re.compile(rf"{COMMENT}|\b(?:const|volatile|register|_*restrict_*)\b")
_NAME = re.compile(r"(?<=[\s*])\w+\s*(\[[^\[\]]*\])?$")


class Parameter(NamedTuple):
    type: str
    name: str


def levels(type: Type) -> list[Type]:
    """The type, its item if it is an array, and so on. A tuple of like parts is an array too."""
    is_array = type.kind in (Kind.LIST, Kind.SET, Kind.TUPLE_OF, Kind.TUPLE)
    return [type, *levels(type.parts[0])] if is_array and len(set(type.parts)) == 1 else [type]


def dimensions(type: Type) -> int:
    return len(levels(type)) - 1


def is_expressible(type: Type) -> bool:
    *arrays, item = levels(type)
    return item in _SCALARS and len(arrays) <= (0 if item == NONE else len(_RESULT_SIZES))


def c_type(type: Type) -> str:
    return _SCALARS.get(levels(type)[-1], "void*") + "*" * dimensions(type)


def parameters(function: Declaration) -> list[Parameter]:
    found: list[tuple[str, str]] = []
    for name, type in function.args:
        forms = [(c_type(type), name), ("int", f"{name}Size"), ("int*", f"{name}ColSize")]
        found += forms[: dimensions(type) + 1]
    found += _RESULT_SIZES[: dimensions(function.returns)]
    return [Parameter(*each) for each in found]


def written_types(text: str) -> list[str]:
    """The types of a parameter list: `(const int a[], int n)` gives `int *` and `int`."""
    listed = _COMMENT_OR_QUALIFIER.sub(" ", text)[1:-1].strip()
    if listed in ("", "void"):
        return []
    return [_NAME.sub(lambda name: "*" * bool(name[1]), each.strip()) for each in listed.split(",")]
