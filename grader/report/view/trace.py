"""What is shown of a trace: the calls with their labels, the marked ones, and the counts."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from grader.locale import joined, msg, plural
from grader.result import Result, Style
from grader.result.fault import Evidence
from grader.source import Source
from grader.text import printable
from grader.tracing.record import Call, read_tree, unpack
from grader.tracing.search import Fate, Search

_LONGEST_ARGUMENT = 26
_TIMES_THE_REFERENCE = 3  # as many calls are worth a remark, even in a program that is fast enough
FATES = {Fate.ANSWER: msg("answer"), Fate.DEAD_END: msg("dead end")}


class Node(NamedTuple):
    call: Call
    label: str  # the function, with the arguments that differ from call to call
    choice: str  # what else sets it apart, such as the path so far
    result: str
    fate: Fate | None
    size: int
    is_helper: bool


class Mark(NamedTuple):
    call: int | None
    step: int
    note: str


class TraceView:
    """Pass the result through `for_student` first: a fault is marked only if it has one."""

    def __init__(self, result: Result) -> None:
        assert result.trace
        self.result, self.trace = result, result.trace
        self.tree = read_tree(unpack(self.trace.record), result.language)
        self.search = Search(self.tree, prints_answers=result.style is Style.PROGRAM)
        self.fault = result.feedback and result.feedback.fault

    @property
    def count(self) -> str:
        total = self.tree.total_calls
        if not self.tree.ended:
            return plural("at least {n:,} call", "at least {n:,} calls", total)
        return plural("{n:,} call", "{n:,} calls", total)

    @property
    def figures(self) -> str:
        fates = list(self.search.fates.values())
        ends = sum(n.fate is Fate.DEAD_END and n.size == 1 for n in self.nodes)
        if not fates or self.tree.truncated:
            return self.count
        answers = plural(
            "{n:,} answer", "{n:,} answers", sum(n.fate is Fate.ANSWER for n in self.nodes)
        )
        return joined(
            " · ", [self.count, answers, plural("{n:,} dead end", "{n:,} dead ends", ends)]
        )

    @property
    def is_costly(self) -> bool:
        fewest, total = self.trace.reference_calls, self.tree.total_calls
        return self.trace.is_slow or (
            fewest is not None and total > 50 + _TIMES_THE_REFERENCE * fewest
        )

    def remarks(self) -> Iterator[str]:
        tree, fewest = self.tree, self.trace.reference_calls
        if self.is_costly and fewest is not None and (tree.ended or tree.total_calls > fewest):
            yours = f"{tree.total_calls:,}" if tree.ended else msg("over {n:,}", n=tree.total_calls)
            yield msg(
                "Calls on this input: {yours} in your program, {reference:,} in the reference.",
                yours=yours,
                reference=fewest,
            )
        if not tree.ended:
            yield msg("The trace stops before the end of the run.")
        if tree.total_calls > len(tree.calls):
            yield msg(
                "Only {shown:,} of the calls are shown. Try a smaller input.", shown=len(tree.calls)
            )
        elif tree.lines_cut:
            yield msg("Only the first lines of the run are shown; after them, only its calls.")

    @cached_property
    def marks(self) -> list[Mark]:
        """The call where the fault shows, and then the largest subtree with no answer."""
        marks = [*self._fault_marks()][:1]
        waste = self.search.largest_dead_end
        if waste and self.is_costly:
            note = msg(
                "The largest subtree with no answer has {count:,} calls. "
                "Could its first call have known that?",
                count=self.search.sizes[waste.id],
            )
            marks.append(Mark(waste.id, waste.first_step, note))
        return marks

    def _fault_marks(self) -> Iterator[Mark]:
        tree, fault = self.tree, self.fault
        if not (fault and tree.steps):
            return

        def is_there(call: int | None, *lines: int) -> bool:
            return any(line in lines for line in self.faulty_lines(tree.file_of(call)))

        if fault.evidence is not Evidence.CRASH:
            answers = tree.answers and tree.answers[1]
            for each in (
                reversed(self.search.suspicions) if self.trace.is_slow else self.search.suspicions
            ):
                is_meant = each.kind == "unrestored" and each.name == answers
                if (
                    is_there(each.call, *each.lines)
                    and each.kind in _SHOWS.get(fault.kind, ())
                    and not is_meant
                ):
                    yield Mark(each.call, min(each.step, len(tree.steps) - 1), fault.hint)
        there = [(at, s) for at, s in enumerate(tree.steps) if is_there(s.call, s.line)]
        yield from (Mark(s.call, at, fault.hint) for at, s in there if s.kind == "raise")
        yield from (Mark(s.call, at, fault.hint) for at, s in there if s.kind == "line")
        # A missing base case follows the function's head, which is no step.
        heads = (call for call in tree.calls if is_there(call.id, call.line))
        yield from (Mark(call.id, call.first_step, fault.hint) for call in heads)

    @property
    def sources(self) -> list[Source]:
        """Those that the run may be in, by their numbers."""
        last = max((call.file for call in self.tree.calls), default=0)
        # A notebook's text is that of its cells.
        return [
            Source(
                (name or self.result.file).replace(".ipynb", ".py"), text.encode(errors="replace")
            )
            for name, text in self.tree.sources[: last + 1]
        ]

    def faulty_lines(self, file: int) -> tuple[int, ...]:
        is_it = self.fault and self.tree.sources[file][0] in ("", self.fault.file)
        return self.fault.lines if self.fault and is_it else ()

    @cached_property
    def nodes(self) -> list[Node]:
        search, groups = self.search, defaultdict(list)
        for call in self.tree.calls:
            groups[call.function].append(call)
        labels: dict[int, tuple[str, str]] = {}
        for calls in groups.values():
            labels |= self._labels(calls)

        def node(call: Call) -> Node:
            label, choice = map(printable, labels[call.id])
            size = 1 if not (search.branches(call) or call.unseen) else search.sizes[call.id]
            is_helper = call.id in search.helpers
            fate = None if is_helper else search.fates.get(call.id)
            return Node(call, label, choice, printable(self._result(call)), fate, size, is_helper)

        return [node(call) for call in self.tree.calls]

    def _result(self, call: Call) -> str:
        has_result = call.returned and call.returned.data is not None
        if call.raised or (call.yielded and not has_result):
            yielded = (value.text for value in call.yielded[:_LONGEST_ARGUMENT])
            return _short(call.raised or ", ".join(yielded))
        # None is news only where it goes back to the judge.
        is_judged = call.parent is None and self.result.style is Style.FUNCTION
        return _short(call.returned.text) if call.returned and (has_result or is_judged) else ""

    def _labels(self, calls: list[Call]) -> dict[int, tuple[str, str]]:
        """For the calls of one function. A board that each is given would only be in the way."""
        answers = self.tree.answers and self.tree.answers[1]
        seen: dict[str, set[str]] = defaultdict(set)
        for call in calls:
            for name, value in {**self.tree.steps[call.first_step].variables, **call.args}.items():
                seen[name].add(value.text)
        longest = {name: max(map(len, texts)) for name, texts in seen.items() if name != answers}
        varying = [n for n in longest if len(seen[n]) > 1 and longest[n] <= _LONGEST_ARGUMENT]

        def head(call: Call) -> str:
            is_whole = len(calls) == 1 or len(call.args) == 1
            shown = (n for n in call.args if is_whole or n in varying or longest.get(n, 9) < 4)
            return ", ".join(_short(call.args[n].text) for n in shown) or "…" * bool(call.args)

        # A path grows with the depth, which tells it from a table.
        lists = (name for name in varying if all(text[:1] == "[" for text in seen[name]))
        paths = [
            n for n in lists if len({text.count(",") + (text != "[]") for text in seen[n]}) > 1
        ]
        path = max(paths, key=lambda name: (name in calls[0].args, len(seen[name])), default="")
        has_twins = len({(call.parent, head(call)) for call in calls}) < len(calls)

        def choice(call: Call) -> str:
            state = self.tree.steps[call.first_step].variables
            if path in state:
                return "" if path in call.args else state[path].text
            return self._choice(call) if has_twins else ""

        return {call.id: (f"{call.function}({head(call)})", choice(call)) for call in calls}

    def _choice(self, call: Call) -> str:
        """The one cell of a board or list that differs from when the caller began."""
        if call.parent is None or self.tree.calls[call.parent].function != call.function:
            return ""
        steps = self.tree.steps
        before = steps[self.tree.calls[call.parent].first_step].variables
        changes = (
            (name, list(_differences(before[name].data, value.data)))
            for name, value in steps[call.first_step].variables.items()
            if name in before and isinstance(value.data, list)
        )
        found = [(name, *cells[0]) for name, cells in changes if len(cells) == 1 and cells[0][0]]
        # Of a board and a table of its columns, the board says more.
        name, place, cell = max(found, key=lambda each: len(each[1]), default=("", "", ""))
        return f"{name}{place} = {cell}" if name else ""

    def as_json(self) -> dict[str, Any]:
        def described(node: Node) -> dict[str, Any]:
            call = node.call
            returned = call.returned.data if call.returned else None
            yielded = [value.data for value in call.yielded]
            return {
                "id": call.id,
                "parent": call.parent,
                "function": call.function,
                "args": [value.data for value in call.args.values()],
                "returned": yielded if yielded and returned is None else returned,
                "parameters": list(call.args),
                "file": self.tree.sources[call.file][0] or self.result.file,
                "line": call.line,
                "finished": call.returned is not None,
                "raised": call.raised,
                "outcome": node.fate,
                "subtree_calls": self.search.sizes[call.id],
            }

        marked, waste = next(self._fault_marks(), None), self.search.largest_dead_end
        return {
            "problem": self.result.problem,
            "verdict": self.result.verdict,
            "input": self.trace.input,
            "calls": [described(node) for node in self.nodes],
            "total_calls": self.tree.total_calls,
            "truncated": self.tree.truncated,
            "ended": self.tree.ended,
            "reference_calls": self.trace.reference_calls,
            "marked_call": marked and marked.call,
            "largest_dead_end": waste and waste.id,
        }


# The suspicions that show a fault of each kind.
_SHOWS = {
    "undo": ("unrestored",),
    "place": ("unrestored",),
    "copy": ("aliased", "skipped"),
    "changed in a loop": ("skipped", "fed"),
    "dropped result": ("lost", "wasted"),
    "print for return": ("printed",),
    "repeated call": ("repeated", "circular"),
}


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_ARGUMENT else f"{text[: _LONGEST_ARGUMENT - 1]}…"


def _differences(old: Any, new: Any) -> Iterator[tuple[str, Any]]:
    is_sequence = type(old) is type(new) and isinstance(new, list | str) and len(old) == len(new)
    if is_sequence and (isinstance(new, list) or len(new) > 1):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from ((f"[{at}]{place}", cell) for place, cell in _differences(*pair))
    elif old != new:
        yield "", _short(str(new))
