import contextlib
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from grader.languages import scan
from grader.languages.builder import Builder, CompileError, CompilerFailed, Launch
from grader.languages.dialects.plain import Dialect, Submission
from grader.languages.model import Argv

LINE_COMMENT = r"//(?:\\\n|[^\n])*+"  # a backslash carries it over to the next line
WINDOWS_HINT = {
    r"<(?:windows|conio)\.h>|\b(?:scanf|gets|strcpy)_s\b|\b_tmain\b": (
        "windows.h, conio.h and functions such as scanf_s exist only on Windows; "
        "use the standard library"
    )
}
NO_MAIN_HINT = {
    r"\A(?![\s\S]*\bmain\b)": (
        "this file has no main function; a function alone is judged only in Python, C++, Java "
        "and JavaScript"
    )
}

_BRANCH = re.compile(
    r"^[ \t]*+#[ \t]*+(?P<test>if(?:n?def)?)\b[ \t]*+(?P<name>\w*+)(?P<more>.*)"
    r"|^[ \t]*+#[ \t]*+(?P<end>endif|el)",
    re.MULTILINE,
)
_OVER_2_GIB = r"relocation (?:overflow|truncated)"
# The exit code of a `void main` is whatever was left in a register.
_CALL_VOID_MAIN = "\nint main(int c, char **v) { ((void (*)(int, char **))Main)(c, v); }\n"


class C(Dialect):
    comment = "//"
    noise = "|".join(
        [
            LINE_COMMENT,
            scan.BLOCK_COMMENT,
            r'\bR"(?P<tag>\w{0,16})\([\s\S]*?(?:\)(?P=tag)"|\Z)',
            scan.DOUBLE_QUOTED,
            rf"(?<![0-9A-Fa-f]){scan.SINGLE_QUOTED}",  # not the mark in 1'000
        ]
    )
    definition = r"(?<![\w.])(?!(?:if|for|while|switch|catch|return)\b)(\w++)\s*+\("
    body = r"\s*+(?:const\b|noexcept\b|override\b|final\b|\s)*+(?:->[^{};]*+)?\{"
    hints = WINDOWS_HINT | NO_MAIN_HINT

    def mask(self, text: str) -> str:
        return _without_dead_branches(super().mask(text))

    def build(self, builder: Builder, work: Submission, prepared: Path | None) -> Launch:
        name, text = builder.language.source_name, work.text
        if void := re.search(r"\bvoid\s++(main)\s*+\([^;{]{0,200}+\{", self.mask(text)):
            renamed = text[: void.start(1)] + "Main" + text[void.end(1) :] + _CALL_VOID_MAIN
            with contextlib.suppress(CompileError):  # errors are shown for the text as written
                compile_native(builder, name, {**work.helpers, name: renamed.encode()})
                return Launch(name)
        compile_native(builder, name, {**work.helpers, name: text.encode()})
        return Launch(name)


def compile_native(
    builder: Builder, main: str, files: Mapping[str, bytes], flags: Argv = ()
) -> None:
    """Huge global arrays are for the memory limit to judge, not for the linker."""
    try:
        builder.compile(main, files, flags)
    except CompilerFailed as error:
        if not re.search(_OVER_2_GIB, str(error)):
            raise
        command = builder.build_command(main, (*flags, "-mcmodel=medium", "-fuse-ld=bfd"))
        # The static C library is not built to lie so far from its data.
        argv = tuple(word for word in command.argv if word != "-static" and "-archive" not in word)
        try:
            builder.make(replace(command, argv=argv), files, builder.language.artifacts)
        except CompilerFailed:
            raise CompileError("the global arrays take over 2 GiB; make them smaller") from None


def _without_dead_branches(code: str) -> str:
    """Blank what `#if 0`, `#ifdef LOCAL` and `#ifndef ONLINE_JUDGE` keep from the judge."""
    defined = {"ONLINE_JUDGE", *re.findall(r"\bdefine[ \t]++(\w+)", code)}
    parts, kept, depth = [], 0, 0  # depth: of the conditionals open in a dead branch
    for line in _BRANCH.finditer(code):
        if not depth:
            if _is_false(line, defined):
                parts.append(code[kept : line.end()])
                kept, depth = line.end(), 1
        elif line["test"]:
            depth += 1
        elif depth == 1 or line["end"] == "endif":
            depth -= 1
            if not depth:
                parts.append(scan.blank(code[kept : line.start()]))
                kept = line.start()
    return "".join(parts) + code[kept:]


def _is_false(line: re.Match[str], defined: set[str]) -> bool:
    test, name = line["test"], line["name"]
    if test == "ifdef":
        return name not in defined and name.isupper() and not name.startswith("_")
    return (test, name) in (("if", "0"), ("ifndef", "ONLINE_JUDGE")) and not line["more"].strip()


DIALECT = C()
