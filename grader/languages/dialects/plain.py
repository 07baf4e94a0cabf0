"""The dialect of a language of which nothing is known but its data, and the base of the others."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.errors import suggest
from grader.languages import scan, wire
from grader.languages.builder import Builder, CompileError, Launch
from grader.languages.model import Language
from grader.problem.signature import Signature
from grader.sandbox import Isolation
from grader.source import Source

_MAX_FUNCTIONS = 2000


@dataclass(frozen=True)
class Submission:
    text: str
    helpers: Mapping[str, bytes]
    signature: Signature | None  # None for a program


class Dialect:
    comment = ""
    has_functions = False
    needs_main = False
    nothing = "null"

    # Patterns. All but `noise` see code whose comments and strings are blanked.
    noise = ""  # comments and strings
    definition = ""  # a function's name as a group, up to its opening parenthesis
    body = ""  # what follows a definition's parameters
    reads_stdin = ""
    acts_alone = ""  # a sign of a program: a `main`, or printing
    hints: Mapping[str, str] = {}  # for code that does not build: what to say when each is found

    # Patterns for stderr.
    exception = ""  # its name as a group
    known_exceptions = ""  # those that may be named for a hidden case
    exception_hints: Mapping[str, str] = {}
    foreign_frame = ""  # lines of a trace that are not the student's
    innermost_first = True

    def text(self, source: Source) -> str:
        return source.text

    def mask(self, text: str) -> str:
        return scan.mask(text, self.noise)

    def functions(self, code: str) -> Iterator[scan.Function]:
        matches = re.finditer(self.definition, code, re.MULTILINE) if self.definition else ()
        for _, match in zip(range(_MAX_FUNCTIONS), matches, strict=False):
            parameters, end = scan.parameters(code, match.end() - 1)
            if re.match(self.body, code[end : end + 200]):
                group = match.lastindex or 0
                yield scan.Function(match[group], match.start(group), parameters)

    def namesakes(self, code: str, signature: Signature) -> list[scan.Function]:
        """The functions with the signature's name, the likeliest first."""
        wanted = scan.fold(signature.name)
        found = (f for f in self.functions(code) if scan.fold(f.name) == wanted)
        count = len(signature.args)
        return sorted(
            found,
            key=lambda f: (not f.takes(count), len(f.parameters), f.name != signature.name),
        )

    def callables(self, code: str, signature: Signature) -> list[scan.Function]:
        """The namesakes that take the signature's arguments. Raises CompileError for none."""
        found = self.namesakes(code, signature)
        if fitting := [f for f in found if f.takes(len(signature.args))]:
            return sorted(
                fitting[:8], key=lambda f: "Solution" not in scan.types_around(code, f.start)
            )
        wanted = self.declaration(signature)
        if found:
            raise CompileError(f"{found[0].name} has the wrong parameters; it should be `{wanted}`")
        near = suggest(signature.name, {f.name for f in self.functions(code)})
        near = near.replace("did you mean", "is it misspelled as")
        raise CompileError(f"the function `{wanted}` is missing{near}")

    def prepare(self, language: Language, isolation: Isolation, work: Submission) -> Path | None:
        """A folder, made once, that the build of this submission will read."""
        return None

    def build(self, builder: Builder, work: Submission, prepared: Path | None) -> Launch:
        name = builder.language.source_name
        files = {**work.helpers, name: work.text.encode()}
        if builder.language.build:
            builder.compile(name, files)
        builder.jail.add_files(files)
        return Launch(name)

    def declaration(self, signature: Signature) -> str:
        return str(signature)

    def function_starter(self, signature: Signature) -> str:
        raise NotImplementedError

    def encode(self, signature: Signature, args: Sequence[Any]) -> bytes:
        """The arguments as this dialect's driver reads them."""
        return wire.to_tokens(signature, args)


def driver(name: str) -> bytes:
    return (Path(__file__).parent.parent / "drivers" / name).read_bytes()


DIALECT = Dialect()
