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


def fold(name: str) -> str:
    return name.replace("_", "").lower()


def mentions(node: ast.AST) -> set[str]:
    nodes = ast.walk(node)
    return {fold(getattr(n, "id", None) or getattr(n, "attr", "")) for n in nodes} - {""}


def drop_demo(tree: ast.Module, wanted: str) -> None:
    """Cut a trial call at the end of the file, which would leave its results in the globals."""
    definitions = [node for node in tree.body if isinstance(node, DEFINITIONS)]
    if not definitions:
        return
    callers = {fold(wanted)}
    callers |= {fold(node.name) for node in definitions if fold(wanted) in mentions(node)}
    callers.discard("solution")
    after = tree.body.index(definitions[-1]) + 1
    for at, statement in enumerate(tree.body[after:], after):
        calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
        if any(callers & mentions(call) for call in calls):
            rest = ast.Module(tree.body[at:], [])
            kept = ast.Module(tree.body[:at], [])
            # Unless it also sets something that the function needs.
            if not names_of(rest)[1] & (names_of(kept)[0] - names_of(kept)[1]):
                del tree.body[at:]
            return


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from instructions(constant)


def compiled(tree: ast.Module) -> CodeType:
    # Annotations are not evaluated, so `List[int]` needs no import.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(tree, path, "exec", flags, dont_inherit=True)
    return code


def names_of(tree: ast.Module) -> tuple[set[str], set[str]]:
    """The global names that the code reads, and those that it sets."""
    code = compiled(tree)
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
drop_demo(module, function)
used, defined = names_of(module)
unknown = sorted(name for name in used - defined - set(vars(builtins)) if name[0] != "_")
imports = [(name, home) for name in unknown if (home := home_of(name)) is not None]
with open(os.path.join(folder, "grader_function.py"), "rb") as file:
    runner = compile(file.read(), file.name, "exec")
with open("grader_load.bin", "wb") as out:
    marshal.dump((runner, compiled(module), imports, function, count), out)
print(*(home for _, home in imports))
