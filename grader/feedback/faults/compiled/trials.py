"""Many edits in one build, and many trials of them in one run.

Each slot asks `grader_at`, which counts a step, whether one of its variants is switched on. A
runner in `jailed/` reads the file `plan`, with a line for each trial: the number of its input, its
limit of steps, how many slots to watch, and the count and the pairs of slot and variant to switch
on. It answers with a line, then the output: the ending, the output's size, and the last step at
which each watched slot was reached. Outputs are checked outside the jail.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from grader.feedback.faults.compiled.rebuild import AS_PRECOMPILED, Rebuild, Recipe
from grader.feedback.faults.compiled.slots import BOOL, NUMBER, File, Role, Slot
from grader.feedback.faults.suspect import Suspect
from grader.judge import BuiltCase
from grader.judge.cores import hold_cores
from grader.languages import CompileError, Execution
from grader.languages.builder import Launch
from grader.languages.dialect import bundled_file
from grader.result import Style
from grader.sandbox import BOX, Command, Run, Stop
from grader.syntax.tree import read_tree

MOST_OUTPUT_BYTES = 8192  # as in the runners
_MOST_SOURCE_BYTES = 40_000
_BUILDS = 3  # each leaves out the variants that the one before refused
_RESTARTS = 2  # after a trial took the runner down with it
# Backstops, which only a program that is slow between its steps reaches.
_CPU_SECONDS = 10  # of one run
_CPU_SECONDS_IN_ALL = 20
_MARK = re.compile(r"/\*#([sv])(\d+)\*/")
_RUNNERS = Path(__file__).parent / "jailed"
_CHECK_EACH = b"""
for (const [mark, text] of JSON.parse(require("fs").readFileSync("texts"))) {
  try { new Function(`async function f() { for (;;) { ${text} } }`); } catch { console.log(mark); }
}
"""
_NOTHING = Run(None, 0, 0, 0, 0, b"", b"")


class Ending(IntEnum):
    ENDED = 0
    CRASHED = 1
    ENDLESS = 2
    DEEP = 3


class Variant(NamedTuple):
    slot: Slot
    text: str  # in its place


class Trial(NamedTuple):
    variants: Sequence[Variant]
    case: BuiltCase
    steps: int  # at most


@dataclass(frozen=True)
class Result:
    ending: Ending
    stdout: bytes = b""
    reached: Sequence[int] = ()  # for each slot, the last step that was there, or 0


def parse(suspect: Suspect, texts: dict[str, str]) -> list[File]:
    code, is_script = suspect.code, suspect.session.program.style is Style.PROGRAM
    grammar, files = code.dialect.grammar, []
    if grammar is None or sum(map(len, texts.values())) > _MOST_SOURCE_BYTES:
        return []
    for name, text in texts.items():
        if root := read_tree(text.encode(), grammar):
            files.append(File(name, text, root, code.language.dialect, is_script))
    return files


class Trials:
    def __init__(self, suspect: Suspect) -> None:
        self._suspect = suspect
        self._dialect = suspect.code.language.dialect
        self._task = suspect.session.program.reading.driver.task
        self.rebuild = Rebuild(suspect, _recipe(self._dialect))
        self._inputs: dict[bytes, bytes] = {}
        self._seconds_left: float = _CPU_SECONDS_IN_ALL
        self.slots: dict[Slot, int] = {}
        self.variants: dict[Variant, int] = {}

    def build(self, files: Sequence[File], variants: Iterable[Variant] = ()) -> bool:
        """Afterwards, `variants` has those that the compiler took."""
        self.slots = {slot: n for n, slot in enumerate(s for f in files for s in f.slots)}
        self.variants = {each: n for n, each in enumerate(dict.fromkeys(variants))}
        if self._seconds_left <= 0:
            return False
        refused = self._unparsable() if self._dialect == "javascript" and self.variants else set()
        for _ in range(_BUILDS):
            kept: dict[Slot, list[tuple[int, str]]] = {
                slot: [] for slot, n in self.slots.items() if ("s", str(n)) not in refused
            }
            self.variants = {
                each: n
                for each, n in self.variants.items()
                if each.slot in kept and ("v", str(n)) not in refused
            }
            for (slot, text), number in self.variants.items():
                kept[slot].append((number, text))
            try:
                self.rebuild.build({file.name: self._switchable(file, kept) for file in files})
                return True
            except CompileError:
                if not (marks := set(_MARK.findall(self.rebuild.said))):
                    break
                refused |= marks
        return False

    def run(self, trials: Sequence[Trial], *, watch: bool = False) -> list[Result]:
        inputs = {case: n for n, case in enumerate(dict.fromkeys(t.case.stdin for t in trials))}
        files = {f"input{n}": self._encoded(stdin) for stdin, n in inputs.items()}
        plan = [
            f"{inputs[case.stdin]} {steps} {len(self.slots) * watch} {len(variants)}"
            + "".join(f" {self.slots[each.slot]} {self.variants[each]}" for each in variants)
            for variants, case, steps in trials
        ]
        limits = self._suspect.session.limits
        limits = replace(
            limits, cpu_seconds=_CPU_SECONDS, memory_mib=max(limits.memory_mib, 512), output_mib=32
        )
        command = self._runner(
            self.rebuild.command(self.rebuild.language.run, self.rebuild.launch, limits)
        )
        results: list[Result] = []
        for _ in range(_RESTARTS + 1):
            if len(results) < len(plan) and self._seconds_left > 0:
                files["plan"] = "\n".join(plan[len(results) :]).encode()
                with hold_cores():
                    run = self.rebuild.jail.run(command, limits, files=files)
                has_hung = run.stop in (Stop.CPU, Stop.IDLE, Stop.STARVED)
                self._seconds_left -= _CPU_SECONDS_IN_ALL if has_hung else run.cpu_ms / 1000
                results += (*_results(run.stdout), Result(Ending.CRASHED))
        return (results + [Result(Ending.CRASHED)] * len(plan))[: len(plan)]

    def execution(self, case: BuiltCase, stdout: bytes) -> Execution:
        """As if a run of its own had printed this."""
        return self._task.run(
            case.stdin, lambda _: Execution(replace(_NOTHING, stdout=stdout), stdout)
        )

    def _unparsable(self) -> set[tuple[str, str]]:
        """Node names only the first error of a file, so it is asked about each variant."""
        texts = [
            (f"/*#v{n}*/", text if slot.role in (Role.STATEMENT, Role.GAP) else f"({text})")
            for (slot, text), n in self.variants.items()
            if slot.role is not Role.UNSET
        ]
        rebuild, files = (
            self.rebuild,
            {"check.cjs": _CHECK_EACH, "texts": json.dumps(texts).encode()},
        )
        command = rebuild.command(
            rebuild.language.run, Launch("check.cjs"), rebuild.limits, folder=""
        )
        return set(
            _MARK.findall(rebuild.jail.run(command, rebuild.limits, files=files).stdout.decode())
        )

    def _encoded(self, stdin: bytes) -> bytes:
        def note(data: bytes) -> Execution:
            self._inputs[stdin] = data
            return Execution(_NOTHING, b"")

        if stdin not in self._inputs:
            self._task.run(stdin, note)
        return self._inputs[stdin]

    def _runner(self, command: Command) -> Command:
        argv = list(command.argv)
        at = len(argv) - len(self.rebuild.launch.args) - 1  # the main class, or the script
        if self._dialect == "java":
            argv[at:at] = "-XX:TieredStopAtLevel=1", "grader.Trials"
        elif self._dialect == "javascript":
            self.rebuild.jail.add_files(
                {"grader_trials.cjs": (_RUNNERS / "trials.cjs").read_bytes()}
            )
            argv[at:at] = "--stack-size=2000", f"{BOX}/grader_trials.cjs"
        return replace(command, argv=tuple(argv))

    def _switchable(self, file: File, kept: dict[Slot, list[tuple[int, str]]]) -> str:
        parts, at = list[str](), 0
        for slot in file.slots:
            if slot in kept and slot.start >= at:
                parts += file.data[at : slot.start].decode(), self._switch(slot, kept[slot])
                at = slot.end
        text = "".join(parts) + file.data[at:].decode()
        return _in_one_process(text) if self._dialect == "java" else text

    def _switch(self, slot: Slot, variants: list[tuple[int, str]]) -> str:
        """Each variant has a marked line to itself, which a compiler quotes if it refuses it."""
        owner = "grader.Trials." if self._dialect == "java" else "grader_"
        number, old, role = self.slots[slot], slot.text, slot.role
        at = f"\n/*#s{number}*/ {owner}at({number})"
        choices = [
            (
                f"/*#v{n}*/ ",
                f"{owner}on[{n}]",
                " ".join(re.sub(r"(?m)//[^\"'\n]*$", "", text).split("\n")),
            )
            for n, text in variants
        ]
        if role is Role.UNSET:
            return self._first_value(slot, choices)
        if role is Role.STEP and self._dialect == "java":  # only a statement may stand there
            at, role = f"{owner}step({at}", Role.VALUE
        if role in (Role.STATEMENT, Role.GAP):
            chain = "".join(f"\n{mark}if ({on}) {{ {text} }} else" for mark, on, text in choices)
            return (
                f"\n/*#s{number}*/ {{ if (!{at.strip()}) {{ {old} }} else{chain}\n{{ {old} }} }}\n"
            )
        # A condition may be a stream or a pointer, and its variant a truth value.
        cast = "!!" if role is Role.CONDITION and self._dialect != "java" else ""
        cast = "(void)" if role is Role.STEP and self._dialect in ("c", "cpp") else cast
        chain = "".join(f"\n{mark}{on} ? {cast}({text}) :" for mark, on, text in choices)
        closing = ")" * (slot.role is not role)
        return f"{at} ? ({chain}\n{cast}({old})) : {cast}({old}){closing}\n"

    def _first_value(self, slot: Slot, choices: list[tuple[str, str, str]]) -> str:
        """Java would refuse every edit that leaves a variable unset on some path."""
        (variable,) = slot.scope.values()
        if self._dialect == "java":
            is_plain = (
                variable.kind == NUMBER and slot.file.text(slot.path[-1].child("type")).islower()
            )
            return " = 0" if is_plain else " = false" if variable.kind == BOOL else " = null"
        unset = "undefined" if self._dialect == "javascript" else "-0x1010102"
        chain = "".join(f"\n{mark}{on} ? ({text.lstrip(' =')}) :" for mark, on, text in choices)
        number = self.slots[slot]
        return f"\n/*#s{number}*/ = (grader_at({number}),{chain}\n{unset})" if choices else ""


def _recipe(dialect: str) -> Recipe:
    if dialect == "java":
        driver = _in_one_process(bundled_file("java/GraderDriver.java").decode()).encode()
        files = {
            "Trials.java": (_RUNNERS / "Trials.java").read_bytes(),
            "GraderDriver.java": driver,
        }
        flags = ("-Xmaxerrs", "10000", "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline")
        return Recipe(flags, files=files, sources=tuple(files))
    if dialect == "javascript":
        return Recipe()
    files = {
        "grader_trials.c": (_RUNNERS / "trials.c").read_bytes(),
        "grader_trials.h": b'extern char grader_on[]; int grader_at(int) __asm__("grader_at");\n',
    }
    macros = AS_PRECOMPILED if dialect == "cpp" else ()
    usual = ("-O0", "-fmax-errors=0", "-include", "grader_trials.h")
    return Recipe(
        (*usual, *macros),
        optional=("-ftrivial-auto-var-init=pattern",),
        files=files,
        sources=("grader_trials.c",),
    )


def _in_one_process(java: str) -> str:
    java = re.sub(r"new FileOutputStream\(FileDescriptor\.out\)", "grader.Trials.out", java)
    java = re.sub(r"new FileOutputStream\(FileDescriptor\.err\)", "System.err", java)
    return java.replace("System.exit(", "grader.Trials.exit(")


def _results(data: bytes) -> Iterator[Result]:
    at, head = 0, re.compile(rb"([0-3]) (\d{1,6})((?: \d{1,10})*)\n")
    while found := head.match(data, at):
        at = found.end() + int(found[2])
        reached = [int(step) for step in found[3].split()]
        yield Result(Ending(int(found[1])), data[found.end() : at], reached)
