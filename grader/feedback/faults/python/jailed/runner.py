"""Runs many versions of one file in one process, each for a number of steps at most.

It is given no expected answer. For each version it writes a line of JSON with what each run gave.
"""

import __future__

import ast
import contextlib
import functools
import io
import json
import marshal
import os
import signal
import sys
import warnings
from collections import Counter
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from grader.feedback.faults.python.jailed.listing import LOOPS, spliced

_MOST_CHARACTERS = 20_000  # of an answer
_LAST_STEPS = 200
_DEEPEST = 900
_SPARE_MIB = 24
# For work that takes no steps, such as a power of a huge number.
_BACKSTOP_SECONDS, _SECONDS_A_STEP = 0.05, 5e-6
_AGAIN = 0.001  # seconds
_STDIN = (0, "/dev/stdin")


class Stopped(BaseException):
    """Not an Exception, which the submission might catch."""


class Host:
    def __init__(self, box: str, name: str, setup: list[str], is_function: bool) -> None:
        self.box, self.path = box, os.path.join(box, name)
        with open(self.path, "rb") as file:
            self.data = file.read()
        self.module = "submission" if is_function else "__main__"
        self.start: dict[str, Any] = {"__name__": self.module, "__file__": self.path}
        self.call: Callable[[dict[str, Any], bytes], str] | None = None
        if is_function:
            self._load_driver()
        else:
            self.start["open"] = _open
        if setup:
            __import__("grader_setup").set_up(self.start, *setup)
        self.steps = 0
        self.watcher: Watcher | None = None

    def _load_driver(self) -> None:
        """Take what the build made to call the function, and leave out the lines that it did."""
        with open(os.path.join(self.box, "grader_load.bin"), "rb") as file:
            code, own, imports, functions, is_class, nodes, unknown = marshal.load(file)
        driver: dict[str, Any] = {"__name__": "driver"}
        sys.argv.append("1")  # MiB of output
        with contextlib.suppress(KeyError):  # its last line would start it on a plan
            exec(code, driver)
        driver["fold"] = functools.cache(driver["fold"])
        for alias, home in imports:
            self.start[alias] = getattr(__import__(home), alias) if home else __import__(alias)
        kept = {line for _, _, line in own.co_lines()}
        lines = self.data.split(b"\n")
        for node in ast.parse(self.data.decode()).body:
            span = range(node.lineno, (node.end_lineno or 0) + 1)
            if kept.isdisjoint(span) and getattr(node, "module", "") != "__future__":
                lines[span[0] - 1 : span[-1]] = [b" " * len(lines[n - 1]) for n in span]
        self.data = b"\n".join(lines)

        def call(space: dict[str, Any], stdin: bytes) -> str:
            return "\n".join(driver["run"](space, marshal.loads(stdin), functions, is_class))

        def add_nodes(space: dict[str, Any]) -> None:
            helpers = driver["helpers"]
            helpers.update(space=space, unknown=unknown, functions=functions)
            helpers.update(Unwritable=driver["Unwritable"])
            exec(nodes, helpers)

        self.call, self.add_nodes = call, add_nodes if nodes else None

    def build(self, splices: Any) -> CodeType | None:
        flags = __future__.annotations.compiler_flag if self.call else 0
        data = spliced(self.data, splices)
        try:
            if self.path.lower().endswith(".ipynb"):
                code: CodeType = __import__("grader_cells").compiled(data.decode(), self.path)
            else:
                code = compile(data, self.path, "exec", flags, dont_inherit=True)
        except (SyntaxError, ValueError):
            return None
        return code

    def run(self, code: CodeType, stdin: bytes, most: int) -> tuple[str, str]:
        """How it ended, which is empty for a normal end, and its answer."""
        module = sys.modules[self.module] = type(sys)(self.module)
        space, printed = vars(module), _Output()
        space.update(self.start)
        sys.stderr = io.StringIO()
        if self.call:
            sys.stdout = sys.stderr
            if self.add_nodes:
                self.add_nodes(space)
        else:
            sys.stdin = io.TextIOWrapper(io.BytesIO(stdin), "utf-8")
            sys.stdout = io.TextIOWrapper(printed, "utf-8", write_through=True)
        sys.setrecursionlimit(_DEEPEST)
        try:
            answer = self._traced(code, space, stdin, most)
        except BaseException as error:
            if self.watcher:
                self.watcher.ended(error)
            if self.call or not isinstance(error, SystemExit) or error.code:
                endless = isinstance(error, Stopped | RecursionError | MemoryError)
                return "endless" if endless else type(error).__name__, ""
        if not self.call:
            answer = printed.getvalue().decode(errors="replace")
        return ("endless", "") if len(answer) > _MOST_CHARACTERS else ("", answer)

    def _traced(self, code: CodeType, space: dict[str, Any], stdin: bytes, most: int) -> str:
        left, box, watcher = most, self.box, self.watcher

        def step(frame: FrameType, event: str, _: object) -> Any:
            nonlocal left
            left -= 1
            if watcher:
                watcher.see(frame, event, late=left < most // 2)
                if left < _LAST_STEPS:
                    watcher.note_state(frame)
            if left < 0:
                _set_timer(_AGAIN)  # in case it is caught
                raise Stopped
            return step

        def enter(frame: FrameType, event: str, _: object) -> Any:
            return step if _is_own(frame.f_code.co_filename, box) else None

        seconds = _BACKSTOP_SECONDS + most * _SECONDS_A_STEP * (20 if watcher else 1)
        _set_timer(seconds)
        threading = sys.modules.get("threading")
        if threading:
            threading.settrace(enter)
        sys.settrace(enter)
        try:
            exec(code, space)
            if left < 0:  # it caught Stopped, which has ended the tracing
                raise Stopped
            for thread in threading.enumerate()[1:] if threading else ():
                thread.join()
            return self.call(space, stdin) if self.call else ""
        finally:
            sys.settrace(None)
            _set_timer(0)
            self.steps = most - left


class Watcher:
    """Notes where one run goes."""

    def __init__(self, host: Host) -> None:
        self.box, self.path = host.box, host.path
        self.lines: set[int] = set()
        self.types: dict[str, set[str]] = {}
        self.late: dict[FrameType, set[int]] = {}  # the lines of the second half of its steps
        self.place: tuple[str, int] | None = None
        self.cause = ""
        self.in_while = False  # a `for` has a state that no variable shows
        self.states: Counter[tuple[str, int, int]] = Counter()  # of its last steps

    def note_state(self, frame: FrameType) -> None:
        values = [*frame.f_locals.values(), *frame.f_globals.values()]
        own = [
            getattr(v, "__dict__", 0)
            for v in values
            if type(v).__module__ in ("submission", "__main__")
        ]
        plain = [value for value in values if value is not frame.f_builtins]
        self.states[frame.f_code.co_filename, frame.f_lineno, hash(repr([plain, own]))] += 1

    def see(self, frame: FrameType, event: str, *, late: bool) -> None:
        if late:
            self.late.setdefault(frame, set()).add(frame.f_lineno)
        if frame.f_code.co_filename == self.path:
            if event == "return" or frame.f_lineno not in self.lines:
                values = dict(frame.f_locals)
                fields = getattr(values.get("self"), "__dict__", {})
                for name, value in (*values.items(), *((f"self.{n}", fields[n]) for n in fields)):
                    self.types.setdefault(name, set()).add(type(value).__name__)
            self.lines.add(frame.f_lineno)

    def ended(self, error: BaseException) -> None:
        frames, at = [], error.__traceback__
        while at:
            if _is_own(at.tb_frame.f_code.co_filename, self.box):
                frames.append((at.tb_frame, at.tb_lineno))
            at = at.tb_next
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        if len(frames) > _DEEPEST // 2:
            self.cause, self.place = "recursion", Counter(places).most_common(1)[0][0]
        elif isinstance(error, Stopped):
            self.cause, self.place = "loop", next(filter(None, map(self._loop, frames)), None)
        elif frames:
            self.cause, self.place = type(error).__name__, places[-1]

    def _loop(self, entry: tuple[FrameType, int]) -> tuple[str, int] | None:
        """The innermost loop around all that a call has been doing, if that is more than wait."""
        lines, path = self.late.get(entry[0]), entry[0].f_code.co_filename
        if not lines:
            return None
        with open(path, "rb") as file:
            loops = [n for n in ast.walk(ast.parse(file.read())) if isinstance(n, LOOPS)]
        for loop in loops:
            if loop.lineno == min(lines) and max(lines) <= (loop.end_lineno or 0):
                self.in_while = isinstance(loop, ast.While)
                return path, loop.lineno
        return None

    def report(self) -> dict[str, object]:
        place = self.place and (os.path.relpath(self.place[0], self.box), self.place[1])
        repeats = self.in_while and any(
            state[:2] == self.place and n > 2 for state, n in self.states.items()
        )
        types = {name: sorted(types) for name, types in self.types.items()}
        return {
            "lines": sorted(self.lines),
            "types": types,
            "cause": self.cause,
            "place": place,
            "repeats": repeats,
        }


class _Output(io.BytesIO):
    def close(self) -> None:
        """It is read after the program has ended."""


@functools.cache
def _is_own(path: str, box: str) -> bool:
    return path.startswith(box) and not os.path.basename(path).startswith("grader_")


def _open(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    if file in _STDIN:
        return sys.stdin.buffer if "b" in mode else sys.stdin
    return open(file, mode, *args, **options)


def _set_timer(seconds: float) -> None:
    """Windows has none. There the jail's limit ends what takes no steps, and the search with it."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, _AGAIN)


def _stop(box: str, _: int, frame: FrameType | None) -> None:
    """Only while the submission runs, and not while its run is being wound up."""
    while frame:
        if _is_own(frame.f_code.co_filename, box):
            raise Stopped
        frame = frame.f_back


def _limit_memory() -> None:
    """So that a list which doubles at each step fails soon, and only its own run."""
    with contextlib.suppress(ImportError, OSError, ValueError):
        import resource

        with open("/proc/self/statm") as file:
            used = int(file.read().split()[0]) * resource.getpagesize()
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (used + _SPARE_MIB * 2**20, hard))


def _is_no_better(run: tuple[str, str, int, object], wrong: tuple[str, str]) -> bool:
    return run[:2] == wrong or bool(run[0] and not wrong[0])


def main(box: str) -> None:
    start, inputs, versions, watch, patience, wrong = marshal.loads(sys.stdin.buffer.read())
    results = os.dup(1)
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    sys.set_int_max_str_digits(0)
    if sys.platform != "win32":
        signal.signal(signal.SIGVTALRM, functools.partial(_stop, box))
    host = Host(box, *start)
    if b"threading" in host.data:
        __import__("threading")
    elif not start[1]:  # threads and packages map much memory
        _limit_memory()
    for splices in versions:
        runs: list[tuple[str, str, int, object]] = []
        if code := host.build(splices):
            for stdin, most in inputs:
                if sum(run[0] == "endless" for run in runs) >= patience:
                    break
                if len(runs) == len(wrong) > 0 and all(map(_is_no_better, runs, wrong)):
                    break
                watcher = host.watcher = Watcher(host) if watch else None
                ending, answer = host.run(code, stdin, most)
                runs.append((ending, answer, host.steps, watcher and watcher.report()))
        os.write(results, json.dumps(runs).encode() + b"\n")
    os._exit(0)
