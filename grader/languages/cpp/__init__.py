"""C++."""

import contextlib
import functools
import re
from pathlib import Path

from grader.languages.builder import Builder, CompileError
from grader.languages.c.make import find_makefile
from grader.languages.c.native import (
    FOREIGN_FRAME,
    WINDOWS_HINT,
    NativeProgram,
    compile_first,
    compile_linked,
)
from grader.languages.cpp.function import CppFunction
from grader.languages.cpp.headers import headers_to_precompile, library_options, precompiled
from grader.languages.dialect import Code, Dialect, grammar_of
from grader.languages.paths import is_header
from grader.sandbox import Isolation

# Errors that only a newer standard gives, each with the last standard that takes the code.
_OLDER_STANDARDS = {
    r"error: reference to .(?:size|data|empty|byte|visit|any|apply|sample|format|span|ranges"
    r"|numbers|gcd|lcm|clamp|reduce|erase|midpoint|print). is ambiguous": "-std=gnu++14",
    r"error: .gets. was not declared": "-std=gnu++11",
}


class _Program(NativeProgram):
    def prepare(self, code: Code, isolation: Isolation) -> Path | None:
        units = (each for each in code.sources if not is_header(each.file.name))
        # One command builds them all, so each must start with the same headers.
        wanted = {headers_to_precompile(each.text) for each in units}
        headers = wanted.pop() if len(wanted) == 1 and not find_makefile(code) else ()
        return precompiled(headers, code.language, isolation) if headers else None

    def compile(self, builder: Builder, code: Code, prepared: Path | None) -> None:
        name, files = code.main_name, code.files()
        compile = functools.partial(compile_linked, builder, code, name, files)
        try:
            compile_first(compile, library_options(code, prepared) if prepared else [()])
        except CompileError as error:
            for sign, standard in _OLDER_STANDARDS.items():
                if re.search(sign, str(error)):
                    with contextlib.suppress(CompileError):
                        compile((standard,))
                        return
            raise


DIALECT = Dialect(
    grammar=grammar_of("c", "cpp"),
    comment="//",
    needs_main=True,
    program=_Program,
    function=CppFunction,
    exports=("function",),
    compile_hints=(WINDOWS_HINT,),
    exception=r"(?:throwing an instance of '|uncaught exception of type )(\w+(?:::\w+)*)",
    known_exceptions=(
        "std::(out_of_range|length_error|invalid_argument|logic_error|runtime_error|bad_alloc"
        "|bad_array_new_length|bad_function_call|bad_optional_access|system_error)"
    ),
    foreign_frame=FOREIGN_FRAME,
)
