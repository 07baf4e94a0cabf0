"""Edits of what a program prints, read off the difference from the expected output."""

import difflib
import itertools
import json
import re
from collections.abc import Iterator, Sequence

from grader.feedback.faults.compiled.edits import PRINT, Edit, Stock, edits
from grader.feedback.faults.compiled.slots import CHARACTERS, LOOPS, Role, Slot
from grader.feedback.faults.hints import Change
from grader.syntax.tree import Node

FIELD = re.compile(r"(%[-+ 0#]*\d*(?:\.\d+)?[lhz]*[diufegcsxn]|\$\{[^}]*\})")
_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|.", re.DOTALL)
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_COUNTING = re.compile(r"\s*(\w+)\s*([<>])(=?)\s*([^&|;]+?)[\s;]*")
_ESCAPES = {"n": "\n", "t": "\t", "0": "\0"}
_SEPARATORS = ("\n", " ", "\t", ",", ", ")
_CALLS = {"java": "System.out.print({});", "javascript": "process.stdout.write({});"}
_OTHER_CALLS = {"println(": "print(", "print(": "println(", "puts(": "printf("}
_OTHER_SCANS = (("%f", "%lf"), ("%lf", "%f"), ("%d", "%f"), ("%d", "%ld"), ("%s", "%[^\n]"))
_COMPARED_BYTES = 300


class Printing:
    def __init__(self, stock: Stock, outputs: Sequence[tuple[bytes, bytes]]) -> None:
        """`outputs` has what was printed and what was expected, where the student sees both."""
        self.stock, self.file = stock, stock.file
        self.outputs = [(_start(got), _start(expected)) for got, expected in outputs]
        expected = [text for _, text in self.outputs]
        lines = (line for text in expected for line in text.split("\n")[:4] if line)
        self.lines = list(dict.fromkeys(lines))[:8]
        self.separators = [each for each in _SEPARATORS if any(each in text for text in expected)]
        self.swaps = list(dict.fromkeys(self._swaps()))[:12]
        usual = "std::cout << {};" if b"cout" in self.file.data else "printf({});"
        self.call = _CALLS.get(self.file.dialect, usual)

    def edits(self, slots: list[Slot]) -> Iterator[Edit]:
        prints = [slot for slot in self.stock.statements if PRINT.match(slot.text)]
        for slot in slots:
            if slot.role is Role.GAP and any(each.function is slot.function for each in prints):
                yield from self._insertions(slot)
            elif slot.node and slot.role not in (Role.GAP, Role.UNSET):
                for node in _literals(slot.node):
                    yield from self._literal_edits(slot, node)
        for slot in (slot for slot in prints if slot in slots):
            text = slot.text
            others = [text.replace(old, new, 1) for old, new in _OTHER_CALLS.items()]
            if "cout" in text:
                parts = [part.strip() for part in text.rstrip(";").split("<<")]
                chains = [parts[:at] + parts[at + 1 :] for at in range(1, len(parts))]
                for at, each in itertools.product(range(1, len(parts)), self.separators):
                    chains.append([*parts[: at + 1], _quoted(each), *parts[at + 1 :]])
                others += (" << ".join(chain) + ";" for chain in chains)
            yield from edits(slot, others, Change.FORMAT, 0)

    def _swaps(self) -> Iterator[tuple[str, str]]:
        """Each stretch that differs, as it was printed and as it was expected."""
        for got, expected in self.outputs:
            one, other = _TOKEN.findall(got), _TOKEN.findall(expected)
            matcher = difflib.SequenceMatcher(None, one, other, autojunk=False)
            for tag, a, b, c, d in matcher.get_opcodes():
                old, new = "".join(one[a:b]), "".join(other[c:d])
                # A number is the program's to work out: as text, it would only fit this case.
                if tag != "equal" and len(new) <= 40 and not re.search(r"\d", new):
                    yield old, new

    def _literal_edits(self, slot: Slot, node: Node) -> Iterator[Edit]:
        written, is_print = self.file.text(node), PRINT.match(slot.text)
        text = re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), written[1:-1])
        before = self.file.data[slot.start : node.start].decode()
        if re.search(r"scanf\s*\(\s*$", before):
            others = [" ".join(FIELD.findall(text)), f" {text}"]
            others += (text.replace(old, new) for old, new in _OTHER_SCANS)
            yield from edits(slot, map(_quoted, others), Change.INPUT, 0, node)
            return
        is_put = re.fullmatch(r"putchar\s*\(\s*'\\?.'\s*\);", slot.text)
        if node.type in CHARACTERS and not is_put:
            others = sorted({*"".join(self.lines)[:6]} - {*"'\"\\"}) if is_print else []
            yield from edits(
                slot, (f"'{_quoted(each)[1:-1]}'" for each in others), Change.FORMAT, 1, node
            )
            return
        form, place = ("printf({});", None) if is_put else ("{}", node)
        change = Change.FORMAT if is_print else Change.CONSTANT
        for rank, texts in enumerate((self._whole_texts(text), self._changed_texts(text))):
            quoted = (_quoted(each, written[0]) for each in texts if each and each != text)
            yield from edits(slot, map(form.format, quoted), change, rank, place)
        bare = text.strip(" \t,\n")
        if is_print and bare and written[0] != "`":  # a separator, but not at the edge
            form = "({})" if re.search(r"(<<|\+)\s*$", before) else form
            between = [text.replace(bare, "", 1)] if text != bare else self.separators[:3]
            for (is_later, has_next), separator in itertools.product(self._edges(slot), between):
                choices = ((has_next, bare + separator), (is_later, separator + bare))
                others = [f"{test} ? {_quoted(full)} : {_quoted(bare)}" for test, full in choices]
                yield from edits(slot, map(form.format, others), change, 1, place)
            tests = self.stock.tests(slot)[:16] if text != bare else ()
            others = [f"{test} ? {written} : {_quoted(bare)}" for test in tests]
            yield from edits(slot, map(form.format, others), change, 2, place)

    def _whole_texts(self, text: str) -> Iterator[str]:
        fields, bare = FIELD.findall(text), text.strip(" \t,\n")
        yield from (bare, re.sub(r"\A\s", "", text), re.sub(r"\s\Z", "", text))
        for each in self.separators:
            yield from (text + each, each + text, bare + each, each + bare)
        for line in self.lines:  # the expected line, with fields where it has values
            numbers = _NUMBER.findall(line)
            if len(numbers) == len(fields) and (fields or len(text) > 1):
                words = _NUMBER.split(line.replace("%", "%%") if fields else line)
                for chosen in (fields, map(_as_in, fields, numbers)):
                    whole = "".join(a + b for a, b in zip(words, (*chosen, ""), strict=True))
                    yield from (f"{whole}\n", whole)

    def _changed_texts(self, text: str) -> Iterator[str]:
        """With one field, or the words between two, changed."""
        parts = FIELD.split(text)
        numbers = [number for line in self.lines for number in _NUMBER.findall(line)]
        for at, part in enumerate(parts):
            if at % 2 == 0:
                others = ["", *(part.replace(old, new, 1) for old, new in self.swaps if old)]
                others += (
                    each for old, new in self.swaps if not old for each in (part + new, new + part)
                )
            elif part[0] == "%" and part[-1] not in "sn":
                others = [
                    *dict.fromkeys(_as_in("%f", each) for each in numbers),
                    "%d",
                    "%c",
                    "%02d",
                ]
                others += ["%ld"] * (b"long" in self.file.data)  # else it works only by luck
            else:
                continue
            yield from ("".join([*parts[:at], other, *parts[at + 1 :]]) for other in others)
        for old, new in (swap for swap in self.swaps if swap[0]):
            yield "".join(
                part if at % 2 else part.replace(old, new) for at, part in enumerate(parts)
            )

    def _edges(self, slot: Slot) -> Iterator[tuple[str, str]]:
        """Conditions for "this is not the loop's first round" and "this is not its last"."""
        loop, text = slot.loop, self.file.text
        heads = (s for s in self.file.slots if s.role is Role.CONDITION and s.path[-1] is loop)
        test = _COUNTING.fullmatch(next((head.text for head in heads), ""))
        if loop and test and test[1] in self.stock.names(slot):
            name, sign, is_closed, end = test.groups()
            start = re.search(
                rf"\b{name}\s*=\s*([^;,]+)", text(loop.child("initializer") or loop.child("init"))
            )
            first = start[1] if start else slot.scope[name].start or "0"
            last = end if is_closed else f"{end} {'-' if sign == '<' else '+'} 1"
            yield f"{name} != {first}", f"{name} {sign} {last}"

    def _insertions(self, gap: Slot) -> Iterator[Edit]:
        follows_loop = gap.node is not None and gap.node.type in LOOPS
        calls = [self.call.format(_quoted(each)) for each in self.separators[:3]]
        yield from edits(gap, calls, Change.MISSING_STEP, 0 if follows_loop else 1)
        guarded = (
            f"if ({test}) {call}" for test in itertools.chain(*self._edges(gap)) for call in calls
        )
        yield from edits(gap, guarded, Change.MISSING_STEP, 1)
        if follows_loop and not gap.loop:  # what the last round left over
            rests = [b[len(a) :] for a, b in self.outputs if b.startswith(a) and a != b][:1]
            calls = [self.call.format(_quoted(rest)) for rest in rests if len(rest) <= 2]
            guarded = (f"if ({test}) {call}" for test in self.stock.tests(gap) for call in calls)
            yield from edits(gap, guarded, Change.MISSING_STEP, 2)


def _start(output: bytes) -> str:
    return output[:_COMPARED_BYTES].decode(errors="replace")


def _literals(node: Node) -> Iterator[Node]:
    if node.type in (*CHARACTERS, "string_literal", "string", "template_string"):
        yield node
    else:
        for child in node.parts:
            yield from _literals(child)


def _quoted(text: str, quote: str = '"') -> str:
    quoted = json.dumps(text, ensure_ascii=False).replace(r"\u0000", r"\0")
    return f"`{quoted[1:-1]}`" if quote == "`" else quoted


def _as_in(field: str, number: str) -> str:
    """The field with the decimals or the leading zero of the number."""
    if field.endswith("f") and "." in number:
        return f"%.{len(number.partition('.')[2])}f"
    return "%02d" if field == "%d" and re.fullmatch(r"\d\d", number) else field
