"""Running a Python script in a fork of the supervisor, just as `python -P script` would."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import gc
import io
import marshal
import os
import site
import sys

from . import sitecustomize
from .request import Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

# Modules whose import has no effect that a script could see, and which add no cost to a fork
# (`threading` does) beyond their size.
_PRELOADABLE = """
    __future__ _json array bisect collections contextlib copy dataclasses datetime decimal enum
    fractions functools heapq itertools json math operator random re statistics string types typing
"""
_FILE_TYPES = (io.FileIO, io.BufferedReader, io.BufferedWriter, io.TextIOWrapper)

_Loader = sys.modules["_frozen_importlib_external"].SourceFileLoader


def add_site_builtins() -> None:
    """Give the supervisor, which starts without `site`, what a script expects to find."""
    site.setquit()
    site.setcopyright()
    site.sethelper()
    _forget_signs_of_teardown()


def _forget_signs_of_teardown() -> None:
    """So that `_needs_teardown` can tell whether a script imported these."""
    for name in ("ctypes", "ctypes._endian", "gc"):
        sys.modules.pop(name, None)


class Script:
    """Made in the supervisor, once for any number of runs."""

    def __init__(self, request: Request) -> None:
        self.code: CodeType | None = None
        self._path = path = request.argv[0]
        self._imports = request.imports
        self._orig_argv = [sys.executable, "-P", *request.argv]
        self._stack_bytes = request.stack_bytes
        self._env = request.env
        self._globals: dict[str, object] = {
            "__loader__": _Loader("__main__", path),
            "__annotations__": {},
            "__builtins__": builtins,
            "__file__": path,
            "__cached__": None,
        }
        if sys.version_info >= (3, 14):
            del self._globals["__annotations__"]

    def keep_compiled(self, compiled: bytes) -> None:
        """Take the code that the first run compiled, and import what it will ask for."""
        self.code = code = marshal.loads(compiled)
        _preload(_names(code))

    def make_current(self) -> None:
        """Do in the supervisor all that can be done before the fork."""
        _preload(set(self._imports))
        os.environ.clear()
        os.environ.update(self._env)
        for path in filter(os.path.isabs, self._imports):
            _preload_package(*os.path.split(path))
        sys.orig_argv, sys.argv = self._orig_argv, self._orig_argv[2:]
        sitecustomize.apply(self._stack_bytes)

    def compile(self) -> bytes | None:
        """Compiling is left to a run, whose limits bind it. Gives the code if it can be kept."""
        stderr, sys.stderr = sys.stderr, io.StringIO()
        try:
            with open(self._path, "rb") as file:
                self.code = compile(file.read(), self._path, "exec", dont_inherit=True)
            warnings, compiled = sys.stderr.getvalue(), marshal.dumps(self.code)
        except Exception:
            # The interpreter words a bad file's errors in its own way.
            os.execv(sys.executable, [sys.executable, "-S", *self._orig_argv[1:]])
        sys.stderr = stderr
        stderr.write(warnings)
        return None if warnings else compiled

    def run(self) -> None:
        """Ends the process at once, or raises SystemExit for the interpreter's full shutdown."""
        assert self.code is not None
        # Made only now: a frozen module would never be collected, nor its objects finalized.
        sys.modules["__main__"] = type(sys)("__main__")
        namespace = vars(sys.modules["__main__"])
        namespace.update(self._globals)
        _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        failure = None
        try:
            exec(self.code, namespace)
        except BaseException as error:
            failure = error
        del namespace
        _flush()
        status = 0 if failure is None else _report(failure)
        interrupted = type(failure) is KeyboardInterrupt
        del failure
        if threading := sys.modules.get("threading"):
            threading._shutdown()
        atexit._run_exitfuncs()
        flushed = _flush()
        if interrupted:
            _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
            os.kill(os.getpid(), _signal.SIGINT)
        if not flushed or _needs_teardown():
            raise SystemExit(status)
        os._exit(status)


def _preload(names: set[str]) -> None:
    for name in names.intersection(_PRELOADABLE.split()):
        __import__(name)


def _preload_package(folder: str, name: str) -> None:
    if name in sys.modules:
        return
    sys.path.append(folder)
    try:
        __import__(name)
    except Exception:
        pass  # the script's own import will say why
    finally:
        sys.path.remove(folder)
        _forget_signs_of_teardown()


def _names(code: CodeType) -> set[str]:
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            names |= _names(constant)
    return names


def _report(error: BaseException) -> int:
    """Print what the interpreter prints of an uncaught exception, and give the exit status."""
    if isinstance(error, SystemExit):
        if error.code is None:
            return 0
        if isinstance(error.code, int):
            return error.code & 0xFF if -sys.maxsize <= error.code <= sys.maxsize else 0xFF
        print(error.code, file=sys.stderr or sys.__stderr__)
        return 1
    frames = error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
    sys.last_type, sys.last_value, sys.last_traceback = type(error), error, frames
    try:
        sys.excepthook(type(error), error, frames)
    except SystemExit as leaving:
        return _report(leaving)
    except BaseException:
        sys.__excepthook__(type(error), error, frames)
    return 1


def _flush() -> bool:
    flushed = True
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except Exception:
            flushed = False
    return flushed


def _needs_teardown() -> bool:
    """Whether an object that the script made has a finalizer. The supervisor's are frozen out."""
    if "ctypes" in sys.modules or "gc" in sys.modules:
        return True  # C's own buffers, and objects frozen by the script, are out of sight
    made = gc.get_objects()
    kinds = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
    if not kinds.issubset(_FILE_TYPES):
        return True
    try:
        return bool(kinds) and any(
            type(file) in kinds and not file.closed and file.writable() for file in made
        )
    except ValueError:  # a wrapper that was detached from its file
        return True
