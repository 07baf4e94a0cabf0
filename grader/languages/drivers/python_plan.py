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
MODULES = (*OPEN_MODULES, "sys", "io", "json", "datetime", "time", "os", "array", "queue")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
MAX_CALL_DEPTH = 8  # of the helpers between a trial call and the function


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


def defines(node: ast.AST, wanted: str) -> bool:
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
        return fold(getattr(node.targets[0], "id", "")) == wanted
    return any(isinstance(n, DEFINITIONS) and fold(n.name) == wanted for n in ast.walk(node))


def unset_names(body: list[ast.stmt]) -> set[str]:
    read, stored = names_of(body)
    return read - stored - set(vars(builtins))


def open_main_guard(tree: ast.Module) -> None:
    """Of a closing `__main__` guard, keep only the plain values that the function needs."""
    guard = tree.body[-1] if tree.body else None
    if isinstance(guard, ast.If) and ast.unparse(guard.test) == "__name__ == '__main__'":
        rest = tree.body[:-1] + guard.orelse
        missing = unset_names(rest)
        values = (s for s in guard.body if isinstance(s, ast.Assign) and not unset_names([s]))
        tree.body = rest + [s for s in values if names_of([s])[1] & missing]


def drop_demos(tree: ast.Module, wanted: str) -> None:
    """Cut trial calls, which would leave their results in the globals, and what follows them."""
    definitions = [node for node in tree.body if isinstance(node, DEFINITIONS)]
    own = {node.name for node in definitions} | {"exit", "quit"}
    own |= {ast.unparse(n.targets[0]) for n in tree.body if isinstance(n, ast.Assign)}
    uses = {fold(node.name): mentions(node, own) for node in definitions}
    uses.pop("solution", None)  # making one calls nothing
    callers = {wanted}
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


def home_of(name: str) -> str | None:
    """The module to take a name from; "" when it is a module itself."""
    if name in MODULES:
        return ""
    if name in ("maxsize", "setrecursionlimit"):
        return "sys"
    return next((m for m in OPEN_MODULES if hasattr(importlib.import_module(m), name)), None)


folder = os.path.dirname(__file__)
path, function, count = os.path.join(folder, sys.argv[1]), sys.argv[2], int(sys.argv[3])
with open(os.path.join(folder, "grader_check.py"), "rb") as file:
    exec(file.read(), {"__file__": __file__})
with open(path, "rb") as file:
    module = ast.parse(file.read(), path)
open_main_guard(module)
drop_demos(module, fold(function))
unknown = sorted(name for name in unset_names(module.body) if name[0] != "_")
imports = [(name, home) for name in unknown if (home := home_of(name)) is not None]
with open(os.path.join(folder, "grader_function.py"), "rb") as file:
    runner = compile(file.read(), file.name, "exec")
with open("grader_load.bin", "wb") as out:
    marshal.dump((runner, compiled(module.body), imports, function, count), out)
print(*(home for _, home in imports))
