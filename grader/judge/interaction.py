"""An interactive case: the submission and the interactor talk, each in its own jail."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from grader.errors import JudgeError
from grader.judge.cases import BuiltCase
from grader.judge.cores import hold_cores
from grader.judge.endings import fault
from grader.judge.settings import limits_for
from grader.judge.toolbox import ACCEPT, CHECKER_FILES, REJECT, Toolbox
from grader.languages import Execution, Program
from grader.locale import clauses, msg
from grader.problem import Group, Tool
from grader.problem.scoring import Scoring
from grader.result import Verdict
from grader.result.dialogue import Dialogue, Speaker, Turn
from grader.sandbox import Limits, Pipes, Run, Stop
from grader.sandbox.log import Line, Log
from grader.sandbox.relay import Peer
from grader.text import excerpt, printable

_LIMITS = Limits(memory_mib=2048, output_mib=64, scratch_mib=512)
_LEAST_SECONDS, _MOST_SECONDS, _TIME_FACTOR = 10, 60, 5
_FLUSH = {
    "python": "print(..., flush=True)",
    "c": "fflush(stdout)",
    "cpp": "cout << endl, fflush(stdout)",
    "java": "out.flush()",
    "go": "writer.Flush()",
    "rust": "out.flush()",
}


@dataclass(frozen=True, kw_only=True)
class Interaction(Execution):
    """The submission's side, with what the interactor made of it."""

    interactor: Execution
    peer: Peer


def interact(
    toolbox: Toolbox, program: Program, case: BuiltCase, limits: Limits, *, alone: bool = False
) -> Interaction:
    """Raises JudgeError when the interactor fails."""
    tool = case.checker.program
    assert tool is not None
    with hold_cores():
        interactor = toolbox.program(tool, "interactor")
    ended: list[Execution] = []

    def start(pipes: Pipes) -> Run:
        execution = interactor.run(
            b"",
            peer.limits,
            args=("input", "answer", "./", *tool.args),
            files={"input": case.stdin, "answer": case.expected},
            collect=CHECKER_FILES,
            link=pipes,
        )
        ended.append(execution)
        return execution.run

    peer = Peer(start, _interactor_limits(toolbox), ACCEPT, records=not case.hidden)
    with hold_cores(alone=alone):
        execution = program.run(b"", limits, link=peer)
    assert peer.run is not None
    done = Interaction(**vars(execution), interactor=replace(ended[-1], run=peer.run), peer=peer)
    if execution.run.stop is not Stop.STARVED and (why := _failure(done)):
        culprit = toolbox.culprit(tool, "interactor")
        raise JudgeError(msg("{program} failed: {why}", program=culprit, why=why))
    return done


def _interactor_limits(toolbox: Toolbox) -> Limits:
    problem = toolbox.problem
    seconds = min(max(_TIME_FACTOR * problem.limits.cpu_seconds, _LEAST_SECONDS), _MOST_SECONDS)
    return problem.checker_limits(replace(_LIMITS, cpu_seconds=seconds))


def _failure(done: Interaction) -> str | None:
    """Of the interactor. Its words quote nothing, as the case may be hidden."""
    run, limits = done.interactor.run, done.peer.limits
    if run.stop is Stop.CUT or (not run.stop and run.exit_code in (ACCEPT, REJECT)):
        return None
    if not run.stop and done.run.stop is Stop.DEADLOCK:  # it was reading, and we ended its input
        return None
    if run.stop is Stop.STARVED:
        return msg("the machine is too busy to time a program; try with fewer jobs")
    if run.stop is Stop.IDLE:
        return msg("it neither spoke nor ended for {seconds:g} s", seconds=limits.cpu_seconds)
    found = fault(done.interactor, limits)
    if found and (run.stop or run.exit_code < 0 or done.interactor.error):
        why = found[1]
    else:
        why = msg("exited with {code}; 42 accepts and 43 rejects", code=run.exit_code)
    if done.peer.saw_end:
        return clauses([why, msg("it must exit with 43 when the submission's output ends early")])
    return why


def assess(
    toolbox: Toolbox, program: Program, case: BuiltCase, done: Interaction, limits: Limits
) -> tuple[Verdict, str, str]:
    """The verdict, a summary that quotes nothing, and a message."""
    judged, stop = done.interactor.run, done.run.stop
    rejects = not judged.stop and judged.exit_code == REJECT
    if rejects and not done.peer.saw_end:
        return _rejection(case, judged, msg("the interactor rejects the answer"))
    if stop is Stop.DEADLOCK:
        if judged.exit_code != ACCEPT and not done.peer.left_mid_line:
            _check_reference_gets_through(toolbox, case)
        words = _deadlock(program, done)
        return Verdict.TLE, words, words
    if stop is not Stop.CUT and (found := fault(done, limits)):
        return found[0], found[1], found[1]
    if rejects:
        return _rejection(case, judged, msg("it ended before it had given the right answer"))
    return Verdict.AC, "", ""


def _rejection(case: BuiltCase, judged: Run, summary: str) -> tuple[Verdict, str, str]:
    said = b"" if case.hidden else judged.files.get("teammessage.txt", b"")
    return Verdict.WA, summary, excerpt(said.strip(), 400) or summary


def _deadlock(program: Program, done: Interaction) -> str:
    if done.interactor.run.exit_code == ACCEPT:
        return msg("it gave the right answer, but then waited for more input instead of ending")
    if done.peer.left_mid_line:
        return msg(
            "it waited for a reply to a line that it had not finished: "
            "end each line with a line break, then flush the output"
        )
    call = _FLUSH.get(program.language.dialect)
    how = f" ({call})" if call else ""
    return msg(
        "it waited for the interactor, which was waiting for it: probably a forgotten flush. "
        "Flush the output after each line{how}, and read only one reply at a time",
        how=how,
    )


def _check_reference_gets_through(toolbox: Toolbox, case: BuiltCase) -> None:
    """A deadlock looks the same when it is the interactor that does not flush or reads too much."""
    problem, tool = toolbox.problem, case.checker.program
    if tool and problem.references:
        source = problem.references[0]
        try:
            reference = toolbox.program(Tool(source), "reference")
        except JudgeError:  # `grader verify` reports it
            return
        limits = limits_for(problem, reference.language)
        if interact(toolbox, reference, case, limits).run.stop is Stop.DEADLOCK:
            raise JudgeError(
                msg(
                    "{program} and the reference {file} wait for each other; "
                    "does each flush its output after every line?",
                    program=toolbox.culprit(tool, "interactor"),
                    file=source.name,
                )
            )


def scoring(group: Group, count: int) -> Scoring:
    """As in a package: the interactor may give a case less than it is worth."""
    places = tuple(range(count))
    gives: Literal["bounded", "none"] = "bounded" if group.points else "none"
    if group.scores_each:
        return Scoring(places, "sum", "always", False, group.points / count, checker_score=gives)
    return Scoring(places, case_score=group.points, checker_score=gives)


def dialogue(log: Log) -> Dialogue:
    def turns(lines: Iterable[Line]) -> Iterator[Turn]:
        for by_peer, start, length in lines:
            text = printable(start.decode(errors="replace").removesuffix("\r"))
            speaker = Speaker.INTERACTOR if by_peer else Speaker.SUBMISSION
            yield Turn(speaker, text + "…" * (length > len(start)))

    whole = (*turns(log.first), *turns(log.last))
    return Dialogue(whole, log.left_out, len(log.first) if log.left_out else 0)
