"""A copy of a submission that exits as soon as one of its functions is entered from within itself.

The exit status tells which function. It needs no file, library or output, so it works for any task.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from grader.syntax.usage import Routine

STATUSES = range(150, 250)  # clear of those that shells give for signals


class _Probe(NamedTuple):
    """`@` stands for a function's exit status, and `#N` for its number."""

    block: tuple[str, str]  # the start and the end of a body
    expression: tuple[str, str] = ("", "")  # around a body that is an expression
    header: str = ""  # once in a file
    footer: str = ""  # at the end of the file, for each function
    unsound: str = r"(?!)"  # text that could leave a function marked as entered


_C_ENTER = "static __thread char grader_in; if (grader_in) __builtin__Exit(@); grader_in = 1; "
_JS = (
    "if (globalThis.graderIn#N) globalThis.process.reallyExit(@); globalThis.graderIn#N = 1; try {",
    "\n} finally { globalThis.graderIn#N = 0; }",
)
_PROBES = {
    "python": _Probe(
        ("grader_enter(@)", ""),
        ("(grader_enter(@) or (", "))"),
        header="""
def grader_enter(status, frame_at=__import__("sys")._getframe):
    frame = frame_at(1)
    code = frame.f_code
    while frame := frame.f_back:
        if frame.f_code is code:
            __import__("os")._exit(status)
""",
    ),
    "c": _Probe(
        (_C_ENTER + "char *grader_mark __attribute__((cleanup(grader_leave))) = &grader_in;", ""),
        header="#ifndef GRADER_LEAVE\n#define GRADER_LEAVE\n"
        "static void grader_leave(char **entered) { **entered = 0; }\n#endif\n",
        unsound="longjmp|swapcontext",
    ),
    "cpp": _Probe(
        (_C_ENTER + "struct GraderMark { ~GraderMark() { grader_in = 0; } } grader_mark;", ""),
        unsound=r"longjmp|swapcontext|\bco_(yield|await)\b",
    ),
    "java": _Probe(
        (
            "if (GraderIn#N.by[0] == java.lang.Thread.currentThread()) "
            "java.lang.Runtime.getRuntime().halt(@); "
            "GraderIn#N.by[0] = java.lang.Thread.currentThread(); try {",
            "} finally { GraderIn#N.by[0] = null; }",
        ),
        footer="\ninterface GraderIn#N { java.lang.Object[] by = {null}; }",
    ),
    "javascript": _Probe(_JS, (f"{{ {_JS[0]} return (", f"){_JS[1]} }}"), header="\n"),
    "go": _Probe(
        (
            "if graderIn#N { graderOs.Exit(@) }; graderIn#N = true; "
            "defer func() { graderIn#N = false }();",
            "",
        ),
        header='\nimport graderOs "os"\n',
        footer="\nvar graderIn#N bool\n",
        unsound=r"(?m)(^|[{;])\s*go\s+\w",
    ),
    "rust": _Probe(
        (
            "thread_local!(static GRADER_IN: ::std::cell::Cell<bool> = false.into()); "
            "struct GraderMark; impl ::std::ops::Drop for GraderMark "
            "{ fn drop(&mut self) { GRADER_IN.with(|entered| entered.set(false)) } } "
            "if GRADER_IN.with(|entered| entered.replace(true)) { ::std::process::exit(@) } "
            "let _grader_mark = GraderMark;",
            "",
        ),
    ),
}


def can_probe(text: str, dialect: str) -> bool:
    return not re.search(_PROBES[dialect].unsound, text)


def probed(text: str, dialect: str, header_at: int, functions: Mapping[int, Routine]) -> str:
    """With a probe in each of these functions of the file, which are given by their numbers."""
    probe, data = _PROBES[dialect], text.encode()
    # At one place: the header, openings from the outermost, closings from the innermost, footers.
    additions = [(header_at, 0, 0, probe.header)]
    for number, function in functions.items():
        assert function.body
        start, end = function.body
        opening, closing = probe.expression if function.is_expression else probe.block
        if dialect == "python" and not function.is_expression:
            indent = data[data.rfind(b"\n", 0, start) + 1 : start].decode()
            opening += "; " if indent.strip() else f"\n{indent}"
        status = str(STATUSES[min(number, len(STATUSES) - 1)])
        opening, closing, footer = (
            part.replace("@", status).replace("#N", str(number))
            for part in (opening, closing, probe.footer)
        )
        additions += (start, 1, -end, opening), (end, 2, -start, closing), (len(data), 3, 0, footer)
    pieces: list[str] = []
    done = 0
    for at, *_, addition in sorted(additions):
        pieces += data[done:at].decode(), addition
        done = at
    return "".join(pieces) + data[done:].decode()
