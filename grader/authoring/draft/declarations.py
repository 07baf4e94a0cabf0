"""What a Python file asks students to write: its functions or its class, with their types."""

import ast
import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from grader.authoring.draft.doctests import (
    UNKNOWN,
    Function,
    Linked,
    Step,
    Tree,
    parameters,
    read_doctests,
)
from grader.errors import InputError, suggest
from grader.locale import joined, msg
from grader.source import Source
from grader.values.conform import conform
from grader.values.signature import Call, Declaration, Signature, declare
from grader.values.types import NODES, NONE, Kind, Type, parse_type

_NOT_TASKS = re.compile(r"_.*|main|test.*|Test.*|TreeNode|ListNode|Node")
_SYNONYMS = {
    "list": "Sequence|MutableSequence|Iterable|Iterator|Collection|Deque|deque",
    "dict": "Mapping|MutableMapping|DefaultDict|defaultdict",
    "set": "FrozenSet|frozenset|AbstractSet",
}
_CHANGING_METHODS = (
    *("append", "extend", "insert", "pop", "remove", "clear"),
    *("sort", "reverse", "add", "discard", "update"),
)


@dataclass(frozen=True)
class Example:
    calls: list[Call]
    answer: Any  # UNKNOWN leaves it to the reference
    is_sorted: bool


@dataclass(frozen=True)
class Draft:
    signature: Signature
    examples: list[Example]
    docstrings: dict[str, str]  # by function; the file's own is under ""
    is_search: bool  # it recurses or enumerates, so its time may grow very fast


def read_draft(source: Source, wanted: Sequence[str] = ()) -> Draft:
    """`wanted` names the functions or the class; by default, all that are not helpers."""
    try:
        module = ast.parse(source.text)
    except (SyntaxError, ValueError, RecursionError) as error:
        place = f"{source.name}:{getattr(error, 'lineno', None) or 1}"
        why = getattr(error, "msg", error)
        raise InputError(msg("{place}: is not valid Python: {why}", place=place, why=why)) from None
    documented = (ast.Module, ast.ClassDef, Function)
    texts = [ast.get_docstring(n) or "" for n in ast.walk(module) if isinstance(n, documented)]
    owner, functions = _chosen(source, module, wanted, "\n".join(texts))
    is_class = owner is not None and owner.name in functions
    steps = [example for text in texts for example in read_doctests(text, functions)]
    aliases = dict(_aliases(module))
    declared = []
    for name, function in functions.items():
        own = [step for example in steps for step in example if step.name == name]
        try:
            declared.append(_declare(name, function, own, aliases, is_class))
        except ValueError as error:
            raise InputError(joined(": ", [f"{source.name}:{function.lineno}", error])) from None
    signature = Signature(tuple(declared), is_class)
    docstrings = {name: ast.get_docstring(function) or "" for name, function in functions.items()}
    around = (ast.get_docstring(node) for node in (module, owner) if node)
    return Draft(
        signature,
        [example for each in steps if (example := _example(signature, each))],
        {"": "\n\n".join(filter(None, around))} | docstrings,
        any(f.name in _called(f) for f in ast.walk(module) if isinstance(f, Function))
        or bool(re.search(r"\b(permutations|combinations|product)\(|1 <<", source.text)),
    )


def _chosen(
    source: Source, module: ast.Module, wanted: Sequence[str], docs: str
) -> tuple[ast.ClassDef | None, dict[str, Function]]:
    classes = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}
    solution = classes.pop("Solution", None)
    functions = _functions(module) | (_functions(solution) if solution else {})
    for name in wanted:
        if name not in functions | classes:
            hint = suggest(name, functions | classes)
            why = msg("'{name}' is not a function here{hint}", name=name, hint=hint)
            raise InputError(joined(": ", [source.name, why]))
    if not wanted:
        offered: dict[str, ast.stmt] = {**(_functions(solution) if solution else functions)}
        offered |= {} if solution else {n: c for n, c in classes.items() if _methods(c)}
        offered = {name: node for name, node in offered.items() if not _NOT_TASKS.fullmatch(name)}
        used = {other for name, node in offered.items() for other in _called(node) - {name}}
        # What a doctest calls to make an argument, or to show a result, is a helper too.
        own_docs = {name: "".join(_docstrings(node)) for name, node in offered.items()}
        tested = {name for name in offered if re.search(rf">>>.*\b{name}\(", own_docs[name])}
        elsewhere = {n for n in offered if re.search(rf">>>.*\b{n}\(", docs)} if tested else set()
        wanted = [name for name in offered if name in tested or name not in used | elsewhere]
        wanted = wanted or list(offered)
    if design := next((classes[name] for name in wanted if name in classes), None):
        constructor = _functions(design).get("__init__") or ast.parse("def f(): 0").body[0]
        assert isinstance(constructor, Function)
        return design, {design.name: constructor} | _methods(design)
    if not wanted:
        raise InputError(
            msg(
                "{file}: has no function or class to write; for a whole program, run "
                "`grader init` without --from, and declare its `input`",
                file=source.name,
            )
        )
    return solution, {name: functions[name] for name in wanted}


def _functions(parent: ast.Module | ast.ClassDef) -> dict[str, Function]:
    return {node.name: node for node in parent.body if isinstance(node, Function)}


def _methods(design: ast.ClassDef) -> dict[str, Function]:
    return {
        name: method
        for name, method in _functions(design).items()
        if not name.startswith("_") and "property" not in map(ast.unparse, method.decorator_list)
    }


def _docstrings(node: ast.AST) -> Iterator[str]:
    parts = (part for part in ast.walk(node) if isinstance(part, ast.ClassDef | Function))
    return (ast.get_docstring(part) or "" for part in parts)


def _called(node: ast.AST) -> set[str]:
    calls = (call.func for call in ast.walk(node) if isinstance(call, ast.Call))
    return {ast.unparse(name).removeprefix("self.") for name in calls}


def _aliases(module: ast.Module) -> Iterator[tuple[str, str]]:
    """Such as `Grid = list[list[int]]`."""
    for node in module.body:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Subscript() as value):
                yield name, ast.unparse(value)


def _declare(
    name: str, function: Function, steps: list[Step], aliases: dict[str, str], is_class: bool
) -> Declaration:
    if function.args.vararg or function.args.kwarg or None in function.args.kw_defaults:
        raise ValueError(msg("{name} must take plain arguments, with no * or **", name=name))
    args = {}
    for at, arg in enumerate(parameters(function)):
        values = [step.args[at] for step in steps]
        if not (found := _type(arg.annotation, values, aliases)):
            raise ValueError(
                msg(
                    "the type of {arg} in {name} is not known; add a hint, such as "
                    "`{arg}: list[int]`, or a doctest that calls {name}",
                    arg=arg.arg,
                    name=name,
                )
            )
        args[arg.arg] = found
    shown = [step.shown for step in steps if step.shown is not UNKNOWN]
    returns = _type(function.returns, shown, aliases) if _gives_value(function) else "None"
    if not returns:
        raise ValueError(
            msg(
                "the type of what {name} returns is not known; add a hint, such as "
                "`-> list[int]`, or a doctest that shows it",
                name=name,
            )
        )
    declaration = declare(name, args, returns)
    if declaration.returns != NONE or is_class:
        return declaration
    return replace(declaration, changes=_changed(declaration, function, steps))


def _gives_value(node: ast.AST) -> bool:
    """Whether the function itself, and not one inside it, returns or yields something."""
    return any(
        isinstance(child, ast.Yield | ast.YieldFrom)
        or (isinstance(child, ast.Return) and ast.unparse(child) not in ("return", "return None"))
        or (not isinstance(child, Function | ast.ClassDef) and _gives_value(child))
        for child in ast.iter_child_nodes(node)
    )


def _changed(declaration: Declaration, function: Function, steps: list[Step]) -> str:
    """The argument that a doctest shows again, or else that the code writes to, or else any."""
    kinds = (Kind.LIST, Kind.SET, Kind.DICT, *NODES)
    names = [name for name, type in declaration.args if type.kind in kinds]
    if not names:
        raise ValueError(
            msg(
                "{name} returns nothing and has no argument to change; return its answer "
                "instead of printing it",
                name=declaration.name,
            )
        )
    shown = [
        declaration.args[at][0]
        for step in steps
        for at, value in step.after.items()
        if value != step.args[at]
    ]
    written = [
        re.split(r"\W", ast.unparse(node))[0]
        for node in ast.walk(function)
        if isinstance(node, ast.Subscript | ast.Attribute)
        and (isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in _CHANGING_METHODS)
    ]
    return next(name for name in (*shown, *written, *names) if name in names)


def _type(hint: ast.expr | None, values: list[Any], aliases: dict[str, str]) -> str | None:
    """From the hint, or else from the values. Raises ValueError for a hint that is no use."""
    inferred = _type_of(values)
    if hint is None:
        return inferred
    text = re.sub(r"['\"]", "", ast.unparse(hint))
    for _ in aliases:
        text = re.sub(r"\w+", lambda word: aliases.get(word[0], word[0]), text)
    for name, others in _SYNONYMS.items():
        text = re.sub(rf"\b(\w+\.)*({others})\b", name, text)
    text = re.sub(r"\bGenerator\[(.*), None, None\]", r"list[\1]", text)
    try:
        return widened(parse_type(text), values)
    except ValueError:
        if inferred:
            return inferred
        raise


def widened(type: Type, values: Sequence[Any]) -> str:
    """Python's `int` has no bounds, but other languages need to know them."""
    for name in ("int", "long", "bigint"):
        with contextlib.suppress(ValueError):
            text = re.sub(r"\bint\b", name, str(type))
            for value in values:
                conform(value, parse_type(text), bounded=True)
            return text
    return str(type)


def _type_of(values: list[Any]) -> str | None:
    """None where the values leave it open, as an empty list does."""
    kinds = dict.fromkeys(map(type, values))
    if Tree in kinds or Linked in kinds:
        return "TreeNode" if Tree in kinds else "ListNode"
    if float in kinds:
        kinds.pop(int, None)
    names = [_kind_name(kind, [v for v in values if type(v) is kind]) for kind in kinds]
    if None in names or names in ([], ["None"]):
        return None
    return " | ".join(sorted(map(str, names), key=lambda name: name == "None"))


def _kind_name(kind: type, values: list[Any]) -> str | None:
    if kind is int:
        return widened(Type(Kind.INT), values)
    if kind in (bool, float, str, type(None)):
        return kind.__name__.removesuffix("Type")
    if kind not in (list, set, tuple, dict):
        return None
    parts = [_type_of([item for value in values for item in value])]
    if kind is dict:
        parts.append(_type_of([item for value in values for item in value.values()]))
    elif kind is tuple:
        sizes = set(map(len, values))
        # A pair is taken for a record, and so is any tuple whose places differ in type.
        is_pair = sizes == {2} and "[" not in (parts[0] or "")  # two rows are no record
        is_record = is_pair or (len(sizes) == 1 and " | " in (parts[0] or ""))
        places = [_type_of(list(place)) for place in zip(*values, strict=False)]
        parts = places if is_record else [*parts, "..."]
    return None if None in parts else f"{kind.__name__}[{', '.join(map(str, parts))}]"


def _example(signature: Signature, steps: list[Step]) -> Example | None:
    """None for a doctest that is not a case, such as a method's call with no constructor."""
    try:
        calls = signature.conform([Call(step.name, step.args) for step in steps])
    except ValueError:
        return None
    function, first = signature.function(steps[0].name), steps[0]
    answer = first.shown
    if signature.is_class:
        answer = [None, *(step.shown for step in steps[1:])]
    elif function.changes:
        answer = first.after.get(
            [name for name, _ in function.args].index(function.changes), UNKNOWN
        )
    try:
        answer = conform(answer, signature.answer(calls))
    except ValueError:
        answer = UNKNOWN
    return Example(calls, answer, first.is_sorted)
