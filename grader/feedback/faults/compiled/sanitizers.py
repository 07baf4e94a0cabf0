"""Running a C or C++ program again under the sanitizers, and reading the compiler's warnings."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.feedback.faults.compiled.frames import Place, crash_at, own_places
from grader.feedback.faults.compiled.rebuild import AS_PRECOMPILED, Rebuild, Recipe
from grader.feedback.faults.suspect import Suspect
from grader.judge import BuiltCase, Outcome
from grader.languages import CompileError
from grader.languages.messages import shorten_lines
from grader.locale import msg
from grader.result import Verdict
from grader.result.fault import Fault

# AddressSanitizer maps an eighth of the address space, and touches little of it. The supervisor
# still stops a run at its memory limit, and the allocator refuses one huge block.
_SHADOW_MIB = 24 << 20
_CHECKS = (
    *("-O0", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    # These report code that works as its author means it to.
    "-fno-sanitize=alignment,shift-base,nonnull-attribute,vla-bound,vptr,pointer-overflow",
)
_SANITIZED = Recipe(
    flags=(*_CHECKS, "-g1", "-D_GLIBCXX_ASSERTIONS"),
    is_prepared=False,
    optional=("-ftrivial-auto-var-init=pattern",),
    without=("-static", "-Wl,--whole", "-Wl,--no-whole", "-lpthread", "-fuse-ld"),
    env={
        "ASAN_OPTIONS": "detect_leaks=0:print_legend=0"
        ":handle_segv=2:handle_sigfpe=2:handle_abort=2:max_allocation_size_mb=1024"
        ":quarantine_size_mb=16:detect_stack_use_after_return=1:alloc_dealloc_mismatch=0"
    },
    reserved_mib=_SHADOW_MIB,
)
# It finds no lines, but can use the precompiled C++ library, which saves seconds.
_QUICK = replace(_SANITIZED, flags=(*_CHECKS, *AS_PRECOMPILED), is_prepared=True)
_ZEROED = Recipe(
    flags=("-Wuninitialized", "-Wmaybe-uninitialized", "-ftrivial-auto-var-init=zero"),
    without=("-w",),
)
_SLOWDOWN = 4
_EXTRA_MEMORY_MIB = 256

_REPORT = re.compile(r"^.*(?:: runtime error: |ERROR: AddressSanitizer).*", re.MULTILINE)
_UNSET = re.compile(r"^(\S+) warning: .(\w+). (is|may be) used uninitialized", re.MULTILINE)
_INDEX = re.compile(r":(\d{1,5}): runtime error: index (-?\d{1,20}) out of bounds")
_ARRAY = re.compile(r"\w+(?:(?:\.|->)\w+|\[[^\[\]]*\])*$")
_VARIABLE = re.compile(r"'(\w+)'.*<== Memory access|of global variable '(\w+)'")
_TEXT_FUNCTION = re.compile(r"#0 .* in \w*(printf|puts|str[a-z]+)")
# The first that matches is taken.
_KINDS = {
    "recursion": r"stack-overflow",
    "division": r"division by zero|: FPE",
    "overflow": r"signed integer overflow|negation of|shift exponent \d",
    "no result": r"end of a value-returning function",
    "empty": r"Assertion '!(this->)?empty\(\)",
    "index": r"Assertion '__(n|pos) <|out_of_range|buffer-(over|under)flow|insufficient space",
    "freed": r"use-after-|double-free|not malloc",
    "size": r"length_error|bad_array_new_length|negative-size",
    "pointer": r"null pointer|: SEGV",
    "exception": r"terminate called|Assertion ",
}


def find_undefined(suspect: Suspect) -> Fault | None:
    """What the failing run did that the language leaves undefined."""
    failed = suspect.shown or suspect.failures[0]
    if not suspect.shown and failed.verdict not in (Verdict.WA, Verdict.RE):
        return None
    try:
        may_be_sound = suspect.code.language.dialect == "cpp" and failed.verdict is Verdict.WA
        if may_be_sound and not _differ(_run(suspect, _QUICK, failed)[0], failed):
            return None
        filled, _ = _run(suspect, _SANITIZED, failed)
    except CompileError:  # no sanitizers on this machine
        return None
    said = shorten_lines(filled.execution.run.stderr.decode(errors="replace"))
    report = _REPORT.search(said)
    if report or _differ(filled, failed):
        with contextlib.suppress(CompileError):  # before GCC 12
            zeroed, warnings = _run(suspect, _ZEROED, failed)
            # With a report, the two runs differ anyway: then the zeros must be the cure.
            matters = zeroed.verdict is Verdict.AC or (not report and _differ(zeroed, filled))
            if matters and (fault := _unset(suspect, warnings)):
                return fault
    return _reported(suspect, said, report.start()) if report else None


def is_sound(suspect: Suspect, texts: Mapping[str, str], cases: Sequence[BuiltCase]) -> bool:
    """False for a fix that passes by luck, as one does that reads just outside an array."""
    dialect, limits = suspect.code.language.dialect, suspect.search.short_limits
    if dialect not in ("c", "cpp"):
        return True
    limits = replace(limits, memory_mib=limits.memory_mib + _EXTRA_MEMORY_MIB)
    recipe = _QUICK if dialect == "cpp" else replace(_QUICK, flags=_CHECKS)
    with Rebuild(suspect, recipe) as rebuild, contextlib.suppress(CompileError):
        program = rebuild.build(texts)
        runs = (program.run(case.stdin, limits).run for case in cases)
        return not any(
            _REPORT.search(shorten_lines(run.stderr.decode(errors="replace"))) for run in runs
        )
    return True


def _run(suspect: Suspect, recipe: Recipe, failed: Outcome) -> tuple[Outcome, str]:
    session = suspect.session
    limits = suspect.search.short_limits if suspect.shown else session.limits
    factor = _SLOWDOWN if failed.verdict in (Verdict.WA, Verdict.RE) else 1
    limits = replace(
        limits,
        cpu_seconds=limits.cpu_seconds * factor,
        memory_mib=limits.memory_mib + _EXTRA_MEMORY_MIB * (factor > 1),
    )
    with Rebuild(suspect, recipe) as rebuild:
        rebuild.options = tuple(word for word in rebuild.options if word != "-s")  # keep the lines
        return replace(session, program=rebuild.build()).run_unscored(
            failed.case, limits
        ), rebuild.said


def _behavior(outcome: Outcome) -> bytes | None:
    """None for every run that did not end well, since how far it came is chance."""
    return outcome.execution.output if outcome.verdict in (Verdict.AC, Verdict.WA) else None


def _differ(one: Outcome, other: Outcome) -> bool:
    return _behavior(one) != _behavior(other)


def _unset(suspect: Suspect, warnings: str) -> Fault | None:
    found = [
        (place, name, how == "is")
        for where, name, how in _UNSET.findall(warnings)
        for place in own_places(suspect, where)
    ]
    found = [each for each in found if each[2]] or found
    if len({name for _, name, _ in found}) != 1 and not (found and found[0][2]):
        return None  # nothing says which of them matters
    place, name, _ = min(found)
    # The compiler names the line where the value ends up. That of `sum += x` says more.
    lines = suspect.text_of(place.file).split("\n")[: place.line]
    for number, line in reversed(list(enumerate(lines, 1))):
        if re.search(rf"\b{name}\s*([-+*]=|\+\+|--|=\s*{name}\b)", line):
            place = place._replace(line=number)
        elif re.search(rf"\b(int|long|float|double)\b[^()]*\b{name}\s*[,;]", line):
            break
    hint = msg(
        "On line {line}, `{name}` is used before it is set: which value should it start with?",
        line=place.line,
        name=name,
    )
    return crash_at(place, "unset", hint)


def _reported(suspect: Suspect, said: str, start: int) -> Fault | None:
    """A program can print a report of its own making, so only names in its source are repeated."""
    report = said[start:]
    places = own_places(suspect, report.partition("\n\n")[0])
    if not places:
        return None
    place, text = places[0], suspect.text_of(places[0].file)
    if index := _INDEX.search(report.partition("\n")[0]):
        line = "".join(text.split("\n")[place.line - 1 : place.line]).encode()
        array = _ARRAY.search(line[: int(index[1]) - 1].decode(errors="replace").rstrip()[-80:])
        if array and suspect.shown:
            return crash_at(place, "index", _outside(place, array[0], int(index[2])))
        return crash_at(place, "index")
    kind = next((kind for kind, sign in _KINDS.items() if re.search(sign, said)), None)
    if kind in (None, "recursion"):  # `endless` tells a runaway recursion from a large array
        return None
    variable = _VARIABLE.search(report)
    name = variable and (variable[1] or variable[2])
    if kind == "index" and name and name in re.findall(r"\w+", text):
        return crash_at(place, kind, _overrun(place, name, report))
    return crash_at(place, kind)


def _outside(place: Place, array: str, index: int) -> str:
    if index < 0:
        return msg(
            "Line {line} uses `{array}[{index}]`, before the start of the array: "
            "which positions are there?",
            line=place.line,
            array=array,
            index=index,
        )
    return msg(
        "Line {line} uses `{array}[{index}]`, past the end of the array: "
        "which positions are there?",
        line=place.line,
        array=array,
        index=index,
    )


def _overrun(place: Place, name: str, report: str) -> str:
    if "\nWRITE of" in report:
        return msg(
            "Line {line} writes outside `{name}`: how much does it hold, and how much must fit?",
            line=place.line,
            name=name,
        )
    if _TEXT_FUNCTION.search(report):
        return msg(
            "Line {line} reads past the end of `{name}`: what marks the end of that string?",
            line=place.line,
            name=name,
        )
    return msg(
        "Line {line} reads outside `{name}`: which positions are there?", line=place.line, name=name
    )
