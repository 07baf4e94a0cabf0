"""What a language needs beyond its entry in languages.yaml: a grammar, drivers and hints.

The base classes serve a course's own language, of which nothing is known but its entry.
"""

import difflib
import importlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from grader.languages.builder import Builder, CompileError, Launch
from grader.languages.model import Language
from grader.languages.paths import harmless, is_header, is_test
from grader.languages.quick import QuickStart
from grader.locale import msg
from grader.sandbox import Command, Isolation, Limits
from grader.source import Source, Submission
from grader.syntax import Function, Grammar, Outline, fold, read_outline
from grader.tasks import Convention, FunctionTask, Likelihood, StdioTask, Task
from grader.values.notation import write_value
from grader.values.signature import Call, Declaration, Signature
from grader.values.types import NONE, Kind, Type

FOLDER = Path(__file__).parent
MAX_ENTRY_POINTS = 4  # that are tried for one task; each may cost a build


@dataclass(frozen=True)
class Code:
    """A submission in its language. It is decoded once, and parsed once if at all."""

    submission: Submission
    language: Language

    @cached_property
    def dialect(self) -> "Dialect":
        return dialect_of(self.language)

    @cached_property
    def text(self) -> str:
        return self.dialect.text(self.submission.main)

    @cached_property
    def outline(self) -> Outline:
        grammar = self.dialect.grammar
        return read_outline(self.text, grammar) if grammar else Outline()

    @property
    def file(self) -> Source:
        return self.submission.main

    @property
    def is_provided(self) -> bool:
        """Whether the main file is the instructor's."""
        return any(file.name == self.file.name for file in self.submission.provided)

    @cached_property
    def sources(self) -> list["Code"]:
        """Each source file as if it were the main one, this one first.

        An author's helpers are left out: they are only laid beside the program.
        """
        submission = self.submission
        others = (*submission.helpers * submission.is_project, *submission.provided)
        return [self] + [
            self._starting_at(file)
            for file in others
            if file.name != self.file.name and self.language.is_source(file.name)
        ]

    def _starting_at(self, main: Source) -> "Code":
        submission = self.submission
        own = (*[submission.main] * (not self.is_provided), *submission.helpers)
        helpers = tuple(file for file in own if file is not main)
        return Code(replace(submission, main=main, helpers=helpers, is_project=True), self.language)

    def files(self, text: str | None = None, name: str = "") -> dict[str, bytes]:
        """For the jail. `text` and `name` replace those of the main file."""
        others = (*self.submission.helpers, *self.submission.provided)
        texts = {each.file.name: each.text.encode() for each in self.sources[1:]}
        files = {
            self.jail_name(file.name): texts.get(file.name) or file.data
            for file in others
            if file is not self.file
        }
        return files | {name or self.main_name: (text or self.text).encode()}

    def jail_name(self, path: str) -> str:
        """A file keeps its path, unless that could mislead a compiler."""
        language = self.language
        path = re.sub(r"grader_(?=\w+\.\w+/)", "Grader_", path)  # a folder named as our file
        if not language.is_compiled:
            return path
        if path.partition("/")[0] in language.artifacts:
            path = f"x{path}"
        if not language.is_source(path) or is_header(path):
            return path
        base, dot, extension = harmless(path).strip().rpartition(".")
        return base + dot + extension.lower()

    def name_of(self, source: "Code") -> str:
        """What one of `sources` is called in the jail."""
        return self.main_name if source is self else self.jail_name(source.file.name)

    @property
    def main_name(self) -> str:
        """Of the main file in the jail."""
        if not self.submission.is_project:
            return self.language.source_name
        return harmless(self.jail_name(self.file.name))


class Driver:
    """Builds submissions for one task in one language."""

    task: Task

    def entry_points(self, code: Code) -> Sequence[tuple[Function | None, Likelihood]]:
        """Where a run could start, the likeliest first. None leaves it to the language."""
        return [(None, Likelihood.VERY_LIKELY)]

    def prepare(self, code: Code, isolation: Isolation) -> Path | None:
        """A folder, made once for all submissions, that this build will read."""
        return None

    def tools(self, code: Code) -> Sequence[Path]:
        """Programs that this build runs, beside the language's own."""
        return ()

    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        name, files = code.main_name, code.files()
        if code.language.build:
            others = (
                code.name_of(each) for each in code.sources[1:] if not is_test(each.file.name)
            )
            builder.compile(
                name, files, others=tuple(others) * ("{sources}" in code.language.build)
            )
        builder.jail.add_files(files)
        return Launch(name)

    def quick_start(
        self, builder: Builder, code: Code, command: Command, limits: Limits
    ) -> QuickStart | None:
        """A way to run `command` that starts sooner."""
        return None

    def takes_batches(self, code: Code) -> bool:
        """Whether one run can take many inputs, with nothing of one left for the next."""
        return False

    def starter(self, language: Language) -> str:
        return language.starter


class ProgramDriver(Driver):
    def __init__(self, task: StdioTask) -> None:
        self.task = task


class FunctionDriver(Driver):
    task: FunctionTask
    convention: ClassVar[Convention]
    construction: ClassVar[str] = "obj = {call}"  # how `spell_call` makes an object of class {name}

    def __init__(self, signature: Signature) -> None:
        self.signature = signature
        self.task = FunctionTask(signature, self.convention)

    def can_express(self, type: Type) -> bool:
        """Asked of each type in the signature, and of each type inside one."""
        return True

    def takes_batches(self, code: Code) -> bool:
        return True

    def refused_type(self) -> Type | None:
        """A type of the signature that this language has no way to write."""
        return next((type for type in self._types() if not self.can_express(type)), None)

    def uses(self, kind: Kind) -> bool:
        return any(type.kind is kind for type in self._types())

    def _types(self) -> Iterator[Type]:
        for function in self.signature.functions:
            for _, type in function.args:
                yield from type.walk()
            if function.returns != NONE:
                yield from function.returns.walk()

    def declaration(self, function: Declaration) -> str:
        """The first line of a function or a method, as a student should write it."""
        return str(function)

    def spell_value(self, value: Any, type: Type) -> str:
        return write_value(value)

    def spell_name(self, function: Declaration) -> str:
        return function.name

    def spell_arguments(self, call: Call) -> str:
        types = (type for _, type in self.signature.function(call.name).args)
        return ", ".join(map(self.spell_value, call.args, types))

    def spell_call(self, calls: Sequence[Call]) -> str:
        """A case in this language, one call a line."""
        lines = [
            f"{self.spell_name(self.signature.function(call.name))}({self.spell_arguments(call)})"
            for call in calls
        ]
        if self.signature.is_class:
            lines = [
                self.construction.format(name=self.signature.name, call=lines[0]),
                *(f"obj.{line}" for line in lines[1:]),
            ]
        return "\n".join(lines)

    def entry_points(self, code: Code) -> Sequence[tuple[Function | None, Likelihood]]:
        found = self.task.candidates(code.outline)
        entries = [(function, Likelihood.LIKELY) for function in found]
        guess = self.task.guess(code.outline)
        if guess and not any(function.owners == guess.owners for function in found):
            entries.append((guess, Likelihood.UNLIKELY))
        return entries or [(None, Likelihood.LIKELY)]

    def linked(self, code: Code) -> Sequence[Code]:
        """The files whose functions the driver can call, the main one first."""
        others = (each for each in code.sources[1:] if not is_test(each.file.name))
        return [code, *sorted(others, key=lambda each: (each.is_provided, len(each.file.name)))]

    def file_of(self, found: Function | None, code: Code) -> Code:
        """The file that defines a function which `located` gave."""
        return next((each for each in self.linked(code) if found in each.outline.functions), code)

    def located(self, entry: Function | None, code: Code) -> list[Function | None]:
        """Where each of the signature's functions is, or None. Not for a class."""

        def locate(wanted: Declaration) -> Function | None:
            if entry and fold(entry.name) == fold(wanted.name):
                return entry
            in_files = (self.task.candidates(file.outline, wanted) for file in self.linked(code))
            found: list[Function] = next(filter(None, in_files), [])
            beside = [each for each in found if entry and each.owners == entry.owners]
            return next(iter(beside or found), None) or self.task.guess(code.outline, wanted)

        return [locate(wanted) for wanted in self.signature.functions]

    def member(self, code: Code, wanted: Declaration, owner: str | None, *names: str) -> Function:
        """A method or constructor of the class, by its own name or one of `names`.

        `owner` is None for one that stands outside the class. Raises CompileError.
        """
        outline, owners = code.outline, (owner,) if owner else ()
        for name in names or (wanted.name,):
            for file in self.linked(code):
                for found in self.task.candidates(file.outline, replace(wanted, name=name)):
                    if found.owners[-1:] == owners:
                        return found
        if outline.has_errors:  # the compiler will say what is wrong
            return Function(names[0] if names else self.spell_name(wanted), owners)
        raise CompileError(
            msg("the function `{wanted}` is missing", wanted=self.declaration(wanted))
        )

    def wrong_parameters(self, function: Declaration, name: str = "") -> CompileError:
        return CompileError(
            msg(
                "{name} has the wrong parameters; it should be `{wanted}`",
                name=name or self.spell_name(function),
                wanted=self.declaration(function),
            )
        )

    def required(self, entry: Function | None, code: Code) -> Function:
        """Raises a CompileError that gives the wanted declaration when there is no function."""
        if entry:
            return entry
        if self.signature.is_class:
            raise CompileError(
                msg(
                    "the class {name} is missing; it should have `{wanted}`",
                    name=self.signature.name,
                    wanted="`, `".join(map(self.declaration, self.signature.functions)),
                )
            )
        for function in self.signature.functions:
            if found := self.task.same_name(code.outline, function):
                raise self.wrong_parameters(function, found[0].name)
        wanted = self.declaration(self.signature.functions[0])
        names = {function.name.casefold(): function.name for function in code.outline.functions}
        if near := difflib.get_close_matches(self.signature.name.casefold(), names, n=1):
            raise CompileError(
                msg(
                    "the function `{wanted}` is missing; is it misspelled as '{name}'?",
                    wanted=wanted,
                    name=names[near[0]],
                )
            )
        raise CompileError(msg("the function `{wanted}` is missing", wanted=wanted))


@dataclass(frozen=True, kw_only=True)
class Dialect:
    grammar: Grammar | None = None
    comment: str = ""
    needs_main: bool = False
    program: type[ProgramDriver] = ProgramDriver
    function: type[FunctionDriver] | None = None
    # The captures that name what a file defines for the others. Without any, files import each
    # other by their own names.
    exports: tuple[str, ...] = ()

    # Regular expressions for what the compiler and the runtime print.
    compile_hints: tuple[tuple[str, str], ...] = ()  # each with what to say when it is found
    exception: str = ""  # its name is the group
    known_exceptions: str = ""  # those that may be named for a hidden case
    exception_hints: tuple[tuple[str, str], ...] = ()
    foreign_frame: str = ""  # lines of a stack trace that are not the student's
    innermost_first: bool = True  # the order of a stack trace

    def text(self, source: Source) -> str:
        return source.text

    def declared_main(self, files: Mapping[str, Source]) -> Sequence[str]:
        """The paths that a project's manifest gives for its entry point."""
        return ()

    def drivers(self, signature: Signature | None) -> list[Driver]:
        """One for each task that the problem offers and this language can do."""
        drivers: list[Driver] = []
        if signature is None or signature.layout:
            drivers.append(self.program(StdioTask(signature, self.needs_main)))
        if signature and self.function and not (driver := self.function(signature)).refused_type():
            drivers.append(driver)
        return drivers

    def spell_call(self, signature: Signature, calls: Sequence[Call]) -> str:
        """A case as a student of this language would write it, or else in our notation."""
        if self.function and not (driver := self.function(signature)).refused_type():
            return driver.spell_call(calls)
        return replace(signature, layout=None).write(calls).decode().rstrip("\n")


def dialect_of(language: Language) -> Dialect:
    if language.dialect == "plain":
        return Dialect()
    dialect: Dialect = importlib.import_module(f"{__package__}.{language.dialect}").DIALECT
    return dialect


def spell_call(language: Language, signature: Signature, calls: Sequence[Call]) -> str:
    return dialect_of(language).spell_call(signature, calls)


def why_not_offered(language: Language, signature: Signature) -> str:
    """Why `Dialect.drivers` leaves out a style."""
    function = dialect_of(language).function
    if function is None:
        if signature.layout:
            return msg("{language} is judged as a program only", language=language.name)
        return msg(
            "{language} is judged as a program only, and this problem takes no programs",
            language=language.name,
        )
    if type := function(signature).refused_type():
        return msg(
            "{language} cannot express the type {type}, which this problem uses; "
            "choose another language",
            language=language.name,
            type=type,
        )
    return msg("this problem takes no programs; write what its statement declares")


def grammar_of(*names: str) -> Grammar:
    """The grammar of the last of these languages, with the queries of them all."""
    return Grammar(f"tree_sitter_{names[-1]}", tuple(FOLDER / n / "syntax.scm" for n in names))


def bundled_file(path: str) -> bytes:
    return (FOLDER / path).read_bytes()
