"""C."""

import contextlib
from pathlib import Path

from grader.languages.builder import Builder, CompileError
from grader.languages.c.function import CFunction
from grader.languages.c.native import FOREIGN_FRAME, WINDOWS_HINT, NativeProgram, compile_linked
from grader.languages.dialect import Code, Dialect, grammar_of
from grader.locale import msg
from grader.syntax import Outline
from grader.tasks import Likelihood, StdioTask

_UTHASH_HINT = (
    r"unknown type name .UT_hash_handle|uthash\.h: No such file",
    msg("uthash is not installed on this judge; ask your instructor, or write your own table"),
)
# The exit code of a `void main` is whatever was left in a register.
_CALL_VOID_MAIN = b"\nint main(int c, char **v) { ((void (*)(int, char **))Main)(c, v); }\n"


class _Task(StdioTask):
    def likelihood(self, outline: Outline) -> Likelihood:
        """A file with a main is always tried as a program: it may read in a way that we miss."""
        least = Likelihood.UNLIKELY if outline["main"] else Likelihood.NONE
        return max(super().likelihood(outline), least)


class _Program(NativeProgram):
    def __init__(self, task: StdioTask) -> None:
        super().__init__(_Task(task.signature, task.needs_main))

    def compile(self, builder: Builder, code: Code, prepared: Path | None) -> None:
        name, files = code.main_name, code.files()
        if "void" in code.text and (mains := code.outline["void_main"]):
            data, start = files[name], mains[0].start
            renamed = data[:start] + data[start:].replace(b"main", b"Main", 1) + _CALL_VOID_MAIN
            with contextlib.suppress(CompileError):  # errors are shown for the text as written
                compile_linked(builder, code, name, files | {name: renamed})
                return
        compile_linked(builder, code, name, files)


DIALECT = Dialect(
    grammar=grammar_of("c"),
    comment="//",
    needs_main=True,
    program=_Program,
    function=CFunction,
    exports=("function",),
    compile_hints=(WINDOWS_HINT, _UTHASH_HINT),
    foreign_frame=FOREIGN_FRAME,
)
