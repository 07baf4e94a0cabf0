"""What only the running program shows: which object changed where, and which holds the answers.

In a trial it also makes up for one suspicion, so that the grader can see whether that matters.
"""

from __future__ import annotations

from opcode import opname

from .snapshots import MAX_PARTS, SCALARS, is_mutable, size, snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    Saved = list[tuple[Any, Any]]  # collections, each with a shallow copy


class Open:
    """A call that has not ended, or the top level of a program, which has no id."""

    def __init__(self, frame: FrameType, id: int | None, file: int) -> None:
        self.frame, self.id, self.file = frame, id, file
        self.is_late = False  # so near the cap that its own calls are only counted
        self.line = self.recursed_at = 0  # the last line that ran, and the last recursive call
        self.variables: dict[str, Any] = {}
        self.texts: dict[str, str] = {}
        self.error: BaseException | None = None  # since the last line
        self.last_error: BaseException | None = None
        self.at_entry: list[tuple[str, Any, str]] = []
        self.changed: dict[int, int] = {}  # the id of each collection that it changed, and where
        self.effects = 0  # how many the run had had when it began
        self.dropped: tuple[int, Any] | None = None  # a line and a result, here or further down
        self.loops: dict[int, tuple[Any, list[Any], int]] = {}  # a list, a copy and the position
        self.saved: Saved = []
        self.saved_in_loop: Saved = []


class Growth:
    """A collection or a counter, which holds the answers if it only grows and is the result."""

    def __init__(self, key: int, name: str, value: Any, count: int, text: str) -> None:
        self.key, self.name, self.value, self.count, self.text = key, name, value, count, text
        self.grew = self.spoiled = False


class Watcher:
    def __init__(
        self, stack: list[Open], emit: Callable[..., None], loops: Any, trial: Any
    ) -> None:
        self.stack, self.emit, self.loops = stack, emit, loops
        self.kind, self.where, self.names = trial
        self.sees_all = True
        self.has_recursed = False
        self.seen: dict[object, Growth] = {}
        self.said: set[object] = set()
        self.effects = 0
        self.result: Any = None
        self.output = ""

    def suspect(self, kind: str, name: str, *lines: int) -> None:
        key = (kind, name, self.stack[-1].frame.f_code, lines[0])
        if self.sees_all and lines[0] and key not in self.said:
            self.said.add(key)
            self.emit("suspect", kind, [line for line in lines if line], name)

    def looked(self, call: Open) -> None:
        code = call.frame.f_code
        for name, value in call.variables.items():
            text = call.texts[name]
            if is_mutable(value):
                self._compare(call, id(value), name, value, size(value), text)
            elif not isinstance(value, (*SCALARS, tuple, range, frozenset)):
                self.effects += 1  # an object may change unseen
            elif name not in code.co_varnames:
                self._compare(call, name, name, value, value if type(value) is int else 0, text)

    def _compare(
        self, call: Open, key: object, name: str, value: Any, count: int, text: str
    ) -> None:
        known = self.seen.get(key)
        if known is None:
            self.seen[key] = Growth(len(self.seen), name, value, count, text)
            if type(value) is list and len(value) < MAX_PARTS:
                rows = [id(row) for row in value if is_mutable(row)]
                if len(set(rows)) < len(rows):
                    self._aliased(call, name, value, 0)
            return
        if (known.count, known.text) == (count, text):
            return
        self.effects += 1
        call.changed.setdefault(id(value), call.line)
        is_local = key != name and not any(kept is value for _, kept, _ in call.at_entry)
        known.spoiled |= count < known.count or (is_local and call.recursed_at > 0)
        if count > known.count and not known.spoiled:
            known.grew = True
            self.emit("grew", known.key)
        if count > known.count and type(value) is list:
            others = [each for each in call.variables.values() if each is not value]
            held = {id(part) for each in others for part in _collections(each)}
            if any(id(part) in held for part in _collections(value[-1])):
                self._aliased(call, name, value, known.count)
        known.value, known.count, known.text = value, count, text

    def _aliased(self, call: Open, name: str, items: list[Any], first: int) -> None:
        self.suspect("aliased", name, call.line)
        if (self.kind, self.where) == ("aliased", call.line):
            items[first:] = map(__import__("copy").deepcopy, items[first:])

    def printed(self, call: Open, text: str) -> None:
        self.effects += 1
        self.output = (self.output + text)[-100:]
        if call.id is not None:
            self.suspect("printed", call.frame.f_code.co_name, call.line)

    def entered(self, call: Open) -> None:
        shared = [(name, value) for name, value in call.variables.items() if is_mutable(value)]
        call.at_entry = [(name, value, call.texts[name]) for name, value in shared]
        call.effects = self.effects
        call.saved = call.saved_in_loop = self._save(call)
        if self._is_recursive(call):
            self.has_recursed = True
            self.stack[-2].recursed_at = self.stack[-2].line

    def _is_recursive(self, call: Open) -> bool:
        return any(each.frame.f_code is call.frame.f_code for each in self.stack[-5:-1])

    def _save(self, call: Open) -> Saved:
        if self.kind not in ("unrestored", "unrestored in loop"):
            return []
        names = self.names if call.frame.f_code.co_name == self.where else ()
        parts = (part for name in names for part in _collections(call.variables.get(name)))
        return [(part, part.copy()) for part in parts]

    def stepped(self, call: Open) -> None:
        before, line = call.line, call.frame.f_lineno
        call.line = line
        name = self.loops.get((call.file, line))
        if name is None:
            return
        call.saved_in_loop = self._save(call)
        items, old, position = call.loops.get(line, (None, [], 0))
        # A loop that starts anew comes to its first line from above.
        if before < line or items is None:
            items, position = call.variables.get(name), 0
        elif len(items) < len(old) > position and items[:position] != old[:position]:
            self.suspect("skipped", name, line, call.changed.get(id(items), 0))
            if (self.kind, self.where) == ("skipped", line):
                position = max(0, position - len(old) + len(items))
                for each in __import__("gc").get_referrers(items):
                    if type(each).__name__ == "list_iterator":
                        each.__setstate__(position)
        elif len(items) > len(old) > 50 and items[-1] in old:
            self.suspect("fed", name, line, call.changed.get(id(items), 0))
        if type(items) is list and len(items) < MAX_PARTS:
            call.loops[line] = items, items.copy(), position + 1
        else:
            call.loops.pop(line, None)

    def left(self, call: Open, value: Any) -> None:
        caller = self.stack[-2] if len(self.stack) > 1 else None
        is_recursive = self._is_recursive(call)
        if value is not None and not is_recursive:
            self.result = value
        if caller and not (is_recursive or call.recursed_at):  # a helper acts for its caller
            caller.changed = dict.fromkeys(call.changed, caller.line) | caller.changed
        elif value is not True:  # what leads to a success may stay
            for name, kept, text in call.at_entry:
                if id(kept) in call.changed and snapshot(kept) != text:
                    self.suspect("unrestored", name, call.changed[id(kept)], call.recursed_at)
            _restore(call.saved)
            if caller and is_recursive and self.kind == "unrestored in loop":
                _restore(caller.saved_in_loop)
        self._follow_result(call, caller if is_recursive else None, value)

    def _follow_result(self, call: Open, caller: Open | None, value: Any) -> None:
        name, is_used = call.frame.f_code.co_name, _is_used(call.frame)
        if self.effects != call.effects:  # so calling it is not in vain, whatever it returns
            self.suspect("has effects", name, call.frame.f_code.co_firstlineno)
        dropped = call.dropped
        is_lost = dropped and (value is None or (value is False and dropped[1] is True))
        if dropped and is_lost and is_used and caller is None:
            self.suspect("lost", name, dropped[0])
        if caller and is_lost:
            caller.dropped = caller.dropped or dropped
        elif caller and not is_used and value is not None:
            if value is not False:
                caller.dropped = caller.line, value
            if self.effects == call.effects and snapshot(value) not in ("0", "false", "[]", '""'):
                self.suspect("wasted", name, caller.line)

    def finished(self, result: Any) -> None:
        def holds_result(each: Growth) -> bool:
            if type(each.value) is int:
                is_returned = type(result) is int and result == each.value
                return is_returned or self.output.split() == [str(each.value)]
            return each.value is result or (type(result) is list and len(result) == each.count)

        def is_answers(each: Growth) -> bool:  # the result is not known, or is made from them
            is_list = type(each.value) is list and (result is None or type(result) is bool)
            kinds = set(map(type, each.value)) if is_list else set()
            return kinds == {list} or (kinds == {str} and each.count > 1)

        grown = [each for each in self.seen.values() if each.grew and not each.spoiled]
        grown.sort(key=lambda each: each.value is not result)
        for each in [*filter(holds_result, grown), *filter(is_answers, grown)][:1]:
            self.emit("answers", each.key, each.name)


def _is_used(frame: FrameType) -> bool:
    """Whether the caller does anything with the result, by its instruction after the call."""
    caller = frame.f_back
    after = caller.f_code.co_code[caller.f_lasti + 2 :: 2][:20] if caller else b""
    return next((opname[op] for op in after if opname[op] != "CACHE"), "") != "POP_TOP"


def _collections(value: Any, depth: int = 3) -> list[Any]:
    """The value and what it holds, as far as they can be changed."""
    if not is_mutable(value) or size(value) > MAX_PARTS:
        return []
    items = dict.values(value) if isinstance(value, dict) else value
    inner = (part for item in items for part in _collections(item, depth - 1))
    return [value, *inner] if depth > 1 else [value]


def _restore(saved: Saved) -> None:
    for collection, copy in saved:
        collection.clear()
        (collection.update if hasattr(collection, "update") else collection.extend)(copy)
