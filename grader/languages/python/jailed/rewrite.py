"""Runs in the jail: compiles test files as pytest would, once for every submission."""

import ast
import marshal
import sys
from collections.abc import Iterator

sys.path.append(sys.argv[1])
rewrite_asserts = __import__("_pytest.assertion.rewrite", fromlist=["*"]).rewrite_asserts


def members(body: list[ast.stmt], owner: str) -> Iterator[tuple[str, str, int, int, int]]:
    """Each with its class, its name, and the lines of its decorators, its heading and its end."""
    for node in body:
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        target = getattr(node, "targets", [getattr(node, "target", None)])[0]
        name = getattr(node, "name", "")
        if isinstance(node, ast.Assign | ast.AnnAssign):
            name = getattr(target, "id", "")
        if name:
            yield owner, name, first, node.lineno, node.end_lineno or node.lineno
        if isinstance(node, ast.ClassDef):
            yield from members(node.body, name)


compiled = {}
for name, text in marshal.loads(sys.stdin.buffer.read()).items():
    try:
        tree = ast.parse(text, name)
        found = list(members(tree.body, ""))
        rewrite_asserts(tree, text, name)
        compiled[name] = marshal.dumps(compile(tree, name, "exec", dont_inherit=True)), found
    except SyntaxError as error:
        sys.exit(f"{name}:{error.lineno}: {error.msg}")
sys.stdout.buffer.write(marshal.dumps(compiled))
