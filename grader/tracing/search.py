"""Reading a tree of calls as a search: its answers, its dead ends and its wasted work."""

from collections import defaultdict
from enum import StrEnum
from functools import cached_property
from typing import Any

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
        sizes = [1 + call.unseen + call.unseen_helpers for call in self.tree.calls]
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
        inside: dict[int | None, Call] = {}
        for call in tree.calls:
            if call.function in self.recursive or call.parent in inside:
                inside[call.id] = call
        key, name = tree.answers or (None, "")
        stored = {call.id for call in inside.values() if key in call.grew}
        printed = {call.id for call in inside.values() if call.printed and self._prints_answers}
        if not (found := stored or printed):
            return self._returners([c for c in tree.calls if c.function in self.recursive])
        # Where each call that goes on adds a plain value, it is a traversal.
        goes_on = {call.id for call in inside.values() if self.branches(call)}
        kept = (step.variables.get(name) for step in tree.steps if key in step.grew)
        has_lists = any(value and _is_nested(value.data) for value in kept)
        return found if has_lists or not goes_on <= found else None

    def _returners(self, calls: list[Call]) -> set[int] | None:
        """Of a search that passes its answers up."""
        results = {
            call.id: call.yielded or (call.returned and call.returned.data) for call in calls
        }
        ended = [(call, results[call.id]) for call in calls if call.returned]
        kinds = {type(result) for _, result in ended}
        if kinds == {type(None)}:  # it would have stored or printed them
            outermost = self.tree.calls[0].returned
            gave_nothing = outermost and outermost.data == []
            is_silent = not self.tree.printed.strip() if self._prints_answers else gave_nothing
            return set() if is_silent else None
        lists = [c.returned.data for c, _ in ended if c.returned and c.returned.text[:1] == "["]
        gives_lists = any(lists) and (type(None) in kinds or all(map(_is_nested, lists)))
        may_fail = not all(result for _, result in ended)
        yields = any(call.yielded for call in calls)
        if not (bool in kinds or yields or (gives_lists and may_fail) or self._counts(ended)):
            return None
        return {
            call.id
            for call in calls
            if results[call.id] and not any(results.get(each.id) for each in self.branches(call))
        }

    def _counts(self, ended: list[tuple[Call, Any]]) -> bool:
        """Each result is the sum of those below it, and a branch of some length gives 0."""
        totals = {call.id: result for call, result in ended if type(result) is int}
        inner = [call for call, _ in ended if self.branches(call)]
        return (
            len(totals) == len(ended)
            and any(totals[c.id] == 0 and self.branches(c)[0].function == c.function for c in inner)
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
        """The largest group of calls that began in the same state, if much of the run repeats."""
        alike = defaultdict(list)
        for call in self.tree.calls:
            state = self.tree.steps[call.first_step].variables
            texts = tuple(value.text for value in (*call.args.values(), *state.values()))
            is_whole = not any("…" in text for text in texts)
            if is_whole and call.function in self.recursive and self.sizes[call.id] > 1:
                data = [value.data for value in call.args.values()]
                alike[call.function, texts, repr(data)].append(call)
        groups = [group for group in alike.values() if len(group) >= _MANY_REPEATS]
        group = max(groups, key=len, default=[])
        again = sum(self.sizes[call.id] for each in alike.values() for call in each[1:])
        return group if 2 * again >= len(self.tree.calls) else []

    @cached_property
    def suspicions(self) -> list[Suspicion]:
        """The tracer's, and what the calls themselves show."""
        found = list(self.tree.suspicions)
        if self.repeats:
            call = self.repeats[1]
            kind = "circular" if self.repeats[0].last_step >= call.first_step else "repeated"
            found.append(
                Suspicion(kind, call.id, call.first_step, (call.called_at,), call.function)
            )
        return found


def _is_nested(data: object) -> bool:
    return isinstance(data, list) and all(isinstance(item, list) for item in data)
