"""Reading a verdict from how a run ended."""

import signal

from grader.languages import Execution
from grader.locale import clauses, msg
from grader.result import Verdict
from grader.sandbox import Limits, Stop

_SIGNAL_WORDS = {
    "SIGSEGV": msg("a segmentation fault: a bad index or pointer"),
    "SIGBUS": msg("a bus error: a bad memory access"),
    "SIGABRT": msg("an abort: an uncaught exception, a failed assertion or a damaged heap"),
    "SIGFPE": msg("an arithmetic error, such as a division by zero"),
    "SIGILL": msg("an illegal instruction, often a function that ends without its return"),
    "SIGTRAP": msg("a trap, often a function that ends without its return"),
    "SIGKILL": msg("a kill signal that it sent to itself"),
    "SIGTERM": msg("a termination signal"),
    "SIGALRM": msg("an alarm that it set"),
    "SIGPIPE": msg("a write to a closed pipe"),
    "SIGSYS": msg("a forbidden system call"),
    "SIGXFSZ": msg("a file that grew past the limit on scratch space"),
}


def fault(execution: Execution, limits: Limits) -> tuple[Verdict, str] | None:
    """What went wrong before the output is looked at, in words that quote none of it."""
    run = execution.run
    if run.stop is Stop.MEMORY or execution.out_of_memory:
        return Verdict.MLE, msg("needed more than {mib} MiB of memory", mib=limits.memory_mib)
    if run.stop is Stop.OUTPUT:
        return Verdict.OLE, msg("printed more than {mib} MiB", mib=limits.output_mib)
    if run.stop is Stop.SCRATCH:
        return Verdict.OLE, msg(
            "wrote too many files, or more than {mib} MiB of them", mib=limits.scratch_mib
        )
    if run.stop is Stop.PROCESSES:
        return Verdict.RE, msg(
            "started more than {most} processes and threads", most=limits.processes
        )
    if run.stop is Stop.CPU or run.cpu_ms > limits.cpu_seconds * 1000:
        return Verdict.TLE, msg(
            "used more than {seconds:g} s of CPU time", seconds=limits.cpu_seconds
        )
    if run.stop is Stop.IDLE:
        return Verdict.TLE, msg(
            "was idle: it used {cpu:.2f} s of CPU time in {wall:.1f} s, "
            "so it was sleeping or waiting for something that never came",
            cpu=run.cpu_ms / 1000,
            wall=run.wall_ms / 1000,
        )
    if run.exit_code < 0:
        ending = msg("was ended by {signal}", signal=_signal_in_words(-run.exit_code))
        return Verdict.RE, clauses(filter(None, (ending, execution.error)))
    if run.exit_code or execution.error:
        return Verdict.RE, execution.error or msg(
            "exited with code {code}, not 0", code=run.exit_code
        )
    if execution.bad_return:
        return Verdict.WA, execution.bad_return
    return None


def _signal_in_words(number: int) -> str:
    name = next((known.name for known in signal.Signals if known == number), None)
    if name in _SIGNAL_WORDS:
        return msg("{name}, {meaning}", name=name, meaning=_SIGNAL_WORDS[name])
    return name or msg("signal {number}", number=number)
