"""What C and C++ share: running GCC, and building a function with its driver."""

import contextlib
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from grader import notices
from grader.languages.builder import Builder, CompileError, CompilerFailed, CompilerStopped, Launch
from grader.languages.c import project
from grader.languages.c.leniency import lenient_flags
from grader.languages.c.make import find_make, find_makefile, run_make
from grader.languages.dialect import Code, FunctionDriver, ProgramDriver, bundled_file
from grader.languages.links import Links
from grader.languages.model import Argv
from grader.languages.paths import is_header
from grader.locale import msg
from grader.syntax import Function
from grader.values.notation import write_value
from grader.values.types import NODES, Kind

WINDOWS_HINT = (
    r"\b(?:windows|conio)\.h\b|\b(?:scanf|gets|strcpy)_s\b|\b_tmain\b",
    msg(
        "windows.h, conio.h and functions such as scanf_s exist only on Windows; "
        "use the standard library"
    ),
)

LIBRARY = "grader_library.h"  # the headers that a function need not include
# The compiler's lines about the driver, and the driver's name in the linker's lines.
FOREIGN_FRAME = (
    r"^(?:In file included| +) from \S*(?:grader_\w+\.\w+|<command-line>)[:,\d]*\n"
    r"|^\S+\.o:grader_call\.\w+:|^\S*/cc\w+\.o:(?=\S)"
    r"|^\S*grader_\w+\.(?:h|c|cpp):.*\n(?:[ \d]+\|.*\n)*"
)
COMMENT = r"//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)"

_OPENING = "grader_opening.h"
_PLAIN_LONG = re.compile(r"(?<!long )\blong\b(?!\s+(?:long|double)\b)")
_CONSOLE_COMMAND = re.compile(rb'\bsystem *\( *"(?i:pause|cls|chcp|color)\b[^"\n]*" *\)')
_OVER_2_GIB = r"relocation (?:overflow|truncated)"
_FIRST_ERROR = re.compile(r"^(\S+): (?:(?:fatal )?error|sorry, unimplemented): (.*)", re.MULTILINE)
_DRIVER_FILE = re.compile(r"grader_\w+\.(?:h|c|cpp)\b")
_CALL_FILE = re.compile(r"grader_call_(\d+)\.h")
# What the driver's static assertions say, so that it can be translated.
_REASONS: dict[str, str] = {
    str(reason): reason
    for reason in (
        msg("a parameter has another type"),
        msg("the result has another type"),
        msg("the parameter that it must change is a copy; add &"),
    )
}
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


def compile_native(
    builder: Builder, main: str, files: Mapping[str, bytes], flags: Argv = (), others: Argv = ()
) -> None:
    """Huge global arrays are for the memory limit to judge, not for the linker."""
    if sys.platform == "win32":  # these would print into the answer, and on Linux they do nothing
        files = {name: _CONSOLE_COMMAND.sub(rb"system(0)", data) for name, data in files.items()}
    if any(b"bits/stdc++.h" in data for data in files.values()):  # Clang's libc++ has none
        files = {**files, "grader_include/bits/stdc++.h": bundled_file("cpp/library.h")}
        flags = (*flags, "-idirafter", "grader_include")
    try:
        builder.compile(main, files, flags, others)
    except CompilerFailed as error:
        if more := lenient_flags(str(error), files, flags):
            compile_native(builder, main, files, (*flags, *more), others)
            return
        if not re.search(_OVER_2_GIB, str(error)):
            raise
        command = builder.build_command(main, (*flags, "-mcmodel=medium", "-fuse-ld=bfd"), others)
        # The static C library cannot reach data that far away, so link dynamically.
        argv = tuple(word for word in command.argv if word != "-static" and "-archive" not in word)
        try:
            builder.make(replace(command, argv=argv), files, builder.language.artifacts)
        except CompilerFailed:
            raise CompileError(
                msg("the global arrays take over 2 GiB; make them smaller")
            ) from None


def compile_linked(
    builder: Builder, code: Code, main: str, files: Mapping[str, bytes], flags: Argv = ()
) -> None:
    """`main` is the submission's main file or includes it, and is linked with the others."""
    if sys.platform == "win32" and _PLAIN_LONG.search(re.sub(COMMENT, " ", code.text)):
        notices.warn(msg("`long` has 32 bits on Windows and 64 on Linux; write `long long`"))
    if not (code.submission.is_project or code.submission.provided):
        compile_native(builder, main, files, flags)
        return
    files = project.with_found_headers(code, project.without_other_mains(code, files))
    flags = (*flags, *project.include_options(code))

    def compile(chosen: Sequence[Code]) -> None:
        names, errors = [main, *project.units(code, chosen)], []
        for is_apart in project.ways_to_read_c(code, names):
            try:
                (first, *others), built = (
                    project.with_c_apart(builder, code, names, files)
                    if is_apart
                    else (names, files)
                )
                return compile_native(builder, first, built, flags, (*others,))
            except CompileError as error:
                errors.append(error)
        raise errors[0]

    Links(code).build(compile)


def compile_first(compile: Callable[[Argv], None], choices: Sequence[Argv]) -> None:
    """With the first of the choices of options that builds. The error is the last one's."""
    for options in choices[:-1]:
        try:
            return compile(options)
        except CompilerStopped:
            raise
        except CompileError:
            continue
    return compile(choices[-1])


class NativeProgram(ProgramDriver):
    def tools(self, code: Code) -> Sequence[Path]:
        return [find_make()] if find_makefile(code) else []

    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        makefile = find_makefile(code)
        if not (makefile and run_make(builder, code, makefile)):
            self.compile(builder, code, prepared)
        return Launch(code.main_name)

    def compile(self, builder: Builder, code: Code, prepared: Path | None) -> None:
        raise NotImplementedError


class NativeFunction(FunctionDriver):
    """One unit is compiled: the driver's headers, then the submission, then the calls."""

    headers: ClassVar[Mapping[str, str]]  # beside wire.h: each one's name in the jail, and its file
    first_header: ClassVar[str]
    with_library: ClassVar[str] = ""  # a line that goes with the library's headers
    node_structs: ClassVar[Mapping[Kind, str]]

    def calls(self, code: Code, entry: Function) -> str:
        """Defines `grader_call` and `grader_finish`, which wire.h declares."""
        raise NotImplementedError

    def sources(self, code: Code) -> dict[str, bytes]:
        return code.files()

    def library_options(self, code: Code, prepared: Path | None) -> Sequence[Argv]:
        return [("-include", LIBRARY)]

    def supplied(self, code: Code) -> str:
        """The node structs that the file may need, and does not define."""
        return "".join(
            self.node_structs[kind]
            for kind in NODES
            if (self.uses(kind) or kind in code.text) and not own_struct(code, kind)
        )

    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        name, unit = project.outermost(code), f"grader_call{code.language.extensions[0]}"
        calls = self._declarations(code, entry) + self.calls(code, self.required(entry, code))
        headers = {"grader_wire.h": "c/wire.h", **self.headers}
        files = self.sources(code) | {file: bundled_file(path) for file, path in headers.items()}
        libraries = self.library_options(code, prepared)
        untyped = "int " if code.outline["untyped_main"] else ""
        before = f"{self.supplied(code)}#define main {untyped}grader_leftover_main\n"

        def compile(opening: str, flags: Argv) -> None:
            text = f'#include "{self.first_header}"\n{opening}{before}#include "{name}"\n{calls}'
            compile_linked(builder, code, unit, files | {unit: text.encode()}, flags)

        try:
            compile_first(lambda library: compile(self.with_library, library), libraries)
        except CompileError as error:
            if isinstance(error, CompilerStopped):
                raise
            if "#include" in code.text or "typedef" in code.text:
                # A file that stands alone may use a name, such as `count`, that the library takes.
                with contextlib.suppress(CompileError):
                    compile("", ())
                    return Launch(name)
            first = _FIRST_ERROR.search(str(error))
            if first and (not _DRIVER_FILE.search(first[1]) or ".o:" in first[1]):
                raise
            # Without the calls, a missing brace is reported at the student's own last line.
            # The file stays as it is, since the compiler quotes its lines by number.
            opening = {_OPENING: f"{self.with_library}{self.supplied(code)}".encode()}
            flags = (
                *libraries[-1],
                "-include",
                _OPENING,
                *project.include_options(code),
                "-fsyntax-only",
            )
            files = project.with_found_headers(code, files) | opening
            builder.make(builder.build_command(name, flags), files, ())
            if first is None:
                raise
            raise self._cannot_call(str(error), first[2]) from None
        return Launch(name)

    def _declarations(self, code: Code, entry: Function | None) -> str:
        """Of the wanted functions that other files define."""
        lines = []
        for found in self.located(entry, code) if code.sources[1:] else ():
            file = self.file_of(found, code)
            if found and file is not code and not found.owners and not is_header(file.file.name):
                lines.append(file.text.encode()[found.place.start :].partition(b"{")[0].decode())
        return "".join(f"{line};\n" for line in lines)

    def takes_batches(self, code: Code) -> bool:
        return sys.platform != "win32"  # wire.h forks

    def _cannot_call(self, said: str, why: str) -> CompileError:
        at = _CALL_FILE.search(said)
        function = self.signature.functions[int(at[1]) % len(self.signature.functions) if at else 0]
        if re.search(r"grader|argument of unary|subscripted value", why):  # of the driver's code
            why = msg("a parameter has another type")
        return CompileError(
            msg(
                "{name} cannot be called as `{wanted}`: {why}",
                name=function.name,
                wanted=self.declaration(function),
                why=_REASONS.get(why.removeprefix("static assertion failed: ").strip('"'), why),
            )
        )

    def node_comments(self) -> str:
        """For a starter: the node structs that its functions use."""
        lines = [
            line
            for kind in NODES
            if self.uses(kind)
            for line in self.node_structs[kind].splitlines()
        ]
        return "".join(f"// {line}\n" for line in lines) + "\n" * bool(lines)


def dispatch(bodies: Iterable[Iterable[str] | None], finish: str = "") -> str:
    """The code for `calls`, from the statements that call each function, or None if it is missing.

    Each call claims a file of its own, so that a compiler's error tells whose it is.
    """
    lines = ["static void grader_call(grader_int grader_index) {"]
    for at, body in enumerate(bodies):
        lines += f'#line 1 "grader_call_{at}.h"', f"if (grader_index == {at}) {{"
        lines += *(body or ["grader_missing();"]), "}"
    return "\n".join([*lines, "}", f"static void grader_finish(void) {{ {finish} }}\n"])


def own_struct(code: Code, kind: Kind) -> str | None:
    """The type's name, where the submission defines its own TreeNode or ListNode."""
    outline = code.outline
    if kind in outline.names("class"):
        return f"struct {kind}"
    unparsed = [helper.text for helper in code.submission.helpers if helper.name in code.text]
    unparsed += (each.text for each in headers_of(code))
    if outline.has_errors or not outline.readable:
        unparsed.append(code.text)
    text = re.sub(COMMENT, " ", "\n".join(unparsed))
    if re.search(rf"\b(?:struct|class)\s+{kind}\s*\{{", text):
        return f"struct {kind}"
    is_alias = kind in outline.names("alias") or re.search(rf"\}}\s*{kind}\s*;", text)
    return str(kind) if is_alias and not has_typedef(code, kind) else None


def headers_of(code: Code) -> list[Code]:
    """The files of the submission that the main one includes, directly or not."""
    links = Links(code)
    return links.reached(code, links.included)[1:]


def has_typedef(code: Code, kind: Kind) -> bool:
    """As in `typedef struct TreeNode TreeNode;`, which defines no struct."""
    pattern = rf"typedef\s+struct\s+{kind}\b[\s\w*,]{{1,200}};"
    return any(re.search(pattern, each.text) for each in (code, *headers_of(code)))


def literal(value: Any, kind: Kind) -> str:
    """A scalar as both languages write it. Nodes have no literal, and are shown as on LeetCode."""
    if kind not in (Kind.CHAR, Kind.STR):
        return write_value(value).replace("Infinity", "INFINITY").replace("NaN", "NAN")
    quote = "'" if kind is Kind.CHAR else '"'
    escapes = {**_ESCAPES, quote: f"\\{quote}"}

    def spell(letter: str) -> str:
        if letter in escapes or letter.isprintable():
            return escapes.get(letter, letter)
        return "".join(f"\\{byte:03o}" for byte in letter.encode(errors="replace"))

    return quote + "".join(map(spell, value)) + quote
