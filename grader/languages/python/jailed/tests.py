"""Runs in the jail: has pytest run some tests, and reports on each. See grader/tasks/suite.py."""

from __future__ import annotations

import _thread
import contextlib
import errno
import faulthandler
import gc
import json
import linecache
import marshal
import os
import signal
import sys
import time
import traceback
import unittest
from collections import Counter
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any

BEGAN = time.monotonic()
gc.disable()  # pytest's modules make no garbage worth looking for
sys.dont_write_bytecode = True
sys.path += [sys.argv[1]]
import pytest  # noqa: E402

if TYPE_CHECKING:
    from grader.languages.python.jailed import imports
else:
    import grader_imports as imports

USUAL_RECURSION_LIMIT = 1000
MOST_CHARACTERS = 3000
SHORTAGES = (errno.EAGAIN, errno.ENOMEM, errno.ENOSPC, errno.EMFILE)
# Bound now, since tests and students replace such things.
clock, dumps, write, leave = time.monotonic, json.dumps, os.write, os._exit
cpu_clock, sleep = time.process_time, time.sleep
if sys.platform != "win32":
    from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage


def used() -> dict[str, float]:
    wall = (clock() - BEGAN) * 1000
    if sys.platform == "win32":
        return {"wall": wall, "cpu": cpu_clock() * 1000}
    own, children = getrusage(RUSAGE_SELF), getrusage(RUSAGE_CHILDREN)
    memory = own.ru_maxrss >> (10 if sys.platform == "darwin" else 0)
    return {"wall": wall, "cpu": sum((*own[:2], *children[:2])) * 1000, "memory": memory}


class Plugin:
    def __init__(self, order: dict[str, Any]) -> None:
        self.order, self.importer = order, imports.Importer(order)
        self.output, self.dumps = os.dup(1), os.dup(2)
        os.dup2(1, 2)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self.streams = sys.stdout, sys.stderr
        self.unloaded: dict[str, BaseException] = {}  # by file
        self.outcome: dict[str, Any] = {}
        self.watched_since = -1.0
        self.deadline = float("inf")  # in CPU time
        if sys.platform == "win32":
            _thread.start_new_thread(self.keep_time, ())
        else:
            faulthandler.register(signal.SIGPROF, self.dumps, chain=True)

    def keep_time(self) -> None:
        """In place of the timer that Windows lacks."""
        while cpu_clock() < self.deadline:
            sleep(0.02)
        faulthandler.dump_traceback(self.dumps)
        leave(128 + 27)  # as a shell reports SIGPROF

    def report(self, event: str, **fields: object) -> None:
        for stream in self.streams:
            with contextlib.suppress(ValueError):  # the student closed it
                stream.flush()
        record = dumps({"event": event, **used(), **fields})
        write(self.output, f"{self.order['mark']}{record}\n".encode())

    def limit(self, more: float = 0) -> None:
        """From now on. Either timer ends the process, even while it is inside C code."""
        if sys.platform == "win32":
            self.deadline = cpu_clock() + self.order["cpu"] + more
        else:
            signal.setitimer(signal.ITIMER_PROF, self.order["cpu"] + more)
        if self.order["wall"] and clock() - self.watched_since > 0.2:  # each call starts a thread
            self.watched_since = -1 if more else clock()
            seconds = self.order["wall"] + more + 0.2
            faulthandler.dump_traceback_later(seconds, exit=True, file=self.dumps)

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self) -> None:
        """pytest has started. From here on the student's code may run."""
        self.report("up")
        self.limit(self.order["loading"])
        gc.freeze()
        gc.enable()
        sys.setrecursionlimit(USUAL_RECURSION_LIMIT)
        sys.path[:0] = map(self.importer.path, self.order["path"])
        for name in self.order["modules"]:  # the assignment may be to write `queue.py`
            sys.modules.pop(name, None)
        self.assertions = [
            (owner, name, value)
            for owner in (unittest.TestCase, pytest)
            for name, value in vars(owner).items()
            if name.startswith(("assert", "fail", "raises", "approx", "run", "_call", "__call__"))
        ]
        self.importer.install()
        if prelude := self.order["prelude"]:
            space = {"__name__": "prelude"}
            __import__("grader_setup").run_prelude(space, prelude)
            self.importer.prelude = {k: v for k, v in space.items() if not k.startswith("__")}

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        """The terminal's options stay, as a conftest.py may read them."""
        config.pluginmanager.unregister(name="terminalreporter")

    def pytest_exception_interact(self, node: pytest.Item, call: pytest.CallInfo[Any]) -> None:
        if imports.State.loading and call.excinfo:
            self.unloaded[node.nodeid.partition("::")[0]] = call.excinfo.value

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        imports.State.loading = False
        self.report("ready")
        found = identified(session.items)
        if self.order["tests"] is None:
            for error in self.unloaded.values():
                self.give_up(error)
            chosen = [(id, "", item) for id, item in found.items()]
        else:
            chosen = [(id, proof, item) for id, proof, item in self.chosen(found)]
        for at, (id, proof, item) in enumerate(chosen, 1):
            self.limit()  # first: it may fail for want of a thread, through no fault of this test
            self.report("start", id=id)
            ended = self.run(item, chosen[at][2] if at < len(chosen) else None)
            listed = {"test": described(id, item)} if self.order["tests"] is None else {}
            self.report("end", id=id, proof=proof, **self.outcome, **listed)
            if ended:
                break
        self.report("done")
        leave(0)

    def chosen(self, found: dict[str, pytest.Item]) -> Generator[tuple[str, str, pytest.Item]]:
        """Those that were asked for. The others are reported at once."""
        for id, proof in self.order["tests"]:
            if id in found:
                yield id, proof, found[id]
            else:
                self.report_unloaded(id, proof, self.unloaded.get(id.partition("::")[0]))

    def report_unloaded(self, id: str, proof: str, error: BaseException | None) -> None:
        outcome = self.failure(error) if error else {}
        if outcome.get("status") not in ("lacking", "unimported", "memory"):
            outcome["status"] = "unloaded"
        self.report("end", id=id, proof=proof, **outcome)

    def give_up(self, error: BaseException) -> None:
        """Once the tests are loaded, those that are left go to a new process."""
        for id, proof in self.order["tests"] or ():
            if imports.State.loading:
                self.report_unloaded(id, proof, error)
        self.report("fatal", **self.failure(error))
        leave(0)

    def run(self, item: pytest.Item, following: pytest.Item | None) -> bool:
        """True where pytest cannot go on."""
        self.outcome, imports.State.lacking, ended = {"status": "passed"}, None, False
        # pytest's own account of a failure is slow to make, and is not used.
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""  # type: ignore[method-assign, assignment]
        try:
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        except BaseException as error:  # KeyboardInterrupt, or `pytest.exit`
            self.outcome, ended = self.failure(error), True
        lacking = imports.State.lacking or (self.importer.has_stand_ins and lacked_by(item))
        if lacking and not self.outcome.get("marked"):
            self.outcome = self.failure(lacking)
        if self.is_tampered_with():
            self.outcome = {"status": "tampered"}
        # Only an Exception leaves pytest's fixtures in order.
        ended |= self.outcome.get("exception") in ("SystemExit", "GeneratorExit")
        return ended or any(stream.closed for stream in self.streams)

    def is_tampered_with(self) -> bool:
        """Whether an assertion was replaced, other than by the tests. Much else goes unseen."""
        for owner, name, original in self.assertions:
            if (now := vars(owner).get(name)) is not original:
                code = getattr(now, "__code__", None)
                if not (code and code.co_filename in self.importer.given):
                    return True
        return False

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[Any]) -> Generator[None, Any, Any]:
        """For each phase of a test, and for each subtest."""
        raised = call.excinfo
        report = yield
        raised = raised or call.excinfo  # unittest's comes late, and a SkipTest is replaced
        error = raised.value if raised else AssertionError(str(report.longrepr))
        is_subtest = call.start == 0
        if self.outcome["status"] != "passed":
            return report
        if report.skipped or hasattr(report, "wasxfail"):
            by_student = any(self.frames(each, own=True) for each in (error, error.__context__))
            if by_student or not is_subtest:
                marked = call.when == "setup" or hasattr(report, "wasxfail")
                self.outcome = self.failure(error) | {"status": "skipped", "marked": marked}
        elif report.failed:
            self.outcome = self.failure(error)
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        context = getattr(report, "context", None)
        if context and report.failed and "text" in self.outcome and "part" not in self.outcome:
            values = (f"{name}={value}" for name, value in context.kwargs.items())
            self.outcome["part"] = ", ".join(filter(None, (context.msg, *values)))[:200]

    def failure(self, error: BaseException) -> dict[str, Any]:
        wrappers = ("CollectError", "ConftestImportFailure")
        while type(error).__name__ in wrappers and error.__cause__:
            error = error.__cause__
        if isinstance(error, imports.Lacking):
            file, name, cause = error.args
            if cause is None or isinstance(cause, MemoryError):
                return {"status": "memory" if cause else "lacking", "file": file, "name": name}
            return self.failure(cause) | {"status": "unimported", "file": file}
        failed = isinstance(error, AssertionError | pytest.fail.Exception)
        outcome: dict[str, Any] = {
            "status": "failed" if failed else "memory" if type(error) is MemoryError else "error",
            "exception": type(error).__name__,
            "frames": self.frames(error),
            "ran_out": is_shortage(error) or is_shortage(error.__context__),
        }
        if type(error) is AttributeError and type(error.obj) is type(sys):
            file = self.importer.own.get(vars(error.obj).get("__file__", ""))
            outcome |= {"status": "lacking", "file": file, "name": error.name} if file else {}
        if isinstance(error, pytest.FixtureLookupError):
            outcome["text"] = f"fixture {error.argname!r} not found"
        elif self.order["explains"]:
            text = "".join(traceback.format_exception_only(error)).rstrip()
            outcome["text"] = text.replace(self.importer.root + os.sep, "")[:MOST_CHARACTERS]
        return outcome

    def frames(self, error: BaseException | None, *, own: bool = False) -> list[list[object]]:
        """Those in the student's files and the instructor's, the innermost last."""
        names = self.importer.own if own else self.importer.own | self.importer.given
        walked = traceback.walk_tb(error.__traceback__ if error else None)
        found = [(f.f_code.co_filename, line, f.f_code.co_name) for f, line in walked]
        if isinstance(error, SyntaxError):
            found.append((error.filename or "", error.lineno or 0, ""))
        found = [each for each in found if each[0] in names]
        return [
            [names[path], line, function, linecache.getline(path, line or 0).strip()[:200]]
            for path, line, function in found[:2] + found[2:][-6:]
        ]


def is_shortage(error: BaseException | None) -> bool:
    if type(error) is RuntimeError:
        return error.args == ("can't start new thread",)
    return type(error) is MemoryError or (isinstance(error, OSError) and error.errno in SHORTAGES)


def identified(items: list[pytest.Item]) -> dict[str, pytest.Item]:
    """By number, not by label: pytest may make a label from something of the student's."""
    seen: Counter[str] = Counter()
    found = {}
    for item in items:
        id = item.nodeid
        if hasattr(item, "callspec"):
            id = id.removesuffix(item.name) + item.name.partition("[")[0]
            seen[id] += 1
            id = f"{id}[{seen[id]}]"
        found[id] = item
    return found


def described(id: str, item: pytest.Item) -> dict[str, object]:
    file, *path = id.split("::")
    path[-1], _, number = path[-1].removesuffix("]").partition("[")
    function = getattr(item, "function", None)
    hides = getattr(function, "__hide_errors__", None)
    return {
        "file": file,
        "path": path,
        "number": int(number) if number.isdigit() else 0,
        "label": item.name.partition("[")[2].removesuffix("]"),
        "weight": getattr(function, "__weight__", None),
        "hidden": bool(hides) or getattr(function, "__visibility__", "visible") != "visible",
    }


def lacked_by(item: pytest.Item) -> BaseException | None:
    """A test that only names a stand-in, as in `assert f is not None`, must not pass."""
    values = [*getattr(getattr(item, "callspec", None), "params", {}).values()]
    function: Any = getattr(item, "function", None)
    while hasattr(function, "__code__"):
        values += map(function.__globals__.get, imports.global_names(function.__code__))
        function = getattr(function, "__wrapped__", None)
    spaces = (vars(value) for value in values if type(value) in (imports.StandIn, type(sys)))
    return next(filter(None, (s.get("_why") or s.get("_lacking") for s in spaces)), None)


def supply_gradescope() -> None:
    """The decorators of `gradescope_utils` that only label a test."""

    def labelling(name: str) -> Callable[..., Any]:
        return lambda value=True, *_: lambda test: setattr(test, f"__{name}__", value) or test  # type: ignore[func-returns-value]

    path = ["gradescope_utils", "autograder_utils", "decorators"]
    for depth in (1, 2, 3):
        module = sys.modules[".".join(path[:depth])] = type(sys)(".".join(path[:depth]))
    for name in ("weight", "number", "visibility", "hide_errors", "tags"):
        setattr(module, name, labelling(name))


def supply_python() -> None:
    """For a test that starts the student's script by the command `python`."""
    folder = os.path.abspath(".bin")
    os.environ["PATH"] = os.pathsep.join([folder, os.environ["PATH"]])
    with contextlib.suppress(OSError):
        os.mkdir(folder)
        for name in ("python", "python3"):
            os.symlink(sys.executable, os.path.join(folder, name))


def main() -> None:
    order = marshal.loads(sys.stdin.buffer.read())
    plugin = Plugin(order)
    if not os.path.isdir(os.path.join(sys.argv[1], "gradescope_utils")):
        supply_gradescope()
    if order["explains"]:
        sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    supply_python()
    if not order["has_plugins"]:
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = [f"-pno:{name}" for name in order["unused"]]
    options += ["-s", "-oaddopts=", "--rootdir=.", "--confcutdir=.", "--basetemp=.pytest"]
    try:
        config = __import__("_pytest.config").config._prepareconfig(
            [*options, "-c", order["ini"] or os.devnull, *order["files"]], [plugin]
        )
        config.hook.pytest_cmdline_main(config=config)
    except BaseException as error:  # as from a conftest.py that uses the student's code
        plugin.give_up(error)
    plugin.give_up(RuntimeError("the tests were stopped while they were loading"))
