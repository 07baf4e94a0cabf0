"""Edits that take a condition or a statement of the reference, in the student's own names."""

import difflib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator

from grader.feedback.faults.compiled.edits import Edit, Stock, edits
from grader.feedback.faults.compiled.slots import BLOCKS, File, Role, Slot, Variable
from grader.feedback.faults.hints import Change

_TOKEN = re.compile(r"\"(?:\\.|[^\"])*\"|'(?:\\.|[^'])*'|(?:\.|->)?\w+|[-+<>=!&|]+|\S")
# The student may lack a header, and their `xs` may be of a type that has no `xs.resize(`.
_NEEDED = re.compile(r"(?:\b[A-Za-z_]\w*\.(?=\w+\())?\b[A-Za-z_]\w*")
_ALWAYS_KNOWN = "if return printf putchar EOF null Math.min Math.max Math.abs length"
_NAMES_TRIED = 2  # for each of the reference's variables
_RENAMINGS = 4  # of one piece
_ALIKE = 6  # pieces that are tried in place of one slot
_CHANGES = {Role.CONDITION: Change.CONDITION, Role.STEP: Change.RANGE}


def borrowed(stock: Stock, slots: list[Slot], reference: File) -> Iterator[Edit]:
    file = stock.file
    names, own = _likely_names(reference, file), "".join(file.data.decode().split())
    known = {*_NEEDED.findall(file.data.decode()), *_ALWAYS_KNOWN.split()}
    pieces: dict[Role, dict[str, None]] = defaultdict(dict)
    for role, text in _pieces(reference):
        for renamed in _renamed(text, names):
            if known.issuperset(_NEEDED.findall(re.sub(r"\"(\\.|[^\"])*\"|'.{1,2}'", "", renamed))):
                pieces[role][renamed] = None
    for slot in slots:
        fitting = [
            text for text in pieces[slot.role] if stock.fits(text, slot) and _may_return(text, slot)
        ]
        if slot.role is Role.GAP:
            for text in [each for each in fitting if "".join(each.split()) not in own][:24]:
                change = Change.MISSING_GUARD if text.startswith("if") else Change.MISSING_STEP
                yield from edits(slot, [text], change, 2)
            continue
        old = _TOKEN.findall(slot.text)
        likeness = {
            text: difflib.SequenceMatcher(None, old, _TOKEN.findall(text)).ratio()
            for text in fitting
        }
        change = Change.RESULT if slot.text.startswith("return") else Change.EXPRESSION
        for text in sorted(fitting, key=lambda text: -likeness[text])[:_ALIKE]:
            yield from edits(slot, [text], _CHANGES.get(slot.role, change), 2)


def _may_return(text: str, slot: Slot) -> bool:
    gives = slot.file.text(slot.function and slot.function.child("type"))
    return not ("return" in text and gives) or (gives == "void") == ("return;" in text)


def _pieces(reference: File) -> Iterator[tuple[Role, str]]:
    for slot in reference.slots:
        if slot.role not in (Role.GAP, Role.UNSET) and not re.match("break|continue", slot.text):
            yield slot.role, " ".join(slot.text.split("\n"))
        if slot.role is Role.STATEMENT and not re.match("break|continue|return", slot.text):
            yield Role.GAP, slot.text
        if slot.role is Role.STATEMENT and (guard := _guard(slot)):
            yield Role.GAP, f"if {guard} {slot.text}"


def _guard(slot: Slot) -> str:
    """The condition of the `if` that holds this statement and no other."""
    path = (
        slot.path[:-1]
        if slot.path[-1].type in BLOCKS and len(slot.path[-1].parts) == 1
        else slot.path
    )
    is_guarded = path and path[-1].type == "if_statement" and not path[-1].child("alternative")
    return slot.file.text(path[-1].child("condition")) if is_guarded else ""


def _renamed(text: str, names: dict[str, list[str]]) -> Iterator[str]:
    used = list(dict.fromkeys(token for token in _TOKEN.findall(text) if token in names))
    if len(used) > 6 or len(text) > 200 or "\n" in text or "cin" in text:
        return
    choices = (
        each
        for each in itertools.product(*(names[name] for name in used))
        if len(set(each)) == len(each)
    )
    for choice in itertools.islice(choices, _RENAMINGS):
        new = dict(zip(used, choice, strict=True))
        yield _TOKEN.sub(lambda token: new.get(token[0], token[0]), text)  # noqa: B023


def _likely_names(reference: File, file: File) -> dict[str, list[str]]:
    """For each name that the reference declares, the student's that are used most like it."""
    theirs, ours = _uses(reference), _uses(file)

    def likeness(one: Variable, other: Variable) -> float:
        shared = len(theirs[one] & ours[other]) / (len(theirs[one] | ours[other]) or 1)
        return shared + 0.3 * (one.name == other.name)

    names = {}
    for one in theirs:
        alike = sorted(
            (each for each in ours if each.kind == one.kind), key=lambda each: -likeness(one, each)
        )
        names[one.name] = [each.name for each in alike[:_NAMES_TRIED]]
    return names | {name: [value] for name, value in reference.constants.items() if value}


def _uses(file: File) -> dict[Variable, set[str]]:
    """Each variable and function, with the tokens that stand beside it."""
    known = {each.name: each for slot in file.slots for each in slot.scope.values()}
    functions = dict.fromkeys(file.name_of(slot.function) for slot in file.slots if slot.function)
    known |= {name: Variable(name, "function", 0) for name in functions if name != "main"}
    uses: dict[Variable, set[str]] = {each: set() for each in known.values()}
    tokens = _TOKEN.findall(file.data.decode())
    plain = ["x" if token in known else token for token in tokens]
    for at, token in enumerate(tokens):
        if token in known:
            for width in (1, 2, 3):
                uses[known[token]] |= {
                    f"{plain[at - width : at]}_",
                    f"_{plain[at + 1 : at + 1 + width]}",
                }
    return uses
