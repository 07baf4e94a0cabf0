"""Reading a tree of calls as a search: its answers, its dead ends and its wasted work."""

from collections import defaultdict
from enum import StrEnum
from functools import cached_property

from grader.tracing.record import Call, Suspicion, Tree

_MANY_REPEATS = 4
_FEW_HELPERS = 12


class Fate(StrEnum):
    ANSWER = "answer"  # it found one itself
    LEADS = "leads"  # a call below it did
    DEAD_END = "dead end"


class Search:
    def __init__(self, tree: Tree, *, prints_answers: bool) -> None:
        self.tree = tree
        self._prints_answers = prints_answers

    @cached_property
    def recursive(self) -> set[str]:
        """The functions that are called while they run."""
        above: dict[int | None, frozenset[str]] = {None: frozenset()}
        found = set()
        for call in self.tree.calls:
            names = above[call.parent]
            if call.function in names:
                found.add(call.function)
            above[call.id] = names if call.function in names else names | {call.function}
        return found

    @cached_property
    def helpers(self) -> set[int]:
        """Calls with no recursion in them, which would crowd the tree of a search."""
        found: set[int] = set()
        if not self.recursive:
            inner = {call.id for call in self.tree.calls if call.depth and not call.children}
            return inner if len(inner) > _FEW_HELPERS else found
        for call in reversed(self.tree.calls):
            if call.function not in self.recursive and found.issuperset(call.children):
                found.add(call.id)
        return found

    @cached_property
    def sizes(self) -> list[int]:
        """Of each call's subtree, with the calls that were only counted."""
        sizes = [1 + call.unseen for call in self.tree.calls]
        for call in reversed(self.tree.calls):
            if call.parent is not None:
                sizes[call.parent] += sizes[call.id]
        return sizes

    def branches(self, call: Call) -> list[Call]:
        return [self.tree.calls[child] for child in call.children if child not in self.helpers]

    @cached_property
    def fates(self) -> dict[int, Fate]:
        """Empty for a recursion that is no search, such as a flood fill or a factorial."""
        finders = self._finders()
        fates: dict[int, Fate] = {}
        if finders is None:
            return fates
        for call in reversed(self.tree.calls):
            below = [
                child for child in call.children if fates.get(child) in (Fate.ANSWER, Fate.LEADS)
            ]
            if call.id in finders or any(child in self.helpers for child in below):
                fates[call.id] = Fate.LEADS if call.unseen else Fate.ANSWER
            elif below:
                fates[call.id] = Fate.LEADS
            elif call.returned and call.function in self.recursive:
                fates[call.id] = Fate.DEAD_END
        return fates

    def _finders(self) -> set[int] | None:
        """The calls that stored, printed or returned an answer."""
        tree = self.tree
        searching = [call for call in tree.calls if call.function in self.recursive]
        ended = [(call, call.returned.data) for call in searching if call.returned]
        inside: set[int | None] = set()
        for call in tree.calls:
            if call.function in self.recursive or call.parent in inside:
                inside.add(call.id)
        key = tree.answers[0] if tree.answers else None
        stored = {call.id for call in tree.calls if call.id in inside and key in call.grew}
        printed = {call.id for call in tree.calls if call.id in inside and call.printed}
        found = stored or (printed if self._prints_answers else set())
        if found:  # where every call that goes on adds something, it is a traversal
            goes_on = {call.id for call in searching if self.branches(call)}
            has_lists = any(
                _is_nested(step.variables.get(tree.answers[1]))
                for step in tree.steps[-1:]
                if tree.answers
            )
            return found if has_lists or not goes_on <= found else None
        results = [result for _, result in ended]
        leaves = [(call, result) for call, result in ended if not self.branches(call)]
        if any(call.yielded for call in searching):
            return {call.id for call, _ in leaves if call.yielded}
        if any(type(result) is bool for result in results) or self._counts(ended):
            return {
                c.id
                for c, r in ended
                if r and not any(b.returned and b.returned.data for b in self.branches(c))
            }
        outermost = tree.calls[0].returned if tree.calls else None
        is_empty = (
            not tree.printed.strip() if self._prints_answers else outermost and outermost.data == []
        )
        return set() if ended and is_empty and set(map(type, results)) == {type(None)} else None

    def _counts(self, ended: list[tuple[Call, object]]) -> bool:
        """Each result is the sum of those below it, and a branch of some length gives 0."""
        totals = {call.id: result for call, result in ended if type(result) is int}
        inner = [call for call, _ in ended if self.branches(call)]
        return (
            len(totals) == len(ended)
            and any(totals[call.id] == 0 for call in inner)
            and all(
                totals[c.id] == sum(totals.get(b.id, 0) for b in self.branches(c)) for c in inner
            )
        )

    @cached_property
    def largest_dead_end(self) -> Call | None:
        calls = (self.tree.calls[id] for id, fate in self.fates.items() if fate is Fate.DEAD_END)
        wide = (call for call in calls if self.branches(call) or call.unseen)
        return max(wide, key=lambda call: (self.sizes[call.id], -call.id), default=None)

    @cached_property
    def repeats(self) -> list[Call]:
        """The costliest group of calls that began in the same state, if it is much of the run."""
        alike = defaultdict(list)
        for call in self.tree.calls:
            state = self.tree.steps[call.first_step].variables
            texts = tuple(value.text for value in (*call.args.values(), *state.values()))
            is_whole = not any("…" in text for text in texts)
            if is_whole and call.function in self.recursive and self.sizes[call.id] > 1:
                data = [value.data for value in call.args.values()]
                alike[call.function, texts, repr(data)].append(call)
        groups = [group for group in alike.values() if len(group) >= _MANY_REPEATS]
        group = max(groups, key=lambda g: sum(self.sizes[call.id] for call in g[1:]), default=[])
        again = sum(self.sizes[call.id] for each in alike.values() for call in each[1:])
        return group if 2 * again >= len(self.tree.calls) else []

    @cached_property
    def suspicions(self) -> list[Suspicion]:
        """The tracer's, and what the calls themselves show."""
        found = list(self.tree.suspicions)
        if self.repeats:
            call = self.repeats[1]
            before = self.tree.steps[call.first_step - 1]
            line = (
                before.line if before.kind != "call" and before.call == call.parent else call.line
            )
            kind = "circular" if self.repeats[0].last_step >= call.first_step else "repeated"
            found.append(Suspicion(kind, call.id, call.first_step, (line,), call.function))
        return found


def _is_nested(value: object) -> bool:
    data = getattr(value, "data", None)
    return isinstance(data, list) and all(isinstance(item, list) for item in data)
