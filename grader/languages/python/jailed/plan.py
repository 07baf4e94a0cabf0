"""Runs in the jail, once: compiles a function and its driver, so that each case only loads them."""

import __future__

import ast
import builtins
import dis
import importlib
import marshal
import os
import sys
from collections.abc import Iterator
from types import CodeType

# What LeetCode lets a solution use without an import. Of a name in several, the first wins.
OPEN_MODULES = (
    "collections", "itertools", "functools", "heapq", "bisect", "math", "copy", "string",
    "typing", "operator", "random", "re", "statistics",
)  # fmt: skip
MODULES: tuple[str, ...] = (*OPEN_MODULES, "sys", "io", "json", "datetime", "time", "os")
MODULES += ("array", "queue", "decimal", "fractions")
OTHER_NAMES = {
    "maxsize": "sys", "setrecursionlimit": "sys", "Decimal": "decimal", "Fraction": "fractions",
    "date": "datetime", "timedelta": "datetime", "PriorityQueue": "queue", "Queue": "queue",
}  # fmt: skip
OTHER_NAMES |= dict.fromkeys(
    ("SortedList", "SortedKeyList", "SortedSet", "SortedDict"), "sortedcontainers"
)
NODE_CLASSES = {"TreeNode", "ListNode"}
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
MAX_CALL_DEPTH = 8  # of the helpers between a demo call and the function


def fold(name: str) -> str:
    return name.replace("_", "").lower()


def mentions(node: ast.AST, own: set[str]) -> set[str]:
    """The methods and the file's own names that `node` uses; `itertools.product` is neither."""
    found = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name) and part.id in own:
            found.add(fold(part.id))
        elif isinstance(part, ast.Attribute) and getattr(part.value, "id", "") not in OPEN_MODULES:
            found.add(fold(part.attr))
    return found


def defines(node: ast.AST, wanted: set[str]) -> bool:
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
        return fold(getattr(node.targets[0], "id", "")) in wanted
    return any(isinstance(n, DEFINITIONS) and fold(n.name) in wanted for n in ast.walk(node))


def unset_names(body: list[ast.stmt]) -> set[str]:
    read, stored = names_of(body)
    return read - stored - set(vars(builtins))


def open_main_guard(tree: ast.Module) -> None:
    """Of the last `__main__` guard, keep only the plain values that the function needs."""
    for at, guard in reversed(list(enumerate(tree.body))):
        if isinstance(guard, ast.If) and ast.unparse(guard.test) == "__name__ == '__main__'":
            before, after = tree.body[:at] + guard.orelse, tree.body[at + 1 :]
            missing = unset_names(before + after)
            values = (s for s in guard.body if isinstance(s, ast.Assign) and not unset_names([s]))
            tree.body = before + [s for s in values if names_of([s])[1] & missing] + after
            return


def drop_demos(tree: ast.Module, wanted: set[str]) -> None:
    """Cut demo calls, which would leave their results in the globals, and what follows them."""
    definitions = [node for node in tree.body if isinstance(node, DEFINITIONS)]
    own = {node.name for node in definitions} | {"exit", "quit"}
    own |= {ast.unparse(n.targets[0]) for n in tree.body if isinstance(n, ast.Assign)}
    uses = {fold(node.name): mentions(node, own) for node in definitions}
    methods = (n for node in definitions if isinstance(node, ast.ClassDef) for n in node.body)
    uses = {fold(n.name): mentions(n, own) for n in methods if isinstance(n, DEFINITIONS)} | uses
    uses.pop("solution", None)  # making one calls nothing
    callers = set(wanted)
    for _ in range(MAX_CALL_DEPTH):
        callers |= {name for name, used in uses.items() if used & callers}
    callers |= {"exit", "quit", "testmod"} | ({"main"} - uses.keys())  # unittest.main
    kept: list[ast.stmt] = []
    dropped: list[ast.stmt] = []
    defined = in_demo = False
    for node in tree.body:
        if isinstance(node, DEFINITIONS) or defines(node, wanted):
            defined, in_demo = defined or defines(node, wanted), False
        elif defined and not in_demo:
            calls = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
            in_demo = any(callers & mentions(call, own) for call in calls)
        (dropped if in_demo else kept).append(node)
    if dropped and not names_of(dropped)[1] & unset_names(kept):
        tree.body = kept
    elif dropped:  # the function needs something that is set among them
        missing = unset_names(kept)
        last = max(at for at, node in enumerate(dropped) if names_of([node])[1] & missing)
        needed = [n for n in dropped[: last + 1] if not isinstance(n, ast.Assert) and not prints(n)]
        unwanted = set(dropped) - set(needed)
        tree.body = [node for node in tree.body if node not in unwanted]


def prints(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and ast.unparse(node).startswith("print(")


def needs_outside(node: ast.stmt) -> bool:
    """It reads stdin, a file or the command line, or imports what is not installed."""
    if isinstance(node, ast.Import):
        return any(a.name.split(".")[0] not in available for a in node.names)
    if isinstance(node, ast.ImportFrom):
        return not node.level and (node.module or "").split(".")[0] not in available
    for part in ast.walk(node):
        if isinstance(part, ast.Call) and getattr(part.func, "id", "") in reading_calls:
            return True
        if {"stdin", "argv"} & {getattr(part, "attr", ""), getattr(part, "id", "")}:
            return True
    return False


def drop_outside_needs(tree: ast.Module, wanted: set[str]) -> None:
    """Cut those statements and all that uses them, such as tests, unless the function needs it."""
    code = [node for node in tree.body if not isinstance(node, DEFINITIONS)]
    dropped = {node for node in code if needs_outside(node) and not defines(node, wanted)}
    readers = {n.name for n in tree.body if isinstance(n, ast.FunctionDef) and needs_outside(n)}
    if not dropped and not readers:
        return
    names = {node: names_of([node]) for node in tree.body}
    needed = {node for node in tree.body if defines(node, wanted)}
    for _ in range(MAX_CALL_DEPTH):
        read = {name for node in needed for name in names[node][0]}
        needed |= {node for node in tree.body if names[node][1] & read}
    lost = {name for name in readers if not any(name in names[node][1] for node in needed)}
    for node in tree.body:
        if node not in needed and (node in dropped or names[node][0] & lost):
            lost |= names[node][1]
            dropped.add(node)
    tree.body = [node for node in tree.body if node in needed or node not in dropped]


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from instructions(constant)


def compiled(body: list[ast.stmt]) -> CodeType:
    # Annotations are not evaluated, so `List[int]` needs no import.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.Module(body, []), path, "exec", flags, dont_inherit=True)
    return code


def names_of(body: list[ast.stmt]) -> tuple[set[str], set[str]]:
    """The global names that the code reads, and those that it sets."""
    code = compiled(body)
    steps = list(instructions(code))
    read = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    stored = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
    stored |= {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}
    return read, stored


def home_of(name: str, tree: ast.Module) -> str | None:
    """The module to take a name from; "" when it is a module itself."""
    if name in MODULES:
        calls = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
        is_called = any(getattr(call, "id", "") == name for call in calls)  # as `bisect(a, x)` is
        return name if is_called and hasattr(importlib.import_module(name), name) else ""
    if name in OTHER_NAMES:
        return OTHER_NAMES[name]
    return next((m for m in OPEN_MODULES if hasattr(importlib.import_module(m), name)), None)


def contents(name: str) -> bytes:
    with open(os.path.join(folder, name), "rb") as file:
        return file.read()


def script(name: str) -> CodeType:
    return compile(contents(name), os.path.join(folder, name), "exec")


folder = os.path.dirname(__file__)
path = os.path.join(folder, sys.argv[1])
functions, is_class, available, has_data = marshal.loads(contents("grader_plan.bin"))
available |= sys.stdlib_module_names
reading_calls = ("input", "raw_input") if has_data else ("input", "raw_input", "open")
exec(contents("grader_check.py"), {"__file__": __file__})
targets = {fold(function["name"]) for function in functions[: 1 if is_class else None]}
cells = sys.modules.get("grader_cells")  # which the check has loaded for a notebook
if cells:
    module, broken = cells.parse(contents(sys.argv[1]).decode(), path)
    lost = [error for cell, error in broken if any(name in fold(cell) for name in targets)]
    if lost and not any(defines(node, targets) for node in module.body):
        sys.excepthook(type(lost[-1]), lost[-1], None)
        sys.exit(1)
else:
    module = ast.parse(contents(sys.argv[1]), path)
open_main_guard(module)
drop_demos(module, targets)
drop_outside_needs(module, targets)
unknown = sorted(name for name in unset_names(module.body) if name[0] != "_")
imports = [(name, home) for name in unknown if (home := home_of(name, module)) is not None]
has_nodes = any(any(function["args"]) or function["returns"] for function in functions)
nodes = script("grader_nodes.py") if has_nodes or NODE_CLASSES & set(unknown) else None
with open("grader_load.bin", "wb") as out:
    body = cells.guarded(module.body, broken) if cells else module.body
    plan = (compiled(body), imports, functions, is_class, nodes, unknown)
    marshal.dump((script("grader_function.py"), *plan), out)
print(*(home or name for name, home in imports))
