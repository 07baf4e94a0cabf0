"""Follows the student's own frames, and writes the record that `tracing.record` describes."""

from __future__ import annotations

import atexit
import marshal
import os
import sys
from opcode import opname

from .snapshots import MAX_PARTS, MAX_VARIABLES, as_json, is_mutable, snapshot, variables
from .suspicions import Open, Watcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

MAX_BYTES = 2_500_000
MAX_DEPTH = 20_000
OUTERMOST_PARTS = 20 * MAX_PARTS  # the input and the result are worth showing whole
IS_FUNCTION, HAS_STAR, HAS_STARS, IS_GENERATOR = 1, 4, 8, 32  # flags of a code object


class Recorder:
    def __init__(self, files: dict[str, int], loops: Any, caps: Any, trial: Any) -> None:
        self.files = files
        self.calls_left, self.lines_left, self.events_left = caps
        self.resumes_left = 4 * self.calls_left
        self.reserve = self.calls_left // 4
        self.total = self.recorded = self.written = 0
        self.unseen = self.unseen_helpers = self.unseen_depth = 0  # calls that are only counted
        self.is_leaf: dict[CodeType, bool] = {}  # in all its calls so far
        # Not buffered, so that a run which is killed leaves what it had.
        self.out = os.open("grader_trace.jsonl", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644)
        self.stack: list[Open] = []
        self.suspended: dict[FrameType, Open] = {}
        self.shown: dict[str, str] = {}
        self.stdout: object = None
        self.printed: list[str] = []
        self.watcher = Watcher(self.stack, self.emit, loops, trial)

    def emit(self, *event: object) -> None:
        self.write(as_json(event))

    def write(self, line: str) -> None:
        self.written += os.write(self.out, f"{line}\n".encode())

    def on_call(self, frame: FrameType, _event: str, _arg: object) -> Any:
        code = frame.f_code
        file = self.files.get(code.co_filename)
        if file is None or not self.is_followed(frame):
            return None
        is_call = code.co_flags & IS_FUNCTION and frame.f_trace is None  # else it is resumed
        self.total += bool(is_call)
        # Calls of a test such as `is_safe` would use up the cap, and leave little of the search.
        is_spared = self.recorded > self.reserve and self.is_leaf.get(code) and is_call
        is_spared = is_spared and self.stack and self.watcher.has_recursed
        if is_spared and not self.unseen_depth:
            self.unseen_helpers += 1
            self.unseen_depth = 1
            return self.on_unseen_event(frame, "call", None)
        if self.unseen_depth or not self.has_room(frame, is_call):
            self.unseen += bool(is_call)
            self.unseen_depth += 1
            self.watcher.sees_all = False
            return self.on_unseen_event(frame, "call", None)
        self.catch_prints()
        if self.stack:
            self.look(self.stack[-1])
            self.is_leaf[self.stack[-1].frame.f_code] = False
        call = self.suspended.pop(frame, None)
        if call is None:
            call = Open(frame, self.recorded if is_call else None, file)
            call.is_late = self.calls_left <= self.reserve
        self.stack.append(call)
        self.look(call, show=True)
        if is_call:
            self.recorded += 1
            self.calls_left -= 1
            self.watcher.entered(call)
            head = as_json(["call", code.co_name, file, frame.f_lineno])[:-1]
            self.write(f"{head},{self.arguments(frame)}]")
        elif call.id is not None:
            self.resumes_left -= 1
            self.emit("resume", call.id)
        return self.on_event

    def has_room(self, frame: FrameType, is_call: object) -> bool:
        """The last calls are kept for those still open, so that the top of the tree is whole."""
        if not frame.f_code.co_flags & IS_FUNCTION:
            return True
        if self.written > MAX_BYTES:
            return False
        if not is_call:
            return self.resumes_left > 0 and frame in self.suspended
        return bool(self.calls_left > 0 and not (self.stack and self.stack[-1].is_late))

    def is_followed(self, frame: FrameType) -> bool:
        """Functions and the top of a program, but no comprehension or setting up by the driver."""
        code = frame.f_code
        if not code.co_flags & IS_FUNCTION:
            return code.co_name == "<module>" and frame.f_globals["__name__"] == "__main__"
        if code.co_name == "__init__" and not self.stack:
            owner = code.co_qualname.partition(".")[0]
            return owner not in ("Solution", "TreeNode", "ListNode", "Node")
        return code.co_name[0] != "<" or code.co_name == "<lambda>"

    def arguments(self, frame: FrameType) -> str:
        code, values = frame.f_code, frame.f_locals
        count = code.co_argcount + code.co_kwonlyargcount
        count += bool(code.co_flags & HAS_STAR) + bool(code.co_flags & HAS_STARS)
        names = [n for n in code.co_varnames[:count][:MAX_VARIABLES] if n not in ("self", "cls")]
        return _object({name: snapshot(values.get(name), self.parts) for name in names})

    @property
    def parts(self) -> int:
        return OUTERMOST_PARTS if self.stack[-1].id == 0 else MAX_PARTS

    def on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        call = self.stack[-1]
        if call.frame is not frame:
            return None
        if event == "line":
            self.on_unseen_event(frame, event, arg)
            call.error = None
            if self.lines_left > 0 and self.written < MAX_BYTES:
                self.look(call)
                self.watcher.stepped(call)
                self.look(call, show=True, again=False)
                self.emit("line", frame.f_lineno)
            elif self.lines_left >= 0:
                self.emit("cut")
                self.lines_left, self.watcher.sees_all = 0, False
            self.lines_left -= 1
        elif event == "exception":
            call.error = call.last_error = arg[1]
        elif event == "return":
            self.leave(call, arg)
        return self.on_event

    def leave(self, call: Open, value: object) -> None:
        frame = call.frame
        self.look(call, show=True)
        last = opname[frame.f_code.co_code[frame.f_lasti]]
        if call.id is None:
            if call.line:
                self.emit("end")
        elif last in ("YIELD_VALUE", "RESUME") and call.error is None:
            self.suspended[frame] = call
            self.write(f'["yield",{snapshot(value)}]')
        elif last.startswith("RETURN") or isinstance(call.last_error, GeneratorExit):
            code = frame.f_code
            self.is_leaf.setdefault(code, code.co_name not in code.co_names + code.co_freevars)
            self.watcher.left(call, value)
            self.write(f'["return",{snapshot(value, self.parts)}]')
        else:
            self.emit("raise", type(call.last_error).__name__)
        self.stack.pop()

    def look(self, call: Open, *, show: bool = False, again: bool = True) -> None:
        """Take in the variables, with the collections of the callers, which it may be changing."""
        if self.unseen or self.unseen_helpers:
            self.emit("unseen", self.unseen, self.unseen_helpers)
            self.unseen = self.unseen_helpers = 0
        if self.printed:
            self.emit("print", "".join(self.printed)[:2000])
            self.watcher.printed(call, "".join(self.printed))
            self.printed.clear()
        if again:
            own = variables(call.frame)
            ids = set(map(id, own.values()))
            around = self.stack[-2].variables if len(self.stack) > 1 else {}
            shared = [p for p in around.items() if is_mutable(p[1]) and id(p[1]) not in ids]
            call.variables = dict(shared[:MAX_VARIABLES]) | own
            call.texts = {name: snapshot(value) for name, value in call.variables.items()}
            self.watcher.looked(call)
        if show and call.texts != self.shown:
            changed = {n: text for n, text in call.texts.items() if self.shown.get(n) != text}
            gone = [name for name in self.shown if name not in call.texts]
            self.write(f'["set",{_object(changed)},{as_json(gone)}]')
            self.shown = call.texts

    def catch_prints(self) -> None:
        def write(text: str) -> Any:
            if type(text) is str and len(self.printed) < 2000:
                self.printed.append(text)
            return original(text)

        if sys.stdout is not self.stdout and hasattr(sys.stdout, "__dict__"):
            self.stdout, original = sys.stdout, sys.stdout.write
            vars(sys.stdout)["write"] = write

    def on_unseen_event(self, _frame: FrameType, event: str, _arg: object) -> Any:
        self.events_left -= 1
        if event == "return":
            self.unseen_depth -= 1
        elif self.events_left < 0 or self.unseen_depth > MAX_DEPTH:
            self.finish(ended=False)
            os._exit(0)
        return self.on_unseen_event

    def finish(self, *, ended: bool = True) -> None:
        ended &= sys.gettrace() is not None  # the program may have turned it off
        sys.settrace(None)
        if self.stack:
            self.look(self.stack[-1], again=False)
        self.watcher.finished(self.watcher.result if ended else None)
        self.emit("total", self.total, ended)


def _object(texts: dict[str, str]) -> str:
    return "{" + ",".join(f"{as_json(name)}:{text}" for name, text in texts.items()) + "}"


def _follow_threads(recorder: Recorder) -> None:
    """Students start one for its larger stack. One at a time, their calls form a tree."""
    import threading

    def start(thread: threading.Thread) -> None:
        original(thread)
        if not thread.daemon:
            thread.join()

    original = threading.Thread.start
    threading.Thread.start = start  # type: ignore[method-assign, assignment]
    threading.settrace(recorder.on_call)


def start(box: str) -> tuple[CodeType, dict[str, Any]]:
    """Gives the script that the arguments name and its globals, to be run as if it were first."""
    with open("grader_trace.plan", "rb") as file:
        names, loops, caps, trial, has_threads = marshal.load(file)
    os.remove("grader_trace.plan")
    sys.argv[:2] = [path := os.path.join(box, sys.argv[1])]
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    module = type(sys)("__main__")
    module.__file__ = path
    sys.modules["grader_trace"], sys.modules["__main__"] = sys.modules["__main__"], module
    files = {os.path.join(box, name): at for at, name in enumerate(names)}
    files |= {os.path.normpath(path): at for path, at in files.items()}  # as Windows imports them
    recorder = Recorder(files, loops, caps, trial)
    atexit.register(recorder.finish)
    if has_threads:
        _follow_threads(recorder)
    sys.settrace(recorder.on_call)
    return code, vars(module)
