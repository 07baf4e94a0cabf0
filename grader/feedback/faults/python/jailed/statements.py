"""Statements that are missing, needless, of the wrong kind or in the wrong place."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from grader.feedback.faults.hints import Change
from grader.feedback.faults.python.jailed.expressions import plain_values
from grader.feedback.faults.python.jailed.listing import (
    FUNCTIONS,
    JUMPS,
    LOOPS,
    SIZED,
    Edit,
    Listing,
    Splice,
    called,
    is_docstring,
    parameters,
    variable,
)

_DEFINITIONS = (*FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom)


def statement_edits(listing: Listing) -> Iterator[Edit]:
    for node in listing.statements:
        if isinstance(node, FUNCTIONS):
            yield from _guards(listing, node)
        elif not (is_docstring(node) or isinstance(node, _DEFINITIONS)):
            for maker in (_removed, _reworded, _indented, _moved, _endings, _undone, _mirrored):
                yield from maker(listing, node)
    yield from _all_at_once(listing)


def _call(node: ast.stmt) -> str:
    return called(node.value) if isinstance(node, ast.Expr) else ""


def _removed(listing: Listing, node: Any) -> Iterator[Edit]:
    if isinstance(node, ast.Pass) or listing.text(node).startswith("elif"):
        return
    change = Change.JUMP if isinstance(node, JUMPS) else Change.EXTRA
    cost, change = (1, Change.STRAY_PRINT) if _call(node) == "print" else (2.4, change)
    if listing.text(node) in ("return", "break", "continue"):
        cost = 1.2
    yield listing.edit(
        cost + (node.end_lineno - node.lineno) / 4, change, node, listing.removal(node)
    )


def _all_at_once(listing: Listing) -> Iterator[Edit]:
    """Prompts and debug prints, of which taking out one is no progress."""
    prompts = [n.args[0] for n in listing.nodes if called(n) == "input" and n.args]
    if prompts:
        splices = [(*listing.span(prompt), b"") for prompt in prompts]
        yield listing.edit(1, Change.STRAY_PRINT, prompts[0], *splices)
    prints = [node for node in listing.statements if _call(node) == "print"]
    if len(prints) > 2:
        yield listing.edit(2, Change.STRAY_PRINT, prints[0], *map(listing.removal, prints[:-1]))


def _reworded(listing: Listing, node: Any) -> Iterator[Edit]:
    for cost, change, text in _rewordings(listing, node):
        yield listing.put(cost, change, node, text)
    keyword = re.match(r"(if|elif|while)\b", listing.text(node))
    start = listing.span(node)[0]
    for other in (
        {"if": ("elif", "while"), "elif": ("if",), "while": ("if",)}[keyword[0]] if keyword else ()
    ):
        assert keyword
        yield listing.edit(2.5, Change.PLACE, node, (start, start + keyword.end(), other.encode()))


def _rewordings(listing: Listing, node: Any) -> Iterator[tuple[float, Change, str]]:
    value: Any = getattr(node, "value", None)
    text = listing.text(value) if isinstance(value, ast.expr) else ""
    in_function = listing.scope(node) is not listing.tree
    if isinstance(node, (*JUMPS, ast.Pass)):
        for jump in ("break", "continue") if listing.loop(node) else ():
            yield 2, Change.JUMP, jump
        if not text and in_function:
            for rank, result in enumerate(plain_values(listing, node)):
                yield 2.4 + rank / 20, Change.MISSING_RETURN, f"return {result}"
    if isinstance(node, ast.Return) and text:
        yield 2.5, Change.FORMAT, f"print({text})"
        if listing.loop(node) or called(value) in listing.functions:
            yield 2.5, Change.JUMP, f"if {text}: return True"
            yield 2.5, Change.JUMP, f"if not {listing.atom(value)}: return False"
            yield 2.5, Change.JUMP, text
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return) and "." in text and called(value):
        owner = text.partition(f".{called(value)}(")[0]  # as `xs = xs.append(x)` gives None
        yield 2, Change.CALL, f"{text}; return {owner}" if type(node) is ast.Return else text
    if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add):
        yield 1.8, Change.TYPE, f"{listing.text(node.target)}.append({text})"
    if _call(node) == "print" and node.value.args and in_function:
        yield 1, Change.PRINT_FOR_RETURN, f"return {listing.text(node.value.args[-1])}"
    elif isinstance(node, ast.Expr):
        yield 1.5, Change.OPERATOR, text.replace("==", "=", 1)
        yield 1.8, Change.DROPPED, f"return {text}"
        yield 2.2, Change.DROPPED, f"if {text}: return True"
        used = [name for name in map(variable, ast.walk(node)) if name in listing.variables(node)]
        for name in dict.fromkeys([*used, *listing.variables(node)[:6]]):
            cost = 2 if name in used else 3.2
            yield cost, Change.DROPPED, f"{name} = {text}"
            yield cost + 0.5, Change.DROPPED, f"{name} += {text}"


def _shifted(listing: Listing, first: int, last: int, old: str, new: str) -> list[Splice]:
    starts = (listing.starts[line - 1] for line in range(first, last + 1))
    return [
        (at, at + len(old), new.encode())
        for at in starts
        if listing.data[at : listing.data.index(b"\n", at)].strip()
    ]


def _indented(listing: Listing, node: Any) -> Iterator[Edit]:
    """The end of a block moves out of it, or a statement joins the block above."""
    block, indent = listing.block(node), listing.indent(node)
    at = block.index(node)
    if indent is None or not listing.own_lines(node):
        return
    first, last = node.lineno, block[-1].end_lineno
    owners = [each for each in listing.around(node) if isinstance(each, (*LOOPS, ast.If))]
    is_else = listing.field[node] == "orelse" and not listing.text(node).startswith("elif")
    for depth, owner in enumerate(owners):
        outer = listing.indent(owner)
        if owner.end_lineno != last or outer is None:
            break
        if at:
            splices = _shifted(listing, first, last, indent, outer)
        elif is_else and depth:  # `else: return` in a loop, which was meant for after it
            header = listing.data.index(b"else", listing.span(owners[0].body[-1])[1])
            start = listing.starts[listing.line_of(header) - 1]
            splices = [(start, listing.starts[first - 1], b"")]
            splices += _shifted(listing, first, last, indent, outer)
        else:
            continue
        edit = listing.edit(1.5 + depth / 4, Change.PLACE, node, *splices)
        yield edit._replace(reached_by=(owner.lineno,))
    above = block[at - 1] if at else None
    while isinstance(above, (*LOOPS, ast.If)):
        above = (above.orelse or above.body)[-1]
        if inner := listing.indent(above):
            splices = _shifted(listing, first, node.end_lineno, indent, inner)
            yield listing.edit(2, Change.PLACE, node, *splices)


def _moved(listing: Listing, node: Any) -> Iterator[Edit]:
    """Past a neighbor, or into or out of a loop."""
    text, block, loop = listing.text(node), listing.block(node), listing.loop(node)
    if not listing.own_lines(node) or text.startswith("elif") or node.end_lineno > node.lineno + 1:
        return
    at, lines = block.index(node), text.replace(f"\n{listing.indent(node)}", "\n").split("\n")
    places = [(each, True) for each in block[max(at - 2, 0) : at] if not is_docstring(each)]
    places += [(each, False) for each in block[at + 1 : at + 3]]
    places += [(loop, True), (loop, False)] if loop else []
    if isinstance(node, ast.Assign):
        inner = [each.body[0] for each in block[at + 1 :] if isinstance(each, LOOPS)]
        places += [(each, True) for each in inner]
    for neighbor, before in places:
        for added in listing.add(3, Change.PLACE, neighbor, *lines, before=before):
            yield added._replace(
                lines=(node.lineno,),
                splices=(*added.splices, listing.removal(node)),
                reached_by=(node.lineno, neighbor.lineno),
            )


def _guards(listing: Listing, function: Any) -> Iterator[Edit]:
    first = next((each for each in function.body if not is_docstring(each)), None)
    if first is None:
        return
    values = ["0", "[]", "False", "True", '""', "1", "-1", "None"]
    for name in parameters(function)[:4]:
        types = set(listing.types.get(name, ()))
        tests = [f"not {name}"] if types != {"int"} else [f"{name} == 0", f"{name} < 0"]
        tests += [f"len({name}) == 1"] if types & SIZED else [f"{name} == 1"] * ("int" in types)
        for rank, test in enumerate(tests):
            for value in (*values, name):
                cost = 2.6 + rank + (types == {"int"}) / 2
                text = f"if {test}: return {value}"
                yield from listing.add(cost, Change.MISSING_GUARD, first, text, before=True)
        if "list" in types:
            text = f"{name} = list({name})"
            yield from listing.add(2.8, Change.MISSING_STEP, first, text, before=True)
    outer = listing.variables(function)
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in outer:
            word = "global" if listing.scope(function) is listing.tree else "nonlocal"
            for edit in listing.add(2, Change.VARIABLE, first, f"{word} {node.id}", before=True):
                yield edit._replace(change=Change.MISSING_STEP.value)


def _endings(listing: Listing, node: Any) -> Iterator[Edit]:
    """What may be missing at the end of a block."""
    block, owner, loop = listing.block(node), listing.parent[node], listing.loop(node)
    is_last = all(is_docstring(n) or type(n) is ast.Pass for n in block[block.index(node) + 1 :])
    if isinstance(node, (*JUMPS, ast.Pass)) or not (is_last or isinstance(node, LOOPS)):
        return
    if listing.scope(node) is not listing.tree and not isinstance(owner, LOOPS):
        cost = 3.4 if not is_last else 1.6 if isinstance(owner, FUNCTIONS) else 2.6
        for rank, value in enumerate(plain_values(listing, node)):
            yield from listing.add(cost + rank / 20, Change.MISSING_RETURN, node, f"return {value}")
        yield from listing.add(cost, Change.MISSING_STEP, node, "return")
    if is_last and loop and owner is not loop:
        for jump in ("break", "continue"):
            yield from listing.add(2.2, Change.MISSING_STEP, node, jump)
    if is_last and isinstance(loop, ast.While):
        for name in dict.fromkeys(filter(None, map(variable, ast.walk(loop.test)))):
            for step in (" += 1", " -= 1", " //= 10", " //= 2", f" = {name}.next", ".pop()"):
                yield from listing.add(2.6, Change.MISSING_STEP, node, name + step)
    if is_last and _call(node) != "print" and isinstance(owner, LOOPS):
        yield from listing.add(3.5, Change.MISSING_STEP, node, "print()")


def _undone(listing: Listing, node: Any) -> Iterator[Edit]:
    """After a recursive call, the inverse of what was done before it."""
    name = getattr(listing.scope(node), "name", None)
    if not any(called(part) == name for part in ast.walk(node)):
        return
    block = listing.block(node)
    at = block.index(node)
    later = {listing.text(each) for each in block[at + 1 :]}
    undoings = [_inverses(listing, each) for each in block[:at]]
    undoings = [options for options in undoings if options and later.isdisjoint(options)]
    ways = [(1 + rank / 4, [text]) for options in undoings for rank, text in enumerate(options)]
    if len(undoings) > 1:
        ways.append((1.5, [options[0] for options in reversed(undoings)]))
    for cost, texts in ways:
        if not isinstance(node, ast.Return):
            lines = texts if len(texts) <= 3 else ["; ".join(texts)]
            yield from listing.add(cost, Change.MISSING_UNDO, node, *lines)
        elif node.value:  # its value has to wait
            start = listing.span(node)[0]
            lines = ["; ".join(texts), "return outcome"]
            for edit in listing.add(cost, Change.MISSING_UNDO, node, *lines):
                kept = (start, start + len("return"), b"outcome =")
                yield edit._replace(splices=(kept, *edit.splices))


def _inverses(listing: Listing, node: Any) -> list[str]:
    text = listing.text
    if _call(node) in ("append", "add") and "." in text(node) and node.value.args:
        owner, item = text(node.value.func.value), text(node.value.args[0])
        return [f"{owner}.pop()" if _call(node) == "append" else f"{owner}.remove({item})"]
    if _call(node) in ("remove", "discard") and "." in text(node):
        return [text(node).replace(f".{_call(node)}(", f".{way}(") for way in ("add", "append")]
    if isinstance(node, ast.AugAssign):
        target, value = text(node.target), text(node.value)
        sign = {ast.Add: "-", ast.Sub: "+", ast.Mult: "//"}.get(type(node.op), "^")
        return [f"{target} {sign}= {value}", f"{target} = {target}[:-1]"]
    if not isinstance(node, ast.Assign):
        return []
    if isinstance(node.targets[0], ast.Tuple):  # a swap undoes itself
        return [text(node)] if "[" in text(node.targets[0]) else []
    if not isinstance(node.targets[0], ast.Subscript):
        return []
    targets = " = ".join(map(text, node.targets))
    saved = [
        text(each.targets[0])
        for each in listing.statements
        if isinstance(each, ast.Assign) and text(each.value) == targets
    ]
    blanks = [text(n) for n in listing.nodes if isinstance(n, ast.Constant) and len(text(n)) == 3]
    opposite = {"True": ["False"], "False": ["True"], "1": ["0"]}.get(text(node.value))
    values = opposite or dict.fromkeys([*saved, *blanks[:3], "0", "-1", "None"])
    return [f"{targets} = {value}" for value in values if value != text(node.value)]


def _mirrored(listing: Listing, node: Any) -> Iterator[Edit]:
    """A step that is taken in one direction, and not in the other."""
    text = listing.text(node)
    if not isinstance(node, ast.Expr | ast.Assign | ast.AugAssign) or "\n" in text:
        return
    options = [re.sub(r"[+-](?= ?1\b)", lambda sign: "+-"[sign[0] == "+"], text)]
    names = [name for name in dict.fromkeys(map(variable, ast.walk(node))) if name]
    numbers = [name for name in names if listing.types.get(name) in (["int"], ["str"])]
    if len(numbers) == 2:
        a, b = numbers
        options.append(re.sub(rf"\b({a}|{b})\b", lambda name: a if name[0] == b else b, text))
    for option in options:
        if option.encode() not in listing.data:
            yield from listing.add(3, Change.MISSING_STEP, node, option)
