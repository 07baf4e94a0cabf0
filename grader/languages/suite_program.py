"""A submission that is built with unit tests, and answers for one test at a time.

Tests run one after another in one process, as their framework would run them, so that they share
their fixtures and its start. When one ends that process, a new one takes up the rest.
"""

import contextlib
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.errors import JudgeError
from grader.files import MIB
from grader.languages.builder import Builder, Launch
from grader.languages.dialect import Code
from grader.languages.model import Language
from grader.languages.program import Program
from grader.languages.readings import Reading
from grader.languages.suite import Order, SuiteDriver
from grader.locale import msg
from grader.problem import Problem
from grader.problem.suite import UnitTest
from grader.sandbox import Isolation, Limits, Run, Stop
from grader.source import Source, Submission
from grader.tasks import Execution, Likelihood
from grader.tasks.suite import Frame, Record, Wording, read_records
from grader.text import excerpt

# A runner times each test itself. Should a student stop that, the sandbox still ends the run.
_LIMITS_A_RUN = 10
_LISTING_SECONDS = 120
_OUT_OF_TIME = (-27, 128 + 27)  # SIGPROF, and how the Java runner spells it
_USED_UP = (Stop.PROCESSES, Stop.SCRATCH)  # a later test's calls fail, until the jail sees it
_DUMPED_FRAME = re.compile(r'(?m)^  File "(?:.*?scratch[/\\])?(.*)", line (\d{1,7}) in (.*)')


def open_suite(
    problem: Problem, language: Language, isolation: Isolation, source: Source | None
) -> "SuiteProgram":
    """Raises CompileError for the submission's fault, and JudgeError for any other."""
    driver: SuiteDriver
    if language.dialect == "java":
        from grader.languages.java.suite import JUnitDriver

        driver = JUnitDriver(problem, language, source)
    else:
        from grader.languages.python.suite import PytestDriver

        driver = PytestDriver(problem, language, source)
    mains = [driver.own[name] for name in problem.submit if name in driver.own]
    main = mains[0] if mains else Source(language.source_name, b"")
    code = Code(Submission(Source(language.source_name, main.text.encode())), language)
    with contextlib.ExitStack() as on_failure:
        builder = on_failure.enter_context(driver.open(isolation))
        driver.build_tests(builder, code)
        on_failure.pop_all()
    return SuiteProgram(builder, driver, code)


class SuiteProgram(Program):
    def __init__(self, builder: Builder, driver: SuiteDriver, code: Code) -> None:
        super().__init__(builder, Launch(""), Reading(code, driver, None, Likelihood.VERY_LIKELY))
        self.driver = driver
        self._tests = driver.suite.by_id
        words = (re.findall(r"\w+", file.text) for file in driver.suite.files)
        self.wording = Wording(driver.own, code.dialect.known_exceptions, frozenset().union(*words))
        self._waiting = dict(self._tests)
        self._finished: dict[str, Execution] = {}  # and not yet asked for
        self._by_file = False

    def run(self, stdin: bytes, limits: Limits, **_: Any) -> Execution:
        return self._task.run(stdin, lambda id: self._execute(self._tests[id.decode()], limits))

    def listing(self, limits: Limits, *, hidden: bool = True) -> tuple[list[Record], Run]:
        """Run every test that there is. Each `end` then describes its test."""
        order = Order(_secret(), None, hidden, limits.cpu_seconds, 0)
        return self._start(order, replace(limits, cpu_seconds=_LISTING_SECONDS))

    def _execute(self, test: UnitTest, limits: Limits) -> Execution:
        if test.id in self._waiting and test.id not in self._finished:
            was_by_file = self._by_file
            self._run_batch(self._batch(test), limits)
            if self._by_file != was_by_file:
                self._run_batch(self._batch(test), limits)
        if test.id not in self._finished:
            self._run_batch([test], limits, alone=True)
        self._waiting.pop(test.id, None)
        return self._finished.pop(test.id)

    def _batch(self, first: UnitTest) -> list[UnitTest]:
        """Hidden tests never share a run with visible ones, whose output the student sees."""
        return [
            test
            for test in self._waiting.values()
            if test.hidden == first.hidden
            and test.id not in self._finished
            and (test.file == first.file or not self._by_file)
        ]

    def _start(self, order: Order, limits: Limits) -> tuple[list[Record], Run]:
        command, stdin, files = self.driver.start(self._builder, order, limits)
        command = replace(command, pipe_stdout=True)  # a file could be read back, or emptied
        size = sum(len(data) + 4096 for data in files.values())  # not what the tests write
        limits = replace(limits, scratch_mib=limits.scratch_mib + size // MIB)
        run = self._builder.jail.run(command, limits, stdin, files=files)
        records = list(read_records(run.stdout, order.mark))
        if records[0].event != "up" and run.stop is not Stop.STARVED:
            said = (run.stderr or records[0].printed).strip()[-300:]
            why = records[0].text or run.stop or excerpt(said)
            raise JudgeError(msg("the test runner does not start: {why}", why=why))
        for record in records:
            self.driver.complete(record)
        return records, run

    def _run_batch(self, tests: Sequence[UnitTest], limits: Limits, *, alone: bool = False) -> None:
        """A test that is run `alone` always gets its result, and the sandbox says if it is idle."""
        proofs, hidden = {test.id: _secret() for test in tests}, tests[0].hidden
        wall = 0 if alone else limits.wall_seconds
        asked = [(test, proofs[test.id]) for test in tests]
        order = Order(_secret(), asked, hidden, limits.cpu_seconds, wall)
        seconds = limits.cpu_seconds * (2 if alone else _LIMITS_A_RUN) + self.driver.loading_seconds
        records, run = self._start(order, replace(limits, cpu_seconds=seconds))
        last, started = records[0], 0
        for record in records[:-1]:
            if record.event == "end" and proofs.get(record.id) == record.proof:
                del proofs[record.id]
                own = Run(None, 0, *_spent(last, record), record.memory or run.memory_kib, b"", b"")
                if record.spent is not None:
                    own = replace(own, cpu_ms=record.spent)
                is_short = record.ran_out or (run.stop in _USED_UP and record.status != "passed")
                if is_short and started > 1:
                    self._waiting.pop(record.id, None)  # so that it is run alone
                else:
                    self._finished[record.id] = self.wording.execution(record, own, hidden=hidden)
            started += record.event == "start"
            last = record
        if not proofs:
            return
        cut_short = self._cut_short(run, last, limits)
        loading = not any(record.event == "ready" for record in records)
        # What a jail measures is the whole run's, and a wait may have been for a busy machine.
        is_sure = cut_short.stop is not Stop.STARVED and (
            run.stop is None or (started <= 1 and run.stop is not Stop.CPU)
        )
        if loading and any(test.file != tests[0].file for test in tests):
            self._by_file = True
        elif loading and (is_sure or alone):
            batch = tests if cut_short.stop is Stop.STARVED else (*tests, *self._batch(tests[0]))
            for test in (test for test in batch if test.file == tests[0].file):
                self._finished[test.id] = self._ended(cut_short, records[-1], hidden, loading=True)
        elif alone or (is_sure and last.event == "start" and last.id in proofs):
            id = tests[0].id if alone else last.id
            self._finished[id] = self._ended(cut_short, records[-1], hidden, loading=False)

    def _cut_short(self, run: Run, last: Record, limits: Limits) -> Run:
        """The part of a run since its last record."""
        cpu, wall = _spent(last, Record("", cpu=run.cpu_ms, wall=run.wall_ms))
        stop, most = run.stop, limits.cpu_seconds * 1000
        if stop is None and run.exit_code in _OUT_OF_TIME:
            stop = Stop.CPU
        elif stop is None and run.exit_code == 1 and b"Timeout (" in run.stderr:
            stop = Stop.IDLE if cpu < wall / 100 else Stop.STARVED
        cpu = max(cpu, most) if stop is Stop.CPU else min(cpu, wall)
        return replace(run, stop=stop, cpu_ms=cpu, wall_ms=wall)

    def _ended(self, run: Run, tail: Record, hidden: bool, *, loading: bool) -> Execution:
        error = None
        if run.stop is None and run.exit_code >= 0:
            error = msg("exited in the middle of the test, with code {code}", code=run.exit_code)
            if loading:
                error = msg("exited while it was being imported")
        if hidden:
            return Execution(run, b"", error=error and msg("exited before the test was over"))
        dumped = _DUMPED_FRAME.findall(run.stderr.decode(errors="replace"))
        known = {*self.driver.own, *(file.name for file in self.driver.suite.files)}
        where = Record("", frames=[Frame(file, int(line), name) for file, line, name in dumped])
        self.driver.complete(where)
        where.frames = [frame for frame in where.frames if frame.file in known][:8][::-1]
        account = self.wording.account(where).encode()
        return Execution(run, account, excerpt(tail.printed), error=error)


def _spent(start: Record, end: Record) -> tuple[float, float]:
    return max(end.cpu - start.cpu, 0), max(end.wall - start.wall, 0)


def _secret() -> str:
    return os.urandom(8).hex()
