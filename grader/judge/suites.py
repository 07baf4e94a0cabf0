"""Unit tests as cases. They are listed once, with the reference or with nothing to test."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader import cache, notices
from grader.errors import InputError, JudgeError
from grader.judge.cores import hold_cores
from grader.judge.endings import fault
from grader.judge.session import Session
from grader.judge.settings import Settings, limits_for
from grader.judge.toolbox import Toolbox
from grader.languages import CompileError, Execution, Language, toolchain_version
from grader.languages.suite import NEEDS_REFERENCE
from grader.languages.suite_program import SuiteProgram, open_suite
from grader.locale import msg
from grader.problem import SAMPLES, Case, Group, Problem
from grader.problem.concealing import source_of, visible_files
from grader.problem.scoring import Scoring
from grader.problem.suite import TOTAL, Suite, UnitTest
from grader.result import points
from grader.sandbox import Limits
from grader.source import Source
from grader.tasks.suite import Record

MAX_TESTS = 10_000
_PATIENCE = 3  # times the limit; `grader verify` says when the reference is only slow
# With no code to test, these can only be the fault of the tests.
_OF_THE_TESTS = ("FixtureLookupError", "ModuleNotFoundError")


def language_of(suite: Suite, settings: Settings) -> Language:
    return settings.languages.named(suite.language)


@contextlib.contextmanager
def suite_session(toolbox: Toolbox, source: Source) -> Iterator[Session]:
    """Raises CompileError when no test could run on the source."""
    problem, settings = toolbox.problem, toolbox.settings
    assert problem.suite
    language = language_of(problem.suite, settings)
    if not any(settings.languages.find(file.name) == language for file in source.files):
        raise CompileError(msg("this problem takes only {languages}", languages=language.name))
    with hold_cores():
        program = open_suite(problem, language, settings.isolation, source)
    with program:
        yield Session(toolbox, program, limits_for(problem, language))


def with_tests_listed(problem: Problem, settings: Settings) -> Problem:
    """Raises InputError for a name that fits no test, and JudgeError for tests that do not work."""
    assert problem.suite
    if problem.suite.tests:
        return problem
    language = language_of(problem.suite, settings)

    def make() -> Suite:
        notices.preparing(msg("the cases of {problem}", problem=problem.id))
        try:
            with hold_cores():
                return _Lister(problem, language, settings).suite()
        except CompileError as error:
            why: str = msg("the reference does not build: {why}", why=error)
        except JudgeError as error:
            why = str(error)
        raise JudgeError(msg("{problem}: {why}", problem=problem.id, why=why))

    key = cache.digest(problem.digest, language, toolchain_version(language), cache.code_version())
    suite = replace(cache.remember_once("cases", key, make), places=problem.suite.places)
    return replace(problem, suite=suite, groups=tuple(_groups(suite)))


def _groups(suite: Suite) -> Iterator[Group]:
    """The visible tests are the samples."""
    tests = list(zip(suite.tests, _names(suite.tests), suite.worth(suite.tests), strict=True))
    left: float = TOTAL
    for name, hidden in ((SAMPLES, False), ("hidden", True)):
        if own := [each for each in tests if each[0].hidden == hidden]:
            exact = sum(worth for _, _, worth in own)
            total = left if hidden else points(exact)
            left -= total
            parts = (
                Scoring((at,), case_score=worth and worth * total / exact)
                for at, (_, _, worth) in enumerate(own)
            )
            scoring = Scoring(tuple(parts), "sum", "always", stops=False)
            cases = tuple(Case(name, test.id.encode(), b"") for test, name, _ in own)
            yield Group(name, points(total), cases, scoring=scoring)


def _names(tests: Sequence[UnitTest]) -> list[str]:
    """As short as tells them apart. A hidden test's label would give its values away."""

    def name(test: UnitTest, depth: int, *, labelled: bool) -> str:
        is_short = labelled and not test.hidden and test.label.isprintable()
        label = test.label if is_short and 0 < len(test.label) <= 60 else test.number
        return "::".join((test.file, *test.path)[-depth:]) + (f"[{label}]" if label else "")

    names = [name(test, 1, labelled=True) for test in tests]
    for depth, labelled in ((2, True), (99, True), (99, False)):
        counts = Counter(names)
        pairs = zip(tests, names, strict=True)
        names = [name(t, depth, labelled=labelled) if counts[n] > 1 else n for t, n in pairs]
    counts = Counter(names)  # overloads in Java remain
    return [f"{name} ({at})" if counts[name] > 1 else name for at, name in enumerate(names, 1)]


class _Lister:
    def __init__(self, problem: Problem, language: Language, settings: Settings) -> None:
        self.problem, self.language, self.isolation = problem, language, settings.isolation
        self.reference = problem.references[0] if problem.references else None
        limits = limits_for(problem, language)
        self.limits: Limits = replace(limits, cpu_seconds=_PATIENCE * limits.cpu_seconds)

    def suite(self) -> Suite:
        suite = self.problem.suite
        assert suite
        with self._open(suite) as program:
            found, skipped = self._listed(program, hidden=True)
            members = program.driver.members
        if not 0 < len(found) <= MAX_TESTS:
            why = msg("`tests` should have from 1 to {most:,} tests that run", most=MAX_TESTS)
            raise InputError(msg("{problem}: {why}", problem=self.problem.id, why=why))
        suite = replace(suite, skipped=tuple(skipped))
        tests = tuple(
            replace(
                test, hidden=hidden, source=source_of(test, members, suite.files) * (not hidden)
            )
            for test, hidden in zip(found, suite.hidden_among(found), strict=True)
        )
        suite = replace(suite, tests=tests, visible_files=suite.files)
        if any(test.hidden for test in tests):
            suite = self._concealed(replace(suite, visible_files=visible_files(suite, members)))
        return suite

    def _open(self, suite: Suite) -> SuiteProgram:
        problem = replace(self.problem, suite=suite)
        return open_suite(problem, self.language, self.isolation, self.reference)

    def _listed(
        self, program: SuiteProgram, *, hidden: bool
    ) -> tuple[list[UnitTest], list[UnitTest]]:
        """The tests that count, and those that are skipped or expected to fail."""
        records, run = program.listing(self.limits, hidden=hidden)
        tests: tuple[list[UnitTest], list[UnitTest]] = ([], [])
        for record in records:
            if record.event == "fatal":
                raise JudgeError(self._why_unlisted(program, record))
            if record.event == "end":
                test = replace(UnitTest(record.id, **record.test), path=tuple(record.test["path"]))
                tests[record.status == "skipped"].append(test)
                is_wrong = record.status not in ("passed", "skipped")
                if is_wrong and (self.reference or record.exception in _OF_THE_TESTS):
                    raise JudgeError(
                        self._fails(test, program.wording.message(record, hidden=True))
                    )
        if len(records) < 2 or records[-2].event != "done":
            found = fault(Execution(run, b""), replace(self.limits, cpu_seconds=run.cpu_ms))
            why = found[1] if found else msg("exited before the test was over")
            last = next((r.id for r in reversed(records) if r.id), "")
            raise JudgeError(msg("the tests stop at '{test}': {why}", test=last, why=why))
        return tests

    def _why_unlisted(self, program: SuiteProgram, record: Record) -> str:
        if record.status in ("lacking", "unbuilt") and not self.reference:
            return NEEDS_REFERENCE
        why = record.text.strip().rpartition("\n")[2] or program.wording.message(
            record, hidden=True
        )
        return msg("the tests cannot be loaded: {why}", why=why)

    def _fails(self, test: UnitTest, why: str) -> str:
        name = "::".join((test.file, *test.path)) + f"[{test.number}]" * bool(test.number)
        if self.reference:
            return msg("the reference fails {test}: {why}", test=name, why=why)
        return msg(
            "{test} needs a fixture or a module that is not there; see `packages` and `provide`",
            test=name,
        )

    def _concealed(self, suite: Suite) -> Suite:
        """With the whole files after all, if the visible tests do not work without the others."""
        visible = {test.id for test in suite.tests if not test.hidden}
        with contextlib.ExitStack() as stack:
            try:
                program = stack.enter_context(self._open(suite))
                found = self._listed(program, hidden=False)[0] if visible else []
            except JudgeError:
                found = []
            if visible <= (listed := {test.id for test in found}):
                suite = replace(suite, shows_hidden=listed != visible)
            else:
                suite = replace(suite, visible_files=suite.files, shows_hidden=True)
                program = stack.enter_context(self._open(suite))
            # A test may rely on what an earlier one left, which is gone if only one is hidden.
            for test in suite.tests if self.reference and visible else ():
                is_checked = not (test.hidden or suite.shows_hidden)
                if not is_checked and fault(
                    program.run(test.id.encode(), self.limits), self.limits
                ):
                    why = msg("it passes only when the visible and hidden tests run together")
                    raise JudgeError(self._fails(test, why))
        return suite
