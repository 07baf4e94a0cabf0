"""A copy of a Python reference that counts its steps and reports the branches that it takes.

The count comes from the source, so unlike a time it is the same on every machine and in every
version of Python. In the copy, MOST_STEPS is to be replaced by the number that it may use.
"""

import ast

MOST_STEPS = "_grader_most_steps"
# On stderr: "@@ 7 2" when branch 7 runs for the second time, and "@@ steps 1024" as work adds up.
_PRELUDE = """
import os as _grader_os
_grader_total = [0]
_grader_counts = [0] * {branches}
def _grader_work(steps):
    _grader_total[0] += steps
    if _grader_total[0] > _grader_most_steps:
        _grader_os.write(2, b"\\n@@ steps %d\\n" % _grader_total[0])
        _grader_os._exit(1)
    if _grader_total[0].bit_length() > (_grader_total[0] - steps).bit_length() > 9:
        _grader_os.write(2, b"\\n@@ steps %d\\n" % _grader_total[0])
def _grader_step(at):
    count = _grader_counts[at] = _grader_counts[at] + 1
    if count < 3:
        _grader_os.write(2, b"\\n@@ %d %d\\n" % (at, count))
    elif not count & 511:
        _grader_work(512)
def _grader_scan(items):
    if items.__class__ in _grader_sequences and (size := items.__len__()) > 32:
        _grader_work(size >> 3)
    return items
_grader_sequences = [].__class__, ().__class__
"""
_SCANS = ("sum", "min", "max", "sorted", "list", "set", "tuple")
_SCANNING_METHODS = ("index", "count", "remove", "copy", "sort")


def counting(source: str) -> str | None:
    """None for a source that Python cannot read: building the reference then says why."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return None
    counter = _Counter()
    counter.visit(tree)
    futures = [
        at for at, line in enumerate(tree.body) if getattr(line, "module", "") == "__future__"
    ]
    start = max(futures, default=-1) + 1
    tree.body[start:start] = ast.parse(_PRELUDE.format(branches=counter.branches)).body
    return ast.unparse(ast.fix_missing_locations(tree))


def _call(name: str, argument: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), [argument], [])


class _Counter(ast.NodeTransformer):
    branches = 0

    def _step(self) -> ast.expr:
        self.branches += 1
        return _call("_grader_step", ast.Constant(self.branches - 1))

    def _counted(self, node: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.Or(), [self._step(), node])

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        match node:
            case (
                ast.FunctionDef() | ast.For() | ast.While() | ast.ExceptHandler() | ast.match_case()
            ):
                node.body.insert(0, ast.Expr(self._step()))
            case ast.If():
                for block in (node.body, node.orelse):
                    block.insert(0, ast.Expr(self._step()))
            case ast.IfExp():
                node.body, node.orelse = self._counted(node.body), self._counted(node.orelse)
            case ast.BoolOp():
                node.values[1:] = map(self._counted, node.values[1:])
            case ast.comprehension():
                node.ifs.insert(0, self._counted(ast.Constant(True)))
            case ast.Lambda():
                node.body = self._counted(node.body)
            case _:
                return _with_scans(node)
        return node


def _with_scans(node: ast.AST) -> ast.AST:
    """These go through a whole list in one step, and so could hide a quadratic time."""
    match node:
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[items]):
            node.comparators = [_call("_grader_scan", items)]
        case ast.Call(ast.Name(name), [items]) if name in _SCANS and not isinstance(
            items, ast.Starred
        ):
            node.args = [_call("_grader_scan", items)]
        case ast.Call(ast.Attribute(items, name) as method) if name in _SCANNING_METHODS:
            method.value = _call("_grader_scan", items)
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()) | ast.BinOp(_, ast.Add(), ast.List()):
            return _call("_grader_scan", node)
    return node
