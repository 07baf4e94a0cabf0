"""Edits that remove, guard, move or add a whole statement."""

import re
from collections.abc import Iterable, Iterator

from grader.feedback.faults.compiled.edits import NEW_LINE, PRINT, Edit, Stock, edits
from grader.feedback.faults.compiled.slots import BOOL, JUMPS, LOOPS, NUMBER, Role, Slot
from grader.feedback.faults.compiled.trials import Variant
from grader.feedback.faults.hints import Change

# From a statement to those that may take it back.
_UNDO = {
    r"(.+)\.(?:push|emplace)_back\(.*": [r"\1.pop_back();"],
    r"(.+)\.push\(.*": [r"\1.pop();"],
    r"(.+)\.add\((.*)\);?": [r"\1.remove(\1.size() - 1);", r"\1.remove(\2);", r"\1.delete(\2);"],
    r"(.+)\.insert\((.*)\);": [r"\1.erase(\2);"],
    r"(.+)\.append\(.*": [r"\1.setLength(\1.length() - 1);"],
    r"(.+= *)true;?": [r"\1false;"],
    r"(.+)\+=(.*)": [r"\1-=\2"],
    r"(.+)-=(.*)": [r"\1+=\2"],
    r"(.+)\|=(.*)": [r"\1^=\2"],
    r"(.*)\+\+(.*)": [r"\1--\2"],
    r"(.+\] *= *)[^=]+": [r"\g<1>0;", r"\1-1;", r"\1'.';"],
    r"(.*swap.*|\[.*)": [r"\1"],
}


def statement_edits(stock: Stock, slot: Slot) -> Iterator[Edit]:
    assert slot.node
    text, dialect = slot.text, slot.file.dialect
    is_print, is_jump = PRINT.match(text), slot.node.type in JUMPS
    is_listed = slot.path[-1].type not in (*LOOPS, "if_statement")
    form = "{}" if is_listed else "{{ {} }}"  # or an `else` might go to another `if`
    is_last = slot.path[-2:-1] == (slot.function,)
    if not (is_jump and slot.node.parts and (is_last or dialect == "java")):  # a needed result
        gone = Variant(slot, "" if is_listed else "{}")
        change = Change.STRAY_PRINT if is_print else Change.JUMP if is_jump else Change.EXTRA
        yield Edit(change, slot.line, 0, (gone,))
        if is_print or is_jump or slot.loop:
            guarded = (form.format(f"if ({test}) {text}") for test in stock.tests(slot))
            yield from edits(slot, guarded, Change.PLACE, 2 if is_print else 3)
        if not text.startswith(("break", "continue")):
            yield from _moves(stock, slot, gone)
    if slot.loop and slot.path[-1].type == "if_statement" and not is_jump:  # it has no gap after it
        yield from edits(slot, [f"{{ {text} break; }}"], Change.MISSING_STEP, 1)
    if is_jump and slot.loop:
        yield from edits(slot, ("break;", "continue;"), Change.JUMP, 0)
    call = re.fullmatch(r"(?:return )?((\w+)\(.*\));?", text)
    if call and call[2] in stock.functions and not _is_void(stock, call[2]):
        truth = "1" if dialect == "c" and b"true" not in slot.file.data else "true"
        used = [form.format(f"if ({call[1]}) return {truth};"), f"return {call[1]};"]
        used += (f"{name} {sign} {call[1]};" for name in stock.names(slot) for sign in ("=", "+="))
        yield from edits(slot, used, Change.JUMP if is_jump else Change.DROPPED, 1)


def _is_void(stock: Stock, name: str) -> bool:
    return stock.file.text(stock.functions[name].child("type")) == "void"


def _moves(stock: Stock, slot: Slot, gone: Variant) -> Iterator[Edit]:
    """To the nearest gaps, which lie across a statement or a brace, and out of each loop."""
    gaps = [s for s in slot.file.slots if s.role is Role.GAP and s.function is slot.function]
    near = [gap for gap in gaps if gap.start <= slot.start][-4:]
    near += [gap for gap in gaps if gap.start > slot.end][:3]
    near += [gap for gap in gaps if gap.node and gap.node.type in LOOPS and slot.is_in(gap.node)]
    for gap in near:
        if stock.fits(slot.text, gap):
            yield Edit(Change.PLACE, slot.line, 1, (gone, Variant(gap, NEW_LINE + slot.text)))
    for body in [each for each in stock.statements if each.end <= slot.start][-1:]:
        is_bare = body.path[-1].type in (*LOOPS, "if_statement")  # its braces may be missing
        if is_bare and not slot.file.data[body.end : slot.start].strip():
            both = Variant(body, f"{{ {body.text.lstrip(';')} {slot.text} }}")
            yield Edit(Change.PLACE, slot.line, 0, (gone, both))


def insertions(stock: Stock, gap: Slot) -> Iterator[Edit]:
    def add(texts: Iterable[str], change: Change, rank: int) -> Iterator[Edit]:
        return edits(gap, (text for text in texts if stock.fits(text, gap)), change, rank)

    file, block, numbers = stock.file, gap.path[-1], stock.names(gap)
    near = [each for each in stock.statements if each.function is gap.function]
    others = [each.text for each in near if each.node and each.node.type not in JUMPS]
    returns = list(dict.fromkeys(each.text for each in near if each.text.startswith("return")))
    gives = file.text(gap.function.child("type")) if gap.function else "void"
    returns += (
        ["return;"] * bool(gap.function)
        if gives in ("void", "")
        else ["return 0;", "return 1;"] * stock.is_c
    )
    if not file.data[gap.end : block.end - 1].strip():  # the end of its block
        jumps = (
            ["break;", "continue;"]
            if gap.loop
            else ["break;"] * bool(re.search("case|switch", block.type))
        )
        yield from add(jumps, Change.MISSING_STEP, 0)
        given = [f"return {name};" for name in (*numbers, *stock.names(gap, BOOL))]
        yield from add(returns + given * (gives != "void"), Change.MISSING_RETURN, 1)
    called = re.findall(r"(\w+)\s*\(", file.text(gap.node))
    if gap.function and (file.name_of(gap.function) in called or "self" in called):
        done = (each.text for each in near if each.end <= gap.start and gap.is_in(each.path[-1]))
        undoing = (undo for text in done for undo in _undoing(stock, text, gap))
        yield from add(undoing, Change.MISSING_UNDO, 0)
    if gap.node and gap.node.type in LOOPS:
        texts = stock.names(gap, ("char", 1)) * stock.is_c
        ends = (rf"{text}[{at}] = '\0';" for text in texts for at in numbers)
        yield from add(ends, Change.MISSING_STEP, 0)
    if gap.node and gap.node.type in LOOPS and not gap.loop:  # what the last round left over
        prints = list(dict.fromkeys(filter(PRINT.match, others)))[:4]
        guarded = (f"if ({test}) {text}" for text in prints for test in stock.tests(gap))
        yield from add(guarded, Change.MISSING_STEP, 2)
    steps = [f"{name}{step};" for name in numbers for step in (" = 0", "++", "--", " = 1")]
    firsts = (each for each in gap.scope.values() if each.kind in (NUMBER, BOOL))
    steps += (f"{each.name} = {each.start};" for each in firsts if each.start.isalnum())
    yield from add(steps, Change.MISSING_STEP, 2 if gap.loop else 3)
    yield from add(others, Change.MISSING_STEP, 2)
    if gap.node is None and any(node is gap.path[-2:][0] for node in (gap.function, gap.loop)):
        exits = ["continue;"] if gap.loop else returns[:3]
        guards = (f"if ({test}) {text}" for text in exits for test in stock.tests(gap))
        yield from add(guards, Change.MISSING_GUARD, 3)


def _undoing(stock: Stock, text: str, gap: Slot) -> Iterator[str]:
    for pattern, undoing in _UNDO.items():
        if found := re.fullmatch(pattern, text):
            yield from map(found.expand, undoing)
    if target := re.match(r"([^=]+\])\s*=[^=]", text):  # its old value may have been kept
        kept = [each.name for each in gap.scope.values() if each.start == target[1]]
        yield from (f"{target[1]} = {old};" for old in kept + stock.characters[2:] * ("'" in text))
