"""Runs one Python program on many inputs in one process, and dies at the first that it fails.

stdin holds a marshalled pair: the code, and a list of inputs, each with its CPU seconds. For each
run that ends well, stdout gets a marshalled pair: the output, and the CPU seconds used.
"""

import enum  # noqa: F401  (named, so that the jail loads it once for `signal`)
import marshal
import os
import signal
import sys
import time
from types import CodeType


def redirect(descriptor: int, path: str, flags: int) -> None:
    opened = os.open(path, flags, 0o600)
    if opened != descriptor:
        os.dup2(opened, descriptor)
        os.close(opened)


def run(code: CodeType, stdin: bytes) -> bytes:
    with open("stdin", "wb") as file:
        file.write(stdin)
    redirect(0, "stdin", os.O_RDONLY)
    redirect(1, "stdout", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    with open(0, closefd=False) as sys.stdin, open(1, "w", closefd=False) as sys.stdout:
        try:
            exec(code, {"__name__": "__main__"})
        except SystemExit as ending:
            if ending.code:
                raise
        if threading := sys.modules.get("threading"):
            for thread in threading.enumerate():
                if thread is not threading.current_thread() and not thread.daemon:
                    thread.join()
    with open("stdout", "rb") as output:
        return output.read()


def main() -> None:
    text, inputs = marshal.loads(sys.stdin.buffer.read())
    code = compile(text, "mutant", "exec")
    with open(os.dup(1), "wb") as results:
        for stdin, seconds in inputs:
            started = time.process_time()
            signal.setitimer(signal.ITIMER_PROF, seconds)  # whose signal ends the process
            output = run(code, stdin)
            signal.setitimer(signal.ITIMER_PROF, 0)
            marshal.dump((output, time.process_time() - started), results)
            results.flush()


if __name__ == "__main__":
    main()
