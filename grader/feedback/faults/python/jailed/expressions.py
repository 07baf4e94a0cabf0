"""Changes inside one expression."""

import ast
import builtins
import difflib
import itertools
import re
from collections.abc import Iterator
from typing import Any

from grader.feedback.faults.hints import Change
from grader.feedback.faults.python.jailed.calls import calls, conversions, members
from grader.feedback.faults.python.jailed.listing import (
    EMPTY,
    Edit,
    Listing,
    Option,
    called,
    variable,
)

# For each, the likeliest first.
_OPERATORS = {
    "<": "<= > >= == !=", "<=": "< >= > ==", ">": ">= < <= == !=", ">=": "> <= < ==",
    "==": "!= <= >= < > in", "!=": "== < >", "in": "not_in ==", "not in": "in !=",
    "is": "== is_not", "is not": "!= is", "and": "or", "or": "and",
    "+": "- *", "-": "+", "*": "+ ** //", "/": "// * %", "//": "/ % *", "%": "// /", "**": "*",
    "^": "** | &", "&": "| and", "|": "& ^ or", "<<": ">>", ">>": "<<",
    "+=": "-= = *=", "-=": "+= =", "*=": "+= =", "/=": "//= *=", "//=": "/= %=", "%=": "//=",
    "|=": "&= ^= =", "&=": "|=", "^=": "|=", "=": "+= -= *=",
}  # fmt: skip
_OPERATOR = re.compile(rb"not\s+in|is\s+not|and|or|in|is|[-+*/%^&|<>=!]+")


def expression_edits(listing: Listing) -> Iterator[Edit]:
    for node in listing.nodes:
        yield from _operators(listing, node)
        if not isinstance(node, ast.expr):
            continue
        makers = [_names, _orders]
        if isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            makers += [_constants, _steps, _slices, _near, _parts, conversions, members, calls]
            makers += [_conditions, _results]
        for maker in makers:
            for cost, change, text in maker(listing, node):
                yield listing.put(cost, _in_context(listing, node, change), node, text)
    yield from _misspellings(listing)


def _in_context(listing: Listing, node: ast.expr, change: Change) -> Change:
    """A question about what the expression is for helps more than one about its form."""
    if change not in (Change.CONSTANT, Change.EXPRESSION):
        return change
    for each in (node, *listing.around(node)):
        field = listing.field[each]
        if field in _BY_FIELD:
            return _BY_FIELD[field]
        if called(each) in ("print", "input"):
            return Change.FORMAT if called(each) == "print" else Change.INPUT
        if each is not node and called(each) in listing.functions:
            return Change.CALL
        if isinstance(each, ast.Assign) and each.value is node and change is Change.CONSTANT:
            return change if listing.loop(each) else Change.START
        if isinstance(each, ast.stmt):
            return Change.RESULT if isinstance(each, ast.Return) else change
    return change


_BY_FIELD = {"slice": Change.INDEX, "iter": Change.RANGE, "test": Change.CONDITION}


def _operators(listing: Listing, node: Any) -> Iterator[Edit]:
    operands: list[Any] = []
    match node:
        case ast.Compare():
            operands = [node.left, *node.comparators]
        case ast.BoolOp():
            operands = node.values
        case ast.BinOp():
            operands = [node.left, node.right]
        case ast.AugAssign():
            operands = [node.target, node.value]
        case ast.Assign() if listing.loop(node):
            operands = [node.targets[-1], node.value]
    for left, right in itertools.pairwise(operands):
        found = _OPERATOR.search(listing.data, listing.span(left)[1], listing.span(right)[0])
        old = " ".join(found[0].decode().split()) if found else ""
        for rank, new in enumerate(_OPERATORS.get(old, "").split()):
            assert found
            if new in ("*", "//", "**") and listing.text(right) == "1":
                continue  # `_parts` drops a term more neatly
            change = Change.CONDITION if isinstance(node, ast.BoolOp) else Change.OPERATOR
            if isinstance(node, ast.Compare):
                change = Change.BOUNDARY if old[0] == new[0] in "<>" else Change.COMPARISON
            text = f" {new} " if new[0].isalpha() and not old[0].isalpha() else new
            splice = (*found.span(), text.replace("_", " ").encode())
            yield listing.edit(1 + 0.5 * min(rank, 3), change, right, splice)


def _names(listing: Listing, node: ast.expr) -> Iterator[Option]:
    name, known = variable(node), listing.variables(node)
    if name is None or listing.field[node] == "func":
        return
    types = listing.type_of(node) if name in known else set()
    is_read = isinstance(getattr(node, "ctx", None), ast.Load)
    for rank, other in enumerate(known):
        theirs = set(listing.types.get(other, ()))
        fits = not types or not theirs or bool(types & theirs)
        if other != name:
            yield (2 if fits else 4) + (not is_read) + rank / 20, Change.VARIABLE, other
    if is_read and isinstance(listing.parent[node], ast.AugAssign):  # it sums, and should count
        yield 2, Change.EXPRESSION, "1"


def _misspellings(listing: Listing) -> Iterator[Edit]:
    """A name that nothing defines, changed everywhere at once."""
    defined = {*listing.functions, *vars(builtins), "self"}
    uses: dict[str, list[ast.Name]] = {}
    for node in listing.nodes:
        if isinstance(node, ast.Name) and node.id not in (*defined, *listing.variables(node)):
            uses.setdefault(node.id, []).append(node)
    for name, nodes in uses.items():
        known = [*listing.variables(nodes[0]), *listing.functions]
        close = difflib.get_close_matches(name, [*known, "True", "False", "None", *vars(builtins)])
        for other in dict.fromkeys([*close, f"self.{name}", *known]):
            splices = [(*listing.span(node), other.encode()) for node in nodes]
            yield listing.edit(0.5 if other in close else 1.5, Change.VARIABLE, nodes[0], *splices)


def _orders(listing: Listing, node: Any) -> Iterator[Option]:
    text, start = listing.text(node).encode(), listing.span(node)[0]
    parts, change = [], Change.VARIABLE
    if isinstance(node, ast.Call | ast.Tuple):
        parts = node.args if isinstance(node, ast.Call) else node.elts
    elif isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Mult):
        parts, change = [node.left, node.right], Change.EXPRESSION
    elif isinstance(node, ast.BoolOp):
        parts, change = node.values, Change.CONDITION
    elif isinstance(node, ast.IfExp):
        parts, change = [node.body, node.orelse], Change.CONDITION
    elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        parts, change = [node.value.slice, node.slice], Change.INDEX
    for pair in itertools.combinations(parts[:5], 2):
        a, b, c, d = (at - start for part in pair for at in listing.span(part))
        swapped = text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:]
        yield 2, change, swapped.decode(errors="replace")


def _steps(listing: Listing, node: Any) -> Iterator[Option]:
    """An argument such as `n // 2`, where the step should be one."""
    is_argument = isinstance(node, ast.BinOp) and listing.field[node] == "args"
    for sign in "-+" if is_argument and isinstance(node.right, ast.Constant) else "":
        yield 3, Change.EXPRESSION, f"{listing.atom(node.left)} {sign} 1"


def _constants(listing: Listing, node: Any) -> Iterator[Option]:
    text, value = listing.text(node), getattr(node, "value", node)
    is_start = isinstance(listing.parent[node], ast.Assign)
    options: list[str] = []
    if text in EMPTY:
        options = ["[]", "()", "set()", "{}", '""', "0"]
    elif isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and type(value) is str):
        options = _strings(text)
    elif isinstance(node, ast.Constant) and isinstance(value, bool | None):
        options = [str(not value), "False", "None", "0"]
    elif re.fullmatch(r"-?\d{1,18}", text):
        number, parent = int(text), listing.parent[node]
        options = [str(n) for n in (number + 1, number - 1, 0, 1, -number)] + [f'"{number}"']
        if isinstance(parent, ast.BinOp):  # `_parts` drops a term more neatly
            options = [option for option in options if option not in ("0", "-1")]
        if is_start:
            options += ['float("inf")', 'float("-inf")', "[]"]
            options += [f"{name}[0]" for name in listing.containers(node)[:3]]
    elif is_start and isinstance(node, ast.List | ast.Tuple):
        options = ["[]"]
    for rank, option in enumerate(options):
        yield 1.5 + min(rank / 4, 1.5), Change.CONSTANT, option


def _strings(text: str) -> list[str]:
    found = re.fullmatch(r"""(\w*["'])(.*)(["'])""", text)
    if not found:
        return []
    opening, body, closing = found.groups()
    bodies = [body.lower(), body.upper(), body.capitalize(), body.strip(), "", " ", f"{body} "]
    bodies += [f"{body}\\n", body.removesuffix("\\n"), body.rstrip(".!:,")]
    for digits in range(7):
        bodies.append(re.sub(r"\.\d+f", f".{digits}f", body))
        bodies.append(re.sub(r"(\{[^:{}]*)\}", rf"\1:.{digits}f}}", body))
    options = [opening + each + closing for each in dict.fromkeys(bodies) if each != body]
    return [body, *options] if body.isdigit() else options


def _slices(listing: Listing, node: Any) -> Iterator[Option]:
    if isinstance(node, ast.Slice):
        lower, upper = (listing.text(end) if end else "" for end in (node.lower, node.upper))
        for option in (f"{upper}:{lower}", f"{lower}:", f":{upper}", f"{lower or 1}:{upper or -1}"):
            yield 2.5, Change.INDEX, option
        yield 2.5, Change.INDEX, lower or upper or "0"


def _near(listing: Listing, node: Any) -> Iterator[Option]:
    """One more or less, and a little more or less of a sequence."""
    parent, field, text = listing.parent[node], listing.field[node], listing.text(node)
    is_used = field != "func" and not isinstance(parent, ast.Expr | ast.Attribute | ast.BoolOp)
    if (
        not is_used
        or isinstance(node, ast.Slice)
        or field == "test"
        or (isinstance(parent, ast.Subscript) and field == "value")
    ):
        return
    is_bound = called(parent) == "range" or field in ("slice", "lower", "upper")
    if listing.may_be(node, "int") and not isinstance(node, ast.Constant):
        cost = 1.5 if is_bound else 3.5 if isinstance(parent, ast.BinOp) else 2.2
        term = text if isinstance(node, ast.BinOp) else listing.atom(node)
        for sign, opposite in ("+-", "-+"):
            shorter = re.sub(rf" *\{opposite} *1$", "", term)
            yield cost, Change.EXPRESSION, shorter if shorter != term else f"{term} {sign} 1"
        yield cost + 1.5, Change.EXPRESSION, "0"
        yield 4, Change.EXPRESSION, f"abs({text})"
        yield 4, Change.EXPRESSION, f"-{listing.atom(node)}"
    if listing.may_be(node, "int") and (is_bound or isinstance(node, ast.Constant)):
        for name in listing.variables(node)[:8]:
            if "int" in listing.types.get(name, ["int"]):
                yield 3.2, Change.EXPRESSION, name
                yield 3.8, Change.EXPRESSION, f"{name} + 1"
    if listing.type_of(node) & {"list", "tuple", "str"} and variable(node):
        for part in ("1:", ":-1", "::-1"):
            yield 3.5, Change.EXPRESSION, f"{text}[{part}]"
        counters = (n.target for n in listing.around(node) if isinstance(n, ast.For))
        for counter in filter(None, map(variable, counters)):
            for part in (counter, f":{counter}", f"{counter} + 1:"):
                yield 3.5, Change.EXPRESSION, f"{text}[{part}]"


def _parts(listing: Listing, node: Any) -> Iterator[Option]:
    """A part in place of the whole, or other brackets."""
    text = listing.text
    parts: list[Any] = []
    match node:
        case ast.BinOp(left=left, right=right):
            parts = [left, right]
            sign = (
                listing.data[listing.span(left)[1] : listing.span(right)[0]].decode().strip("() ")
            )
            if isinstance(right, ast.BinOp):
                rest = text(right)[len(text(right.left)) :]
                yield 2.5, Change.OPERATOR, f"({text(left)} {sign} {text(right.left)}){rest}"
            if isinstance(left, ast.BinOp):
                first = text(left)[: -len(text(left.right))]
                yield 2.5, Change.OPERATOR, f"{first}({text(left.right)} {sign} {text(right)})"
            if sign == "*" and isinstance(left, ast.List) and len(left.elts) == 1:
                yield 2, Change.COPY, f"[{text(left.elts[0])} for _ in range({text(right)})]"
        case ast.UnaryOp():
            parts = [node.operand]
        case ast.Call() if called(node) != "print":
            parts = [*node.args[:1], *filter(None, [getattr(node.func, "value", None)])]
        case ast.Subscript():
            parts = [node.value, node.slice]
        case ast.List(elts=[only]) | ast.Tuple(elts=[only]):
            parts = [only]
            yield 1.4, Change.TYPE, f"[{text(only)}]"
        case ast.IfExp():
            parts = [node.body, node.orelse]
    for part in parts:
        yield 2 if isinstance(node, ast.BinOp | ast.UnaryOp) else 2.8, Change.EXPRESSION, text(part)


def _conditions(listing: Listing, node: Any) -> Iterator[Option]:
    text, atom = listing.text(node), listing.atom(node)
    if isinstance(node, ast.BoolOp):
        word = " and " if isinstance(node.op, ast.And) else " or "
        parts = [(listing.atom if type(n) is ast.BoolOp else listing.text)(n) for n in node.values]
        for at in range(len(parts)):
            yield 2.4, Change.CONDITION, word.join(parts[:at] + parts[at + 1 :])
    if isinstance(node, ast.Compare):
        atom, left = text, listing.text(node.left)
        if len(node.ops) > 1:
            start, end = listing.span(node)[0], listing.span(node.comparators[-2])[1]
            yield 2, Change.COMPARISON, listing.data[start:end].decode()
        if listing.text(node.comparators[0]) in (*EMPTY, "None"):
            sign = "==" if isinstance(node.ops[0], ast.Eq | ast.Is) else "!="
            yield 1.4, Change.COMPARISON, f"len({left}) {sign} 0"
    if listing.field[node] not in ("test", "ifs"):
        return
    yield 2.3, Change.CONDITION, f"not {atom}"
    for name in listing.containers(node)[:3]:
        yield 3, Change.CONDITION, f"not {name} or {text}"
        yield 3.2, Change.CONDITION, f"{name} and {atom}"
        yield 3.4, Change.CONDITION, f"not {name}"
    lookups = (n for n in ast.walk(node) if isinstance(n, ast.Subscript))
    ordered = sorted(lookups, key=lambda lookup: listing.span(lookup)[1])
    places = {listing.text(n.slice): listing.text(n.value) for n in ordered}
    places = {index: owner for index, owner in places.items() if not re.search(r":|^-?\d", index)}
    for index, owner in places.items():
        for inside, outside in ((">= 0", "< 0"), (f"< len({owner})", f">= len({owner})")):
            yield 3, Change.CONDITION, f"{index} {inside} and {atom}"
            yield 3, Change.CONDITION, f"{index} {outside} or {text}"
        yield 3.2, Change.CONDITION, f"{index} in {owner} and {atom}"
    for pair in itertools.pairwise(places):  # the row and the column of a grid
        yield 1.2, Change.CONDITION, " or ".join([*(f"{index} < 0" for index in pair), text])
        yield 1.2, Change.CONDITION, " and ".join([*(f"{index} >= 0" for index in pair), atom])


def _results(listing: Listing, node: ast.expr) -> Iterator[Option]:
    if isinstance(listing.parent[node], ast.Return):
        for rank, value in enumerate(plain_values(listing, node)):
            yield 2.3 + rank / 20, Change.RESULT, value


def plain_values(listing: Listing, node: ast.AST) -> list[str]:
    """What a function might return there, the likeliest first."""
    scope = listing.scope(node)
    returns = (n for n in listing.statements if isinstance(n, ast.Return))
    own = [listing.text(n.value) for n in returns if n.value and listing.scope(n) is scope]
    names, sizes = listing.variables(node)[:8], [f"len({n})" for n in listing.containers(node)[:3]]
    values = [*sizes[:1], "0", "[]", "False", "True", *own[:5], *names, *sizes, "-1", "1", '""']
    return [value for value in dict.fromkeys([*values, "None"]) if "\n" not in value]
