"""Runs a Python script on Windows and macOS: with a large stack, and many times for one start.

Its arguments are the stack's size, a mode, and the script with its own arguments. The modes:
`main` runs it in the main thread, whose stack is small and fixed; `once` in another thread; and
`stay` does that for each byte on stdin, for as long as the runs are short and leave nothing behind.
"""

import _contextvars
import _thread
import atexit
import builtins
import gc
import os
import site
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SHORT_SECONDS = 0.1  # a longer run ends with its process, and is measured as a whole
_BINARY = getattr(os, "O_BINARY", 0)
_MOST_DESCRIPTORS = 64


def run(stack_bytes: int) -> float:
    """Gives the CPU time at which the script began."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        mode, errors = "w" if number else "r", "backslashreplace" if number == 2 else "strict"
        stream = open(number, mode, 1 if number == 2 else -1, "utf-8", errors, "\n", closefd=False)  # noqa: SIM115
        vars(sys).update({name: stream, f"__{name}__": stream})
    settings.apply(stack_bytes)
    module = sys.modules["__main__"] = type(sys)("__main__")
    path = sys.argv[0]
    vars(module).update(__file__=path, __builtins__=builtins)
    with open(path, "rb") as script, open(os.path.join(home, "started"), "wb") as note:
        text, began = script.read(), time.process_time()
        note.write(b"%.3f" % began)
    try:
        _contextvars.Context().run(exec, compile(text, path, "exec"), vars(module))
    except SystemExit as ending:
        if ending.code is not None and ending.code != 0:
            raise
    return began


def stay(stack_bytes: int) -> None:
    orders, errors, nothing = os.dup(0), os.dup(2), os.open(os.devnull, os.O_RDWR)
    spaces = [(space, dict(space)) for space in (vars(sys), vars(builtins))]
    argv, path, digits = sys.argv[:], sys.path[:], sys.get_int_max_str_digits()
    while os.read(orders, 1):
        for number, (name, flags) in enumerate([("stdin", 0), ("stdout", os.O_RDWR | os.O_APPEND)]):
            os.dup2(opened := os.open(os.path.join(home, name), flags | _BINARY), number)
            os.close(opened)
        began = run(stack_bytes)
        if time.process_time() - began > _SHORT_SECONDS or _has_left_work():
            return
        _flush_and_forget()
        for space, first in spaces:
            for name in space.keys() - first.keys():
                del space[name]
            space.update(first)
        gc.enable()
        gc.collect()  # which writes and closes the script's own files
        os.closerange(nothing + 1, _MOST_DESCRIPTORS)
        for number, source in enumerate((nothing, nothing, errors)):
            os.dup2(source, number)
        sys.argv, sys.path = argv[:], path[:]
        sys.set_int_max_str_digits(digits)
        if "random" in sys.modules:
            sys.modules["random"].seed()
        os.chdir(os.path.join(home, "scratch"))
        os.write(errors, b"\0stays%12.3f\0" % time.process_time())


def _flush_and_forget() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        try:  # noqa: SIM105
            stream.flush()  # type: ignore[union-attr]
        except (AttributeError, ValueError):  # the script removed, closed or detached it
            pass
    box = os.path.join(home, "box")
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if file.startswith(box) or name in ("grader_project", "__main__"):
            del sys.modules[name]


def _has_left_work() -> bool:
    """Such as only the end of a process finishes."""
    has_children = "subprocess" in sys.modules or "multiprocessing" in sys.modules
    return bool(has_children or _thread._count() > 1 or atexit._ncallbacks() or sys.gettrace())


def _without_console(command: str, system: "Callable[[str], int]" = os.system) -> int:
    """These would print into the answer, and on Linux they do nothing."""
    return 0 if command.strip().lower() in ("pause", "cls") else system(command)


def main() -> None:
    stack_bytes, mode = int(sys.argv[1]), sys.argv[2]
    del sys.argv[:3]
    site.setquit()  # `exit` and `quit`, which -S leaves out
    if sys.platform == "win32":
        os.system = _without_console  # type: ignore[assignment]
    errors: list[BaseException] = []
    tracers = []
    running = _thread.allocate_lock()

    def work() -> None:
        try:
            (stay if mode == "stay" else run)(stack_bytes)
        except BaseException as error:
            errors.append(error)
        tracers.append(sys.gettrace())
        running.release()

    _thread.stack_size(settings.thread_stack(stack_bytes))
    running.acquire()
    if mode == "main":
        work()
    elif sys.version_info < (3, 13):  # the thread that first imports `threading` is its main one
        _thread.start_new_thread(work, ())
    else:  # the threads that an unknown thread starts would be daemons
        __import__("threading").Thread(target=work).start()
    running.acquire()
    sys.settrace(tracers[0])  # what runs at exit may ask for it
    for error in errors:
        if isinstance(error, SystemExit):
            raise error
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)


if __name__ == "__main__":
    sys.path.insert(0, os.path.dirname(__file__))
    settings = __import__("sitecustomize")
    del sys.path[0]
    this = sys.modules["__main__"]  # kept alive when the script takes its name
    home = os.path.dirname(os.getcwd())
    main()
