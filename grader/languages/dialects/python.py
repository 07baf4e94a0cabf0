import builtins
import contextlib
import marshal
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.languages import scan
from grader.languages.builder import Builder, Launch
from grader.languages.dialects.plain import Dialect, Submission, driver
from grader.problem.signature import Signature, Type
from grader.source import Source

_COOKIE = re.compile(r"\A((?:[^\n]*\n)??[ \t\f]*#[^\n]*?)coding(?=[:=][ \t]*([-\w.]+))")
_STRING = (
    r'''(?:"""(?:[^"\\]|\\[\s\S]|"(?!""))*+(?:""")?|'''
    r"""'''(?:[^'\\]|\\[\s\S]|'(?!''))*+(?:''')?|"""
    f"{scan.DOUBLE_QUOTED}|{scan.SINGLE_QUOTED})"
)
_TYPES = {"long": "int", "char": "str"}
_DEFAULTS = {"float": "0.0", "bool": "False", "char": '"?"', "str": '""'}
# Each case compiles its script anew, so the script only loads what the build has compiled.
_LOADER = b"""\
import marshal
with open(__file__[:-2] + "bin", "rb") as file: code, *plan = marshal.loads(file.read())
exec(code)
"""


class Python(Dialect):
    comment = "#"
    has_functions = True
    nothing = "None"

    noise = rf"#[^\n]*|(?P<template>\b(?:[fF][rR]?|[rR][fF]){_STRING})|{_STRING}"
    definition = r"\bdef[ \t]++(\w++)[ \t]*+\("
    reads_stdin = (
        r"(?<![\w.])(?<!def )(?:raw_)?input[ \t]*\(|\bfileinput\b|/dev/fd/0"
        r"|\b(?!(?<=input = sys\.)stdin\.readline$)(?:__)?stdin"  # an alias alone reads nothing
        r"|\b(?:(?:fd)?open|os\.read|FileIO|mmap)\(\s*+0\b|\biter\(input,|^\w++ *+= *+input *+$"
        r"|\bbuiltins\.input\b|\bdef \w++\([^()\n]{0,80}= ?input\b"
    )
    acts_alone = r"\bprint\b|\bstdout\b"
    hints = {  # noqa: RUF012
        r"(?:^|:)[ \t]*+print[ \t]++[^\s(=]|^[ \t]*+print[ \t]{2,}+$|\bexcept [\w.]+, *\w+:|<>": (
            "this looks like Python 2, and the judge runs Python 3: write print(x), not print x"
        )
    }

    exception = r"^(?:  File .*|    .*|  \[Previous .*)\n([A-Za-z_][\w.]*+)(?::|$)"
    exception_hints = {  # noqa: RUF012
        r"^NameError: name '(raw_input|xrange|unicode|long)'|attribute '(maxint|iteritems)'": (
            "this looks like Python 2, and the judge runs Python 3"
        ),
        "^EOFError: EOF when reading": "it read more lines than the input has",
        "^TypeError: .* with self, or": "a method needs `self` first, and a bare function has none",
        "^ModuleNotFoundError": "only the standard library can be imported",
    }
    known_exceptions = "|".join(
        name
        for name, value in vars(builtins).items()
        if isinstance(value, type) and issubclass(value, BaseException)
    )
    foreign_frame = r'^  File "[^"\n]*grader_\w+\.py", line .*\n(?:    .*\n)*'
    innermost_first = False

    def text(self, source: Source) -> str:
        """The jail gets UTF-8, so a coding line is obeyed here and then disarmed."""
        text = source.text
        if cookie := _COOKIE.match(text):
            with contextlib.suppress(LookupError, ValueError):
                declared = source.data.decode(cookie[2])
                if _COOKIE.match(declared) and not _is_utf8(source.data):
                    text = declared.replace("\r\n", "\n").replace("\r", "\n")
        return _COOKIE.sub(r"\1Coding", text)

    def functions(self, code: str) -> Iterator[scan.Function]:
        for function in super().functions(code):
            first = function.parameters[0].partition(":")[0].strip() if function.parameters else ""
            own = function.parameters[first in ("self", "cls", "this") :]
            yield replace(function, parameters=own)
        for match in re.finditer(r"^(\w++) *+= *+lambda\b([^:\n]*+):", code, re.MULTILINE):
            yield scan.Function(match[1], match.start(), scan.parameters(f"({match[2]})", 0)[0])

    def build(self, builder: Builder, work: Submission, prepared: Path | None) -> Launch:
        """Even checking the syntax is done in the jail: a source can make the compiler swell."""
        name, signature = builder.language.source_name, work.signature
        files = {**work.helpers, name: work.text.encode()}
        files["grader_check.py"] = driver("python_check.py")
        if signature:
            files["grader_function.py"] = driver("python_function.py")
            files |= {"grader_plan.py": driver("python_plan.py"), "grader_load.py": _LOADER}
            launch = Launch("grader_load.py")
            check = Launch("grader_plan.py", args=(name, signature.name, str(len(signature.args))))
        else:
            launch, check = Launch(name), Launch("grader_check.py", args=(name,))
            if work.helpers:
                files["grader_main.py"] = driver("python_main.py")
                launch = Launch("grader_main.py", args=(name,))
        builder.jail.add_files(files)
        command = builder.command(builder.language.run, check, builder.limits)
        run = builder.make(command, {}, ["grader_load.bin"] if signature else [])
        if signature:
            self.callables(self.mask(work.text), signature)
        if launch.source == name:
            return launch
        # The sandbox cannot see through a driver to what the code behind it imports.
        texts = b"\n".join([b"_json", run.stdout, files[name], *work.helpers.values()])
        words = set(re.findall(r"\w+", texts.decode(errors="replace")))
        return replace(launch, imports=sys.stdlib_module_names & words)

    def declaration(self, signature: Signature) -> str:
        args = "".join(f", {name}: {_type(type)}" for name, type in signature.args)
        return f"def {signature.name}(self{args}) -> {_type(signature.returns)}"

    def function_starter(self, signature: Signature) -> str:
        returns = signature.returns
        default = "[]" if returns.depth else _DEFAULTS.get(returns.leaf, "0")
        return f"class Solution:\n    {self.declaration(signature)}:\n        return {default}\n"

    def encode(self, signature: Signature, args: Sequence[Any]) -> bytes:
        return marshal.dumps(list(args))


def _type(type: Type) -> str:
    return str(replace(type, leaf=_TYPES.get(type.leaf, type.leaf)))


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


DIALECT = Python()
