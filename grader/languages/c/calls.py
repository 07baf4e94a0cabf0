"""The C code that reads a function's arguments, calls it and writes its answer.

Each variable has the type of the student's own parameter. A C compiler lets one pointer pass for
another, so the code asserts that those types can hold the declared ones.
"""

from collections.abc import Iterator, Sequence

from grader.languages.c.parameters import dimensions, levels
from grader.values.signature import Declaration
from grader.values.types import NODES, NONE, Kind, Type

_INTEGER = "(__builtin_classify_type({0}) <= 4)"  # the classes of integer, char, enum and bool
_FLOAT = "(__builtin_classify_type({0}) == 8)"
_NUMBER = f"({_INTEGER} || {_FLOAT}) && !_Generic({{0}}, char: 1, default: 0)"
_TEXT = f"sizeof *{{0}} == 1 && {_INTEGER.format('*{0}')}"
_WRITE_NUMBER = f"{_FLOAT} ? grader_write_float({{0}}) : grader_write_integer({{0}})"

# For each kind of scalar: whether the variable {0} can hold it, how to read it and how to write it.
_SCALARS = {
    Kind.INT: (_NUMBER, "grader_read_integer()", _WRITE_NUMBER),
    Kind.LONG: (_NUMBER, "grader_read_integer()", _WRITE_NUMBER),
    Kind.FLOAT: (_FLOAT, "grader_read_float()", _WRITE_NUMBER),
    Kind.BOOL: (_INTEGER, "grader_read_integer()", 'grader_print({0} ? "true" : "false")'),
    Kind.CHAR: (_INTEGER, "grader_read_integer()", "grader_write_char({0})"),
    Kind.STR: (
        _TEXT,
        "(void*)grader_read_text(grader_read_integer())",
        "grader_write_string((void*){0})",
    ),
    **{
        kind: (
            f"__builtin_types_compatible_p(__typeof__(*{{0}}), grader_{kind})",
            f"grader_read_{word}(&grader_{kind}_nodes)",
            f"grader_write_{word}(&grader_{kind}_nodes, {{0}})",
        )
        for kind, word in zip(NODES, ("tree", "linked"), strict=True)
    },
}
_LINKS = {Kind.TREE: ("left", "right"), Kind.LINKED: ("next",)}


def node_functions(kind: Kind, struct: str, value: str) -> str:
    """What wire.h needs to know of a tree's or a list's struct, whose member `value` is its own."""
    node = f"grader_{kind}"
    offsets = ", ".join(f"__builtin_offsetof({node}, {link})" for link in _LINKS[kind])
    return f"""typedef {struct} {node};
static void* {node}_make(grader_long grader_value) {{
    {node}* grader_new = grader_allocate(0, sizeof({node}));
    grader_new->{value} = grader_value;
    return grader_new;
}}
static grader_long {node}_value(const void* grader_at) {{ return (({node}*)grader_at)->{value}; }}
static const grader_nodes {node}_nodes = {{{node}_make, {node}_value, {{{offsets}}}}};
"""


def call(
    function: Declaration, target: str, types: Sequence[str], *, first: str = "", store: str = ""
) -> Iterator[str]:
    """`types` has one for each parameter, but for a method's object, which is given as `first`.

    A constructor's result goes to the variable `store`.
    """
    slots = iter(enumerate(types))
    passed, variables = [first] if first else [], dict[str, list[str]]()
    for name, type in function.args:
        own = variables[name] = []
        for _ in levels(type):
            at, written = next(slots)
            own.append(f"grader_{at}")
            yield f"__typeof__({written}) {own[-1]};"
        yield from _checks(type, own, "a parameter has another type")
        yield _read(type, own)
        # The cast lets `char**` pass for `const char**`.
        passed += [f"(void*){own[0]}" if dimensions(type) else own[0], *own[1:]]
    result = ["grader_result"]
    for at, written in slots:
        result.append(f"grader_{at}")
        passed.append(f"&grader_{at}")
        yield f"__typeof__(*(__typeof__({written}))0) grader_{at} = 0;"

    called = f"{target}({', '.join(passed)})"
    if store:
        yield f"{store} = &*{called};"
    elif function.changes or function.returns == NONE:
        yield f"{called};"
    else:
        yield f"__auto_type grader_result = {called};"
        yield from _checks(function.returns, result, "the result has another type", loose=True)
    if function.changes:
        yield _write_line(function.answer, variables[function.changes])
    elif function.returns == NONE:
        yield r'grader_print("null\n");'
    else:
        yield _write_line(function.returns, result)
    for name in function.keeps:
        yield _write_line(dict(function.args)[name], variables[name])


def _scalar(type: Type) -> tuple[str, str, str]:
    if type.kind is not Kind.UNION:
        return _SCALARS[type.kind]
    holds, read, write = _SCALARS[Kind.STR]  # `str | None` is the one union that C has
    return holds, f"grader_read_integer() == {type.parts.index(NONE)} ? NULL : {read}", write


def _checks(type: Type, names: Sequence[str], why: str, *, loose: bool = False) -> Iterator[str]:
    """`names` are the variable and its sizes. If `loose`, an integer will do for a float."""
    item = levels(type)[-1]
    holds = _NUMBER if loose and item.kind is Kind.FLOAT else _scalar(item)[0]
    yield f'_Static_assert({holds.format("*" * dimensions(type) + names[0])}, "{why}");'
    for depth, size in enumerate(names[1:]):
        is_integer = _INTEGER.format("*" * depth + size)
        yield f'_Static_assert({is_integer}, "a parameter has another type");'


def _row(names: Sequence[str]) -> tuple[str, list[str]]:
    """The index that runs over an array, and the names of its item and that item's size."""
    at = f"grader_at{len(names)}"
    return at, [f"{name}[{at}]" for name in (names[0], *names[2:])]


def _read(type: Type, names: Sequence[str]) -> str:
    if len(names) == 1:
        return f"{names[0]} = {_scalar(type)[1]};"
    size, (at, row) = names[1], _row(names)
    count = len(type.parts) if type.kind is Kind.TUPLE else "grader_read_integer()"
    arrays = "".join(
        f"{a} = grader_allocate({size}, sizeof *{a}); " for a in (names[0], *names[2:])
    )
    loop = f"for (grader_long {at} = 0; {at} < {size}; {at}++)"
    return f"{size} = {count}; {arrays}{loop} {{ {_read(type.parts[0], row)} }}"


def _write(type: Type, names: Sequence[str]) -> str:
    if len(names) == 1:
        return f"{_scalar(type)[2].format(names[0])};"
    size, (at, row) = names[1], _row(names)
    missing = " || ".join(f"!{array}" for array in (names[0], *names[2:]))
    return (
        f'if ({size} < 0) grader_print("<object>");\n'
        f'else if ({size} && ({missing})) grader_print("null");\n'
        f"else {{ grader_put('['); for (grader_long {at} = 0; {at} < {size}; {at}++) {{\n"
        f"if ({at}) grader_put(',');\n{_write(type.parts[0], row)}\n}} grader_put(']'); }}"
    )


def _write_line(type: Type, names: Sequence[str]) -> str:
    return _write(type, names) + r" grader_put('\n');"
