"""The check of an interactor: it must reject, and survive, the programs that beginners write."""

from grader.authoring.findings import Check, Finding
from grader.authoring.runner import Runner
from grader.errors import JudgeError
from grader.judge import open_session
from grader.locale import joined, msg
from grader.result import Verdict
from grader.source import Source

_PROGRAMS = {
    msg("a program that prints nothing"): b"pass\n",
    msg("a program that prints an empty line"): b"print()\n",
    msg("a program that prints words"): b"print('Enter your guess:')\n",
    msg("a program that prints bytes that are not text"): b"open(1, 'wb').write(b'\\xff\\n')\n",
}


def check_interactor(runner: Runner) -> list[Finding]:
    check = Check("interactor")
    # A package was made for another judge, whose staff would sort these out by hand.
    report = check.warning if runner.problem.package else check.fault
    findings = []
    for name, code in _PROGRAMS.items():
        with open_session(runner.toolbox, Source("naive.py", code)) as session:
            try:
                for group in runner.problem.groups:
                    outcomes = map(session.judge, runner.groups[group.name])
                    if all(each.verdict is Verdict.AC for each in outcomes) and group.points:
                        earns = msg("{program} passes {group}", program=name, group=group.name)
                        findings.append(report(earns))
            except JudgeError as error:
                cause = str(error)
                findings.append(
                    report(joined(": ", [msg("{program} gets JE", program=name), cause]))
                )
    success = msg("rejects programs that say nothing, or nonsense")
    return check.conclude(findings[:1], None if findings else success)
