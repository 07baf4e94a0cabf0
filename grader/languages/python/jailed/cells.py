"""Runs in the jail: a notebook's script, in which a statement that fails is passed over."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from types import CodeType

MAX_NOTES = 5
GUARD = "try: pass\nexcept BaseException: __import__('grader_cells').failed()"

failures: list[BaseException] = []


def parse(text: str, path: str) -> tuple[ast.Module, list[tuple[str, SyntaxError]]]:
    """The cells that compile, and each other cell with its error."""
    import ast
    import re

    body, broken, before = [], [], 0
    for cell in re.split(r"(?m)^(?=# %% cell )", text):
        try:
            tree = ast.increment_lineno(ast.parse(cell), before)
            compile(tree, path, "exec", dont_inherit=True)
            body += [node for node in tree.body if getattr(node, "module", "") != "__future__"]
        except SyntaxError:
            try:  # once more at its true lines, which the message may quote
                compile("\n" * before + cell, path, "exec", dont_inherit=True)
            except SyntaxError as error:
                broken.append((cell, error.with_traceback(None)))
        before += cell.count("\n")
    return ast.Module(body, []), broken


def guarded(body: list[ast.stmt], broken: list[tuple[str, SyntaxError]]) -> list[ast.stmt]:
    import ast

    def at_line(text: str, line: int) -> ast.stmt:
        return ast.increment_lineno(ast.parse(text), line - 1).body[0]

    errors = [at_line(f"raise SyntaxError({e.msg!r})", e.lineno or 1) for _, e in broken]
    guards = []
    for node in sorted([*body, *errors], key=lambda node: node.lineno):
        guards.append(guard := at_line(GUARD, node.lineno))
        guard.body = [node]  # type: ignore[attr-defined]
    return guards


def compiled(text: str, path: str) -> CodeType:
    tree, broken = parse(text, path)
    tree.body = guarded(tree.body, broken)
    return compile(tree, path, "exec", dont_inherit=True)


def failed() -> None:
    error, caller = sys.exception(), sys._getframe(1)
    assert error
    assert error.__traceback__
    if isinstance(error, MemoryError):
        raise error
    failures.append(error)
    if len(failures) <= MAX_NOTES and not isinstance(error, SystemExit):
        where = f'File "{caller.f_code.co_filename}", line {error.__traceback__.tb_lineno}'
        print(f"{where}: {type(error).__name__}: {str(error)[:200]}", file=sys.stderr)
