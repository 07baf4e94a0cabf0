"""Traces C, C++, Java and JavaScript, in a second build that has probes.

A runtime in `jailed/` writes a line for each probe that it records: the number of its site or of an
`_Event`, the counts of all calls and of helpers so far, and then a tab before each value.
"""

import contextlib
import json
import posixpath
import re
import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from pathlib import Path
from typing import Any

from grader.errors import JudgeError
from grader.judge import Session
from grader.judge.cores import hold_cores
from grader.judge.rules.copies import build_copy
from grader.languages import CompileError, Execution, Program
from grader.languages.builder import Launch
from grader.locale import msg
from grader.sandbox import Limits
from grader.source import Source
from grader.syntax.tree import read_tree
from grader.tracing import record
from grader.tracing.probed.dialects import DIALECTS
from grader.tracing.probed.probes import Site
from grader.tracing.tracer import Caps, Trial

_MAX_SOURCE_BYTES = 100_000


class _Event(IntEnum):
    LEFT = -1
    RAISED = -2
    CUT = -3
    STOPPED = -4
    ENDED = -5


class ProbedTracer:
    def __init__(self, session: Session) -> None:
        self._session, self._code = session, session.program.reading.code
        own = (each for each in self._code.sources if not each.is_provided)
        self.sources = [(each.file.name, each.text) for each in own]

    def run(self, stdin: bytes, limits: Limits, caps: Caps, trial: Trial | None) -> Execution:
        for is_plain in (False, True):
            sites: list[Site] = []
            with contextlib.suppress(CompileError), self._build(caps, sites, is_plain) as program:
                with hold_cores():
                    execution = program.run(stdin, limits, collect=[record.FILE])
                text = "\n".join(map(json.dumps, _events(execution, sites)))
                run = replace(execution.run, files={record.FILE: text.encode()})
                return replace(execution, run=run)
        raise JudgeError(msg("no trace, as the program does not build with the probes in it"))

    def _build(self, caps: Caps, sites: list[Site], is_plain: bool) -> Program:
        probes, grammar = DIALECTS[self._code.language.dialect], self._code.dialect.grammar
        is_small, texts = sum(len(text) for _, text in self.sources) <= _MAX_SOURCE_BYTES, {}
        for file, (name, text) in enumerate(self.sources):
            if not (is_small and grammar and (root := read_tree(text.encode(), grammar))):
                raise JudgeError(msg("no trace, as the source is too large or cannot be parsed"))
            texts[name] = probes(text, root, file, sites, is_plain).probed()
        path, runtime = probes.runtime, _runtime(probes.runtime, caps)
        if path.endswith(".cjs"):
            return build_copy(self._session, texts).program.started_by(
                Launch(path), {path: runtime}
            )
        folders = {posixpath.dirname(name) if path.endswith(".h") else "" for name in texts}
        added = [Source(posixpath.join(folder, path), runtime) for folder in sorted(folders)]
        return build_copy(self._session, texts, added).program


def _runtime(path: str, caps: Caps) -> bytes:
    numbers = {f"MAX_{name.upper()}": most for name, most in vars(caps).items()}
    numbers |= {"MAX_DEPTH": 20_000, "MAX_BYTES": 6_000_000, **_Event.__members__}
    text = (Path(__file__).with_name("jailed") / Path(path).name).read_text(encoding="utf-8")
    return re.sub(r"\b[A-Z_]+\b", lambda word: str(numbers.get(word[0], word[0])), text).encode()


def _events(execution: Execution, sites: Sequence[Site]) -> Iterator[list[Any]]:
    """The record, up to the first flaw in what the runtime wrote."""
    run, stack, shown, grown = execution.run, list[str](), dict[str, Any](), Counter[str]()
    keys = sorted({site.grows for site in sites})
    ending: list[Any] = ["return", None]
    total = helpers = number = 0
    has_lines = True
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        for line in run.files.get(record.FILE, b"").decode(errors="replace").split("\n")[:-1]:
            head, *texts = line.split("\t")
            number, new_total, new_helpers = map(int, head.split())
            site = sites[number] if number >= 0 else Site("", 0, [])
            spared = new_helpers - helpers
            if unseen := new_total - total - (site.kind == "call"):
                yield ["unseen", unseen - spared, spared]
            total, helpers, values = new_total, new_helpers, [*map(_value, texts)]
            if site.line:
                now = {n: v for n, v, text in zip(site.names, values, texts, strict=True) if text}
                changed = {n: v for n, v in now.items() if n not in shown or shown[n] != v}
                yield ["set", changed, [name for name in shown if name not in now]]
                shown = now
            if site.kind == "call":
                stack.append(site.function)
                args = dict(zip(site.names[: site.parameters], values, strict=False))
                yield ["call", site.function, site.file, site.line, args]
            elif site.kind == "line":
                yield from [["line", site.line]] * has_lines + [["print", ""]] * site.prints
                if site.grows:
                    grown[site.grows] += len(set(stack)) < len(stack)
                    yield ["grew", keys.index(site.grows)]
            elif site.kind == "result" or number == _Event.RAISED:
                ending = ["return" if site.kind else "raise", values[0]]
            elif number == _Event.LEFT:
                yield ending
                ending, _ = ["return", None], stack.pop()
            elif number == _Event.CUT:
                has_lines = False
                yield ["cut"]
    yield from _last_words(execution, is_in_a_call=bool(stack))
    if name := min(+grown, key=grown.__getitem__, default=""):  # the others count its steps
        yield ["answers", keys.index(name), name]
    yield ["total", total, number == _Event.ENDED]


def _last_words(execution: Execution, *, is_in_a_call: bool) -> Iterator[list[Any]]:
    if not is_in_a_call:  # a probe tells only that something is printed
        yield ["print", execution.output[:2000].decode(errors="replace")]
    elif execution.run.exit_code < 0 and not execution.run.stop:
        yield ["raise", signal.strsignal(-execution.run.exit_code) or ""]


def _value(text: str) -> Any:
    def shaped(value: dict[str, Any]) -> Any:
        """A runtime writes a node by its value, and a map as a set of pairs."""
        if "node" in value:
            return {"text": f"Node({json.dumps(value['node'])[:30]})"}
        pairs = [item.get("tuple", ()) for item in value.get("set", ()) if isinstance(item, dict)]
        is_map = pairs and len(pairs) == len(value["set"]) and {*map(len, pairs)} == {2}
        return {"map": pairs} if is_map else value

    try:
        return json.loads(text, object_hook=shaped, parse_constant=lambda word: {"text": word})
    except ValueError:  # such as C's `inf`
        return {"text": text[:20]}
