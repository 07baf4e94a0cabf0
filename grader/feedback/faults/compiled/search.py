"""Looking for the smallest change that makes every case pass.

Edits that come closer are tried with a second one. Then the best is made a part of the text, which
is built and searched again. Budgets count trials and builds.
"""

import itertools
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.feedback.faults.compiled.borrowing import borrowed
from grader.feedback.faults.compiled.edits import NEW_LINE, Edit, Stock
from grader.feedback.faults.compiled.expressions import Expressions
from grader.feedback.faults.compiled.printing import Printing
from grader.feedback.faults.compiled.race import Fix, Race
from grader.feedback.faults.compiled.rebuild import own_texts
from grader.feedback.faults.compiled.sanitizers import is_sound
from grader.feedback.faults.compiled.slots import Role, Slot
from grader.feedback.faults.compiled.statements import insertions, statement_edits
from grader.feedback.faults.compiled.trials import Trials, parse
from grader.feedback.faults.hints import Change
from grader.feedback.faults.suspect import MOST_LINES, Suspect
from grader.judge import BuiltCase
from grader.result import Style, Verdict
from grader.result.fault import Fault


class _Budget(NamedTuple):
    edits: int  # in one build
    trials: int
    rounds: int  # each is a build


_BUDGETS = {
    "c": _Budget(2000, 12_000, 3),
    "cpp": _Budget(800, 4000, 1),
    "java": _Budget(500, 700, 1),
    "javascript": _Budget(1000, 2000, 1),
}
_MOST_SLOTS = 150  # that are edited
_MOST_UNSOUND = 2  # each costs a build
_SANITIZED_CASES = 16
_PAIRED = 36  # edits, of which every pair is tried
_FEW_CASES = 10  # with fewer, and no way to make more, a long shot may fit them by chance


def search_edits(suspect: Suspect) -> Fault | None:
    search = _Search(suspect)
    with search.trials.rebuild:
        return search.run() if search.race.can_start else None


class _Search:
    def __init__(self, suspect: Suspect) -> None:
        self.suspect, self.budget = suspect, _BUDGETS[suspect.code.language.dialect]
        self.trials = Trials(suspect)
        self.race = Race(suspect, self.trials, self.budget.trials)
        self.texts = own_texts(suspect)
        self.unsound = 0  # fixes that the sanitizers refused
        self.made: Fix = ()  # the edits that are in `texts` by now
        self.is_well_tested = (
            suspect.search.inputs.can_derive or len(suspect.graded_cases) >= _FEW_CASES
        )
        # Only answers that the student sees anyway may shape an edit, and so enter the jail.
        self.seen = [suspect.shown.case] if suspect.shown else []
        self.seen += [case for case in suspect.graded_cases if not case.hidden][:3]
        self.outputs: list[tuple[bytes, bytes]] = []

    def run(self) -> Fault | None:
        suspect, race = self.suspect, self.race
        if suspect.session.program.style is Style.PROGRAM:
            self.outputs = [(self._printed(case), case.expected) for case in self.seen]
        for _ in range(self.budget.rounds):
            if not ((edits := self._build()) and race.start()):
                return None
            for base, fixes, case in self._candidates(edits):
                for fix in race.winners(base, list(filter(self._is_allowed, fixes)), case):
                    if race.is_perfect(fix) and (fault := self._confirm(fix)):
                        return self._trimmed(fix) or fault
                if not suspect.can_confirm or self.unsound >= _MOST_UNSOUND:
                    return None
            if race.left <= 0 or not (best := race.ranked()[0]):
                return None
            results = self.trials.run([race.trial(best, case) for case in self.seen])
            self.outputs = [(r.stdout, c.expected) for c, r in zip(self.seen, results, strict=True)]
            self.texts |= _applied(best)
            self.made += best
        return None

    def _printed(self, case: BuiltCase) -> bytes:
        shown, search = self.suspect.shown, self.suspect.search
        if shown and (shown.case is case or shown.verdict is not Verdict.WA):
            return shown.execution.output if shown.verdict is Verdict.WA else b""
        return self.suspect.session.run_unscored(case, search.short_limits).execution.output

    def _build(self) -> list[Edit]:
        files, most = parse(self.suspect, self.texts), self.budget.edits
        slots = [slot for file in files for slot in file.slots]
        if len(slots) > _MOST_SLOTS:  # a large program: see first where the failing run goes
            if not (self.trials.build(files) and self.race.start()):
                return []
            suspects = self.race.suspects(())
            slots = sorted(suspects, key=suspects.__getitem__)[:_MOST_SLOTS]
        edits = self._edits(slots)
        # A compiler may refuse some edit without saying which. The plainest are the safest.
        for lot in (edits[:most], [each for each in edits[:most] if each.rank == 0]):
            if lot and self.trials.build(files, (v for each in lot for v in each.variants)):
                return [e for e in lot if all(v in self.trials.variants for v in e.variants)]
        return []

    def _edits(self, slots: list[Slot]) -> list[Edit]:
        """All different. Within a rank the slots take turns, so that a cut is fair to each."""
        suspect, found = self.suspect, list[Edit]()
        language, languages = suspect.code.language, suspect.toolbox.settings.languages
        same = [r for r in suspect.toolbox.problem.references if languages.find(r.name) == language]
        references = parse(suspect, {each.name: each.text for each in same[:1]})
        for file in dict.fromkeys(slot.file for slot in slots):
            stock, own = Stock(file), [slot for slot in slots if slot.file is file]
            if suspect.session.program.style is Style.PROGRAM:
                found += Printing(stock, self.outputs).edits(own)
            for slot in own:
                found += Expressions(stock, slot).edits()
                found += statement_edits(stock, slot) if slot.role is Role.STATEMENT else ()
                found += insertions(stock, slot) if slot.role is Role.GAP else ()
            found += (each for reference in references for each in borrowed(stock, own, reference))
        distinct, turns = dict[object, tuple[int, int, Edit]](), Counter[object]()
        for each in sorted(found, key=lambda each: each.rank):
            is_new = any(text != slot.text for slot, text in each.variants)
            is_safe = each.rank <= 1 or self.is_well_tested
            if is_new and is_safe and each.variants not in distinct and self._is_allowed((each,)):
                turns[each.rank, each.slot] += 1
                distinct[each.variants] = each.rank, turns[each.rank, each.slot], each
        return [each for _, _, each in sorted(distinct.values(), key=lambda entry: entry[:2])]

    def _candidates(self, edits: list[Edit]) -> Iterator[tuple[Fix, list[Fix], BuiltCase]]:
        """Each lot, with the fix to beat and where, is made after the one before has raced."""
        race = self.race
        reached, (first, *others) = race.reached(edits, ()), race.failed(())
        for ranks in ((0,), (1,), (2, 3)):
            yield (), [(each,) for each in reached if each.rank in ranks], first
        for case in others[:1]:  # it may show another bug alone
            yield (), [(each,) for each in edits if each.rank <= 1], case
        ranked = [fix for fix in race.ranked() if fix]
        yield (), [a + b for a, b in itertools.combinations(ranked[:_PAIRED], 2)], first
        # Mending one bug may lay another bare, so a plain edit is worth going on from in any case.
        plain = [fix for fix in ranked if fix[0].rank <= 1]
        for base in dict.fromkeys((*_one_a_line(ranked)[:2], *_one_a_line(plain)[:3])):
            if race.left > self.budget.trials // 4:
                more = race.reached([each for each in edits if each.rank <= 2], base)
                fixes = [(*base, each) for each in more[: self.budget.trials // 10]]
                yield base, fixes, race.failed(base)[0]
        # Two slips of layout may have to be mended together before the output comes closer.
        if all(b"".join(a.split()) == b"".join(b.split()) for a, b in self.outputs):
            layout = [each for each in reached if each.change is Change.FORMAT][:_PAIRED]
            shortest = min((first, *others), key=lambda case: len(case.stdin))
            yield (), list(itertools.combinations(layout, 2)), shortest

    def _is_allowed(self, fix: Fix) -> bool:
        slots = [variant.slot for each in fix for variant in each.variants]
        places = {(each.slot.file.name, each.line) for each in (*self.made, *fix)}
        is_one_file = len({file for file, _ in places}) == 1
        return is_one_file and len(places) <= MOST_LINES and len(set(slots)) == len(slots)

    def _trimmed(self, fix: Fix) -> Fault | None:
        """Without the line of an earlier round that a later edit has made needless."""
        suspect, ((file, text),) = self.suspect, _applied(fix).items()
        original = suspect.text_of(file)
        for line in sorted({each.line for each in self.made} - {each.line for each in fix}):
            lines = text.split("\n")
            lines[line - 1] = original.split("\n")[line - 1]
            fewer = "\n".join(lines)
            if (
                self.trials.build(parse(suspect, self.texts | {file: fewer}))
                and not self.race.start()
            ):
                changes = [(e.line, e.change) for e in (*self.made, *fix) if e.line != line]
                return self._judged(file, fewer, changes)
        return None

    def _confirm(self, fix: Fix) -> Fault | None:
        suspect, ((file, text),) = self.suspect, _applied(fix).items()
        texts, cases = self.texts | {file: text}, self.race.cases[:_SANITIZED_CASES]
        if self.unsound >= _MOST_UNSOUND or not is_sound(suspect, texts, cases):
            self.unsound += 1
            return None
        changes = [(each.line, each.change) for each in (*self.made, *fix)]
        # Where a runtime is slow to start, hundreds of runs of their own would take a minute.
        passed = self.race.passed(fix) if suspect.search.cost > 1 else ()
        fault = self._judged(file, text, changes, passed)
        if fault is None and suspect.refuting:
            self.race.add(suspect.refuting[-1])
        return fault

    def _judged(
        self,
        file: str,
        text: str,
        changes: list[tuple[int, Change]],
        passed: Collection[BuiltCase] = (),
    ) -> Fault | None:
        original = self.suspect.text_of(file)
        pairs = enumerate(zip(original.split("\n"), text.split("\n"), strict=False), 1)
        touched = (line for line, (old, new) in pairs if old != new)
        return self.suspect.confirm(_written_out(original, text), changes, file, passed, touched)


def _one_a_line(fixes: list[Fix]) -> list[Fix]:
    """The edits of one line that come closer are often one idea, and it may be the wrong one."""
    firsts = {fix[0].line: fix for fix in reversed(fixes)}
    return [fix for fix in fixes if firsts[fix[0].line] is fix]


def _applied(fix: Fix) -> dict[str, str]:
    """The new text of the file. No line moves."""
    file = fix[0].slot.file
    data, variants = file.data, (variant for each in fix for variant in each.variants)
    for slot, text in sorted(variants, key=lambda each: (-each.slot.start, -each.slot.end)):
        text += "\n" * (slot.text.count("\n") - text.count("\n"))
        data = data[: slot.start] + text.encode() + data[slot.end :]
    return {file.name: data.decode()}


def _written_out(before: str, after: str) -> str:
    """With each added statement on a line of its own, and no blank where one was removed."""
    lines = []
    for old, new in zip(before.split("\n"), after.split("\n"), strict=False):
        if old == new:
            lines.append(old)
            continue
        first, *added = new.split(NEW_LINE)
        indent = old[: len(old) - len(old.lstrip())]
        deeper = ("\t" if "\t" in indent else "    ") * first.rstrip().endswith(("{", ":"))
        parts = (first.rstrip(), *(indent + deeper + each for each in added))
        lines += (part for part in parts if part.strip())
    return "\n".join(lines + after.split("\n")[before.count("\n") + 1 :])
