"""Finding the places where a built submission breaks the rules."""

import contextlib
from collections.abc import Sequence

from grader import notebook
from grader.errors import JudgeError
from grader.judge.rules.copies import code_of
from grader.judge.rules.matching import is_about, may_be_about
from grader.judge.rules.recursion import Recursion
from grader.judge.session import Session
from grader.languages.usage import SCOPINGS, files_of
from grader.locale import msg
from grader.problem import Group
from grader.problem.rules import ITERATION, RECURSION, Rule
from grader.result.violation import Violation
from grader.syntax import fold
from grader.syntax.usage import File, Routine, Usage, Use, reached, read_usage
from grader.text import printable

_MOST_PLACES = 5  # that are listed for one rule


def find_violations(
    session: Session, groups: Sequence[Group], *, is_whole: bool = True
) -> dict[Rule, list[Violation]]:
    """Of each broken rule. `is_whole`: the groups are all that the instructor has.

    Raises JudgeError where it cannot be told, so that a person decides.
    """
    problem = session.toolbox.problem
    if not problem.rules:
        return {}
    code = code_of(session)
    language = code.language
    if language.dialect not in SCOPINGS:
        raise JudgeError(
            msg(
                "this problem has rules, and they cannot be checked in {language}",
                language=language.name,
            )
        )
    files = files_of(code)
    usage = read_usage(files, SCOPINGS[language.dialect])
    if usage is None:
        raise JudgeError(msg("the source is too large or too odd to check the rules in it"))
    with contextlib.closing(Recursion(session, files, usage, groups, is_whole)) as recursion:
        checker = _Checker(session, files, usage, recursion)
        broken = {rule: found for rule in problem.rules if (found := checker.violations(rule))}
    if not any(rule.penalty is None and not rule.function for rule in broken):
        for doubt in checker.doubts:
            raise JudgeError(doubt)
    return broken


class _Checker:
    def __init__(
        self, session: Session, files: Sequence[File], usage: Usage, recursion: Recursion
    ) -> None:
        self.usage, self.recursion = usage, recursion
        self.texts = {file.name: file.text for file in files if not file.given}
        self.doubts: list[str] = []
        problem = session.toolbox.problem
        wanted = problem.signature.functions if problem.signature else ()
        self.entries = self._named(*(each.name for each in wanted)) or self._named("main")
        is_driven = problem.suite or any(file.given for file in files)  # by code that may call any
        everything = range(len(usage.functions)) if is_driven and not wanted else ()
        self.roots = {*self.entries, *self._named("main"), *usage.started, *everything}

    def violations(self, rule: Rule) -> list[Violation]:
        functions = self.usage.functions
        entries = self._named(rule.function) if rule.function else self.entries
        if rule.function and not entries:  # its cases fail, which says enough
            return []
        live = reached(entries if rule.function else self.roots, lambda at: functions[at].calls)
        required = rule.required and rule.construct != ITERATION
        found: Sequence[Use | Routine]
        if rule.construct in (RECURSION, ITERATION):
            found = self.recursion.find(live, rule.function, required=required)
        else:
            uses = (use for use in self.usage.uses if not rule.function or use.function in live)
            found = [use for use in uses if is_about(rule, use)]
            # What could not be parsed may hold a use, or the student's own definition.
            is_sure = any(required or rule.construct or use.path[1:] for use in found)
            if not is_sure and self._is_in_doubt(rule):
                return []
        if not required:
            places = list(dict.fromkeys((each.file, each.line) for each in found))
            return [self._violation(rule, *place) for place in places[:_MOST_PLACES]]
        places = [(functions[at].file, functions[at].line) for at in entries]
        file, line = places[0] if places else (next(iter(self.texts)), 1)
        return [] if found else [self._violation(rule, file, line)]

    def _named(self, *names: str) -> list[int]:
        wanted = set(map(fold, names))
        return [at for at, each in enumerate(self.usage.functions) if fold(each.name) in wanted]

    def _is_in_doubt(self, rule: Rule) -> bool:
        for use in self.usage.unclear:
            if may_be_about(rule, use.path[0]):
                self.doubts.append(
                    msg(
                        "{place} cannot be parsed, so the rule about {thing} cannot be checked",
                        place=self._place(use.file, use.line),
                        thing=rule.subject,
                    )
                )
                return True
        return False

    def _place(self, file: str, line: int) -> str:
        if not notebook.is_notebook(file):
            return msg("{file}, line {line}", file=printable(file), line=line)
        cell, line = notebook.place(self.texts[file], line)
        return msg("{file}, cell {cell}, line {line}", file=printable(file), cell=cell, line=line)

    def _violation(self, rule: Rule, file: str, line: int) -> Violation:
        message = msg("It uses {thing}, which is not allowed.", thing=rule.subject)
        if rule.construct == ITERATION:
            message = msg("It must not use recursion, but a function is called from within itself.")
        elif rule.construct == RECURSION and rule.required:
            message = msg("It must use recursion, but no function is called from within itself.")
        elif rule.required:
            message = msg("It must use {thing}, and does not.", thing=rule.subject)
        return Violation(rule.name, file, line, message, rule.penalty, self._place(file, line))
