"""Reading a verdict from how a run ended."""

import signal

from grader.languages import Execution
from grader.result import Verdict
from grader.sandbox import Limits, Stop

_SIGNAL_WORDS = {
    "SIGSEGV": "a segmentation fault: a bad index or pointer",
    "SIGBUS": "a bus error: a bad memory access",
    "SIGABRT": "an abort: an uncaught exception, a failed assertion or a damaged heap",
    "SIGFPE": "an arithmetic error, such as a division by zero",
    "SIGILL": "an illegal instruction, often a function that ends without its return",
    "SIGTRAP": "a trap, often a function that ends without its return",
    "SIGKILL": "a kill signal that the judge did not send",
    "SIGTERM": "a termination signal",
    "SIGALRM": "an alarm that it set",
    "SIGPIPE": "a write to a closed pipe",
    "SIGSYS": "a forbidden system call",
    "SIGXFSZ": "a file that grew past the limit on scratch space",
}


def fault(execution: Execution, limits: Limits) -> tuple[Verdict, str] | None:
    """What went wrong before the output is looked at, in words that quote none of it."""
    run = execution.run
    if run.stop is Stop.MEMORY or execution.out_of_memory:
        return Verdict.MLE, f"needed more than {limits.memory_mib} MiB of memory"
    if run.stop is Stop.OUTPUT:
        return Verdict.OLE, f"printed more than {limits.output_mib} MiB"
    if run.stop is Stop.SCRATCH:
        return Verdict.OLE, f"wrote too many files, or more than {limits.scratch_mib} MiB of them"
    if run.stop is Stop.PROCESSES:
        return Verdict.RE, f"started more than {limits.processes} processes and threads"
    if run.stop is Stop.CPU or run.cpu_ms > limits.cpu_seconds * 1000:
        return Verdict.TLE, f"used more than {limits.cpu_seconds:g} s of CPU time"
    if run.stop is Stop.IDLE:
        return Verdict.TLE, (
            f"was idle: it used {run.cpu_ms / 1000:.2f} s of CPU time in {run.wall_ms / 1000:.1f} s"
            ", so it was sleeping or waiting for something that never came"
        )
    if run.exit_code < 0:
        detail = f"; {execution.error}" if execution.error else ""
        return Verdict.RE, f"was ended by {_signal_in_words(-run.exit_code)}{detail}"
    if run.exit_code or execution.error:
        return Verdict.RE, execution.error or f"exited with code {run.exit_code}, not 0"
    if execution.bad_return:
        return Verdict.WA, execution.bad_return
    return None


def _signal_in_words(number: int) -> str:
    name = next((known.name for known in signal.Signals if known == number), f"signal {number}")
    return f"{name}, {_SIGNAL_WORDS[name]}" if name in _SIGNAL_WORDS else name
