"""Test files without their hidden tests, for the visible tests' run and for a kit."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.problem.suite import READ_BY_PYTEST, Suite, UnitTest
from grader.source import Source

_COMMENT = re.compile(r"\s*(#|//|/\*|\*)")


class Member(NamedTuple):
    """Something that a test file or one of its classes defines. Lines count from 1."""

    file: str
    owner: str
    name: str
    first: int  # with its decorators
    heading: int
    last: int


def members_of(test: UnitTest, members: Sequence[Member]) -> list[Member]:
    """Its function, which its class may have inherited."""
    named = [member for member in members if member.name == test.path[-1]]
    near = [member for member in named if member.file == test.file]
    owner = "".join(test.path[-2:-1])
    return [member for member in near if member.owner == owner] or near or named


def source_of(test: UnitTest, members: Sequence[Member], files: Sequence[Source]) -> str:
    """Without its decorators, which may hold the parameters of hidden tests."""
    import textwrap

    for member in members_of(test, members)[-1:]:
        text = next(file.text for file in files if file.name == member.file)
        return textwrap.dedent("\n".join(text.split("\n")[member.heading - 1 : member.last]))
    return ""


def visible_files(suite: Suite, members: Sequence[Member]) -> tuple[Source, ...]:
    """Also without what only hidden tests mention. The lines that stay keep their numbers."""
    visible = [test for test in suite.tests if not test.hidden]
    kept = {member for test in visible for member in members_of(test, members)}
    cutter = _Cutter(suite.files)
    for test in suite.tests:
        for member in set(members_of(test, members)) - kept:
            cutter.cut(member)
    shown = {test.file for test in visible}
    hidden = {test.file for test in suite.tests} - shown
    others = [member for member in members if member not in kept and not _holds(member, kept)]
    for name in list(cutter.lines):
        if suite.hides_file(name) and name not in shown | hidden:
            cutter.drop(name)
    while True:
        before = len(cutter.removed)
        for name in set(cutter.lines) - shown:
            stem = PurePosixPath(name).stem
            unused = (name in hidden or stem in cutter.removed) and not cutter.mentions(stem, name)
            if unused and not name.endswith(READ_BY_PYTEST):
                cutter.drop(name)
        for member in others:
            if member.name in cutter.removed and not cutter.mentions(member.name, member):
                cutter.cut(member)
        if len(cutter.removed) == before:
            break
    return tuple(cutter.result(file) for file in suite.files if file.name in cutter.lines)


def _holds(member: Member, others: set[Member]) -> bool:
    return any(o.file == member.file and member.first <= o.first <= member.last for o in others)


class _Cutter:
    def __init__(self, files: Sequence[Source]) -> None:
        is_code = {file.name: file.name.endswith((".py", ".java")) for file in files}
        self.lines = {f.name: f.text.split("\n") if is_code[f.name] else [] for f in files}
        self.removed: set[str] = set()  # the words of all that was taken out
        self._done: set[Member] = set()

    def drop(self, file: str) -> None:
        self._note(self.lines.pop(file))

    def cut(self, member: Member) -> None:
        if member in self._done or member.file not in self.lines:
            return
        self._done.add(member)
        lines, start = self.lines[member.file], member.first - 1
        indent = lines[start].removesuffix(lines[start].lstrip())
        while start and _COMMENT.match(lines[start - 1]):
            start -= 1
        self._note(lines[start : member.last])
        lines[start : member.last] = [""] * (member.last - start)
        if indent and member.file.endswith(".py"):
            lines[start] = f"{indent}pass"  # its class may have nothing else

    def mentions(self, word: str, beside: Member | str) -> bool:
        """Whether it is still used outside a member or a file."""
        pattern = re.compile(rf"\b{re.escape(word)}\b")
        for file, lines in self.lines.items():
            if isinstance(beside, Member) and file == beside.file:
                lines = lines[: beside.first - 1] + lines[beside.last :]
            if file != beside and pattern.search("\n".join(lines)):
                return True
        return False

    def result(self, file: Source) -> Source:
        is_cut = any(member.file == file.name for member in self._done)
        return Source(file.name, "\n".join(self.lines[file.name]).encode()) if is_cut else file

    def _note(self, lines: Sequence[str]) -> None:
        text = "\n".join(lines)
        self.removed.update(re.findall(r"\w+", text), re.findall(r"[\w-]+", text))
