"""The settings of every Python run.

A warm interpreter calls `apply`. For a cold one, the jail copies this file onto its path and adds
that call.
"""

from __future__ import annotations

import _thread
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import TracebackType

_RECURSION_LIMIT = 200_000
_C_LEVELS_PER_CALL = 8  # at most, as Python 3.12 counts them
_THREAD_STATE_WORDS = 16  # the count lies among the first
_FRAMES_SHOWN = 1000
_LARGEST_STACK_ON_WINDOWS = 255 << 20


def thread_stack(stack_bytes: int) -> int:
    return min(stack_bytes, _LARGEST_STACK_ON_WINDOWS) if sys.platform == "win32" else stack_bytes


def apply(stack_bytes: int) -> None:
    sys.setrecursionlimit(_RECURSION_LIMIT)
    _thread.stack_size(thread_stack(stack_bytes))
    sys.path[:] = [path for path in sys.path if not path.endswith("-packages")]
    # For an interactor, whose forgotten flush would look like the submission's.
    sys.stdout.reconfigure(line_buffering="GRADER_FLUSH_LINES" in os.environ)  # type: ignore[union-attr]
    if sys.version_info >= (3, 13):
        sys.excepthook = _show_last_frames
    if sys.version_info[:2] in ((3, 12), (3, 13)) and not hasattr(_thread, "_goes_deep"):
        _allow_recursion_through_c()


def measure_stack(stack_bytes: int) -> None:
    """Python 3.14 learns its stack's size from /proc as it starts. Without that, it takes 4 MB."""
    if sys.version_info < (3, 14, 1) or sys.platform != "linux":
        return
    try:
        open("/proc/self/maps").close()
    except OSError:
        import ctypes

        api, word = ctypes.pythonapi, ctypes.c_size_t
        api.PyThreadState_Get.restype = word
        bottom = word.in_dll(api, "__libc_stack_end").value - stack_bytes
        values = api.PyThreadState_Get(), bottom, stack_bytes
        api.PyUnstable_ThreadState_SetStackProtection(*map(word, values))


def _allow_recursion_through_c() -> None:
    """Python 3.12 and 3.13 stop it at a fixed depth, so `@cache` or `any` would fail early.

    No setting changes that. Each thread counts down in its state, and the count is the one word
    there that `Py_LeaveRecursiveCall` raises by one.
    """
    loaded = set(sys.modules)
    import ctypes

    for name in {"ctypes", "ctypes._endian"} - loaded:  # which would call for a full shutdown
        del sys.modules[name]
    get_state = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", ctypes.pythonapi))
    leave = ctypes.PYFUNCTYPE(None)(("Py_LeaveRecursiveCall", ctypes.pythonapi))
    view = (ctypes.c_int * _THREAD_STATE_WORDS).from_address
    state = view(get_state())
    before = state[:]
    leave()
    (at,) = [at for at, word in enumerate(state[:]) if word == before[at] + 1]
    levels = state[at] = _RECURSION_LIMIT * _C_LEVELS_PER_CALL

    def deepened(start: Callable[..., object]) -> Callable[..., object]:
        def start_deep(function: Callable[..., object], *rest: object, **options: object) -> object:
            def run(*args: object, **keywords: object) -> object:
                view(get_state())[at] = levels
                return function(*args, **keywords)

            return start(run, *rest, **options)

        return start_deep

    for module in filter(None, (_thread, sys.modules.get("threading"))):
        for name, start in list(vars(module).items()):
            if name.lstrip("_") in ("start_new_thread", "start_joinable_thread"):
                setattr(module, name, deepened(start))
    vars(_thread)["_goes_deep"] = True


def _show_last_frames(
    kind: type[BaseException], error: BaseException, frames: TracebackType | None
) -> None:
    """Python 3.13 formats every frame, which would turn runaway recursion into a timeout."""
    chain = []
    while frames:
        chain.append(frames)
        frames = frames.tb_next
    if len(chain) > _FRAMES_SHOWN:
        error.__traceback__ = chain[-_FRAMES_SHOWN]
    sys.__excepthook__(kind, error, error.__traceback__)
