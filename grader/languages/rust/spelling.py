"""Names, types and values as a Rust programmer writes them."""

import math
import re
from typing import Any

from grader.values.conform import part_of
from grader.values.notation import in_order, write_value
from grader.values.types import NONE, Kind, Type

# For each kind: the student's type, and the type in driver.rs that stands for the declared one.
_TYPES = {
    Kind.INT: ("i32", "Int"),
    Kind.LONG: ("i64", "Int"),
    Kind.FLOAT: ("f64", "Float"),
    Kind.BOOL: ("bool", "Bool"),
    Kind.CHAR: ("char", "Char"),
    Kind.STR: ("String", "Str"),
    Kind.NONE: ("()", "()"),
    Kind.LIST: ("Vec<{}>", "List<{}>"),
    Kind.TUPLE_OF: ("Vec<{}>", "List<{}>"),
    Kind.SET: ("HashSet<{}>", "Set<{}>"),
    Kind.DICT: ("HashMap<{}>", "Dict<{}>"),
    Kind.TUPLE: ("({})", "({})"),
    Kind.TREE: ("Option<Rc<RefCell<TreeNode>>>", "Nodes<2>"),
    Kind.LINKED: ("Option<Box<ListNode>>", "Nodes<1>"),
}
_DEFAULTS = {Kind.INT: "0", Kind.LONG: "0", Kind.FLOAT: "0.0", Kind.BOOL: "false", Kind.CHAR: "'?'"}
_KEYWORDS = re.compile(
    "as|async|await|box|break|const|continue|do|dyn|else|enum|extern|final|fn|for|if|impl|in|let"
    "|loop|macro|match|mod|move|mut|override|priv|pub|ref|return|static|struct|trait|try|type"
    "|unsafe|use|virtual|where|while|yield"
)


def spell_name(name: str) -> str:
    """As LeetCode does it: isValidBST is is_valid_bst, and two2Sum is two2_sum."""
    snake = re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
    return snake + "_" * bool(_KEYWORDS.fullmatch(snake))


def spell_type(type: Type, *, declared: bool = False) -> str:
    if type.kind is Kind.UNION:
        none = type.parts.index(NONE)
        some = spell_type(type.parts[1 - none], declared=declared)
        return f"Maybe<{some}, {none}>" if declared else f"Option<{some}>"
    parts = ", ".join(spell_type(part, declared=declared) for part in type.parts)
    alone = type.kind is Kind.TUPLE and len(type.parts) == 1
    return _TYPES[type.kind][declared].format(parts + "," * alone)


def spell_default(type: Type) -> str:
    if type.kind is Kind.TUPLE:
        return _tuple(list(map(spell_default, type.parts)))
    name = spell_type(type).partition("<")[0]
    return _DEFAULTS.get(type.kind, "None" if name == "Option" else f"{name}::new()")


def spell_value(value: Any, type: Type) -> str:
    match type.kind:
        case Kind.UNION:
            return "None" if value is None else f"Some({spell_value(value, part_of(type, value))})"
        case Kind.FLOAT if not math.isfinite(value):
            return "f64::NAN" if math.isnan(value) else f"{'-' * (value < 0)}f64::INFINITY"
        case Kind.CHAR:
            return _quoted(value, "'")
        case Kind.STR:
            return _quoted(value, '"') + ".into()"
        case Kind.TUPLE:
            return _tuple(list(map(spell_value, value, type.parts)))
        case Kind.LIST | Kind.TUPLE_OF:
            return f"vec![{', '.join(spell_value(item, type.item) for item in value)}]"
        case Kind.SET:
            items = (spell_value(item, type.item) for item in in_order(value))
            return f"HashSet::from([{', '.join(items)}])"
        case Kind.DICT:
            entry = Type(Kind.TUPLE, type.parts)
            items = (spell_value((key, value[key]), entry) for key in in_order(value))
            return f"HashMap::from([{', '.join(items)}])"
    return write_value(value)


def _tuple(items: list[str]) -> str:
    return f"({', '.join(items)}{',' * (len(items) == 1)})"


def _quoted(text: str, quote: str) -> str:
    escapes = {quote: f"\\{quote}", "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
    each = (escapes.get(c, c if c.isprintable() else f"\\u{{{ord(c):x}}}") for c in text)
    return f"{quote}{''.join(each)}{quote}"
