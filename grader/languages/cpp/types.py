"""The declared types in C++."""

from grader.values.types import NONE, Kind, Type

# For each kind: its usual type, and its shape in driver.h.
_NAMES = {
    Kind.INT: ("int", "Int"),
    Kind.LONG: ("long long", "Long"),
    Kind.FLOAT: ("double", "Float"),
    Kind.BOOL: ("bool", "Bool"),
    Kind.CHAR: ("char", "Char"),
    Kind.STR: ("std::string", "Str"),
    Kind.NONE: ("std::monostate", "None"),
    Kind.LIST: ("std::vector", "List"),
    Kind.TUPLE_OF: ("std::vector", "List"),
    Kind.SET: ("std::set", "Set"),
    Kind.DICT: ("std::map", "Dict"),
    Kind.TUPLE: ("std::tuple", "Tuple"),
    Kind.UNION: ("std::variant", "Union"),
    Kind.TREE: ("TreeNode*", "Tree"),
    Kind.LINKED: ("ListNode*", "Linked"),
}
# A submission may have said `#define Long long long`.
FREE_SHAPE_NAMES = "".join(f"#undef {name}\n" for _, name in _NAMES.values())


def usual_type(type: Type) -> str:
    name, parts = _NAMES[type.kind][0], type.parts
    if type.kind is Kind.UNION and len(parts) == 2 and NONE in parts:
        name, parts = "std::optional", tuple(part for part in parts if part != NONE)
    elif type.kind is Kind.TUPLE and len(parts) == 2:
        name = "std::pair"
    return f"{name}<{', '.join(map(usual_type, parts))}>" if parts else name


def shape(type: Type) -> str:
    name = f"grader::{_NAMES[type.kind][1]}"
    return f"{name}<{', '.join(map(shape, type.parts))}>" if type.parts else name
