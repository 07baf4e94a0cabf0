import contextlib
import re
from pathlib import Path

from grader.languages import scan
from grader.languages.builder import OVER_LIMIT, Builder, CompileError, Launch
from grader.languages.dialects.c import WINDOWS_HINT, C, compile_native
from grader.languages.dialects.cpp_precompiled import (
    HEADER,
    WHOLE_LIBRARY,
    headers_to_precompile,
    precompiled,
)
from grader.languages.dialects.plain import Submission, driver
from grader.languages.model import Language
from grader.problem.signature import Signature, Type
from grader.sandbox import Isolation

_OWN_FILE = re.compile(r"grader_\w+\.(?:h|cpp)")
# What a later standard breaks in code that older compilers take, and the last standard before it.
_OLDER_STANDARDS = {
    r"error: reference to .(?:size|data|empty|byte|visit|any|apply|sample|format|span|ranges"
    r"|numbers|gcd|lcm|clamp|reduce|erase|midpoint|print). is ambiguous": "-std=gnu++14",
    r"error: .gets. was not declared": "-std=gnu++11",
}
_TYPES = {"long": "long long", "float": "double", "str": "string"}
_DEFAULTS = {"bool": "false", "char": "'?'", "str": '""'}


class Cpp(C):
    has_functions = True
    nothing = "nothing"

    definition = (
        r"(?<![\w.])(?!(?:if|for|while|switch|catch|return)\b)(\w++)\s*+"
        r"(?:=\s*+\[[^\]\n]{0,80}\]\s*+)?\("
    )
    reads_stdin = (
        r"(?<!using std::)\bw?cin\b(?!\s*+\.\s*+(?:tie|sync_with_stdio|exceptions)\b)"
        r"|\bstdin\b|\bSTDIN_FILENO\b"
        r"|\b(?:scanf|scanf_s|getchar|getchar_unlocked)\b|\bgets\s*+\(|/dev/fd/0"
        r"|\b(?:read|fdopen|fstat)\s*+\(\s*+0\s*+,"
    )
    acts_alone = r"\bmain\s*+\("
    needs_main = True
    hints = WINDOWS_HINT

    exception = r"terminate called after throwing an instance of '([^'\n]*)'"
    known_exceptions = (
        "std::(out_of_range|length_error|invalid_argument|logic_error|runtime_error|bad_alloc"
        "|bad_array_new_length|bad_function_call|bad_optional_access|system_error)"
    )
    foreign_frame = (
        r"^(?:In file included| +) from \S*(?:grader_\w+\.\w+|<command-line>)[:,\d]*\n"
        r"|^\S*grader_\w+\.(?:h|cpp):.*\n(?:[ \d]+\|.*\n)*"
    )

    def prepare(self, language: Language, isolation: Isolation, work: Submission) -> Path | None:
        headers = WHOLE_LIBRARY if work.signature else headers_to_precompile(work.text)
        return precompiled(headers, language, isolation) if headers else None

    def build(self, builder: Builder, work: Submission, prepared: Path | None) -> Launch:
        name = builder.language.source_name
        if work.signature:
            self._build_function(builder, work, work.signature, prepared)
        else:
            _build_program(builder, work, prepared)
        return Launch(name)

    def _build_function(
        self, builder: Builder, work: Submission, signature: Signature, prepared: Path | None
    ) -> None:
        name, code = builder.language.source_name, self.mask(work.text)
        files = {**work.helpers, name: work.text.encode(), HEADER: driver("cpp_library.h")}
        files["grader_driver.h"] = driver("cpp_driver.h")
        library = ("-include", f"{prepared}/{HEADER}" if prepared else HEADER)
        untyped = "int " if re.search(r"[;}]\s*+main\s*+\(", code) else ""
        own = f'#define main {untyped}grader_leftover_main\n#include "{name}"\n'

        def compile(*parts: str, flags: tuple[str, ...]) -> None:
            unit = {"grader_call.cpp": "".join(parts).encode()}
            compile_native(builder, "grader_call.cpp", files | unit, flags)

        head, opened = '#include "grader_driver.h"\n', "using namespace std;\n"
        try:
            compile(head, opened, own, self._call(code, signature), flags=library)
        except CompileError as error:
            if str(error).startswith(OVER_LIMIT):
                raise
            if "#include" in code:
                # A file that stands alone may use a name, such as `count`, that the library takes.
                with contextlib.suppress(CompileError):
                    return compile(head, own, self._call(code, signature), flags=())
            first = re.search(r"^(\S+): (?:fatal )?error: (.*)", str(error), re.MULTILINE)
            if first and not _OWN_FILE.search(first[1]):
                raise
            # Without the call, a missing brace is reported at the student's own last line.
            alone = f'{opened}#line 1 "{name}"\n{work.text}'.encode()
            command = builder.build_command(name, (*library, "-fsyntax-only"))
            builder.make(command, files | {name: alone}, ())
            if first is None:
                raise
            raise CompileError(
                f"{signature.name} cannot be called as `{self.declaration(signature)}`: {first[2]}"
            ) from None

    def _call(self, code: str, signature: Signature) -> str:
        function, *_ = self.callables(code, signature)
        owner = "::".join(filter(None, scan.types_around(code, function.start)))
        before = code[max(function.start - 200, 0) : function.start]
        if outside := re.search(r"(\w+)\s*::\s*$", before):
            owner = outside[1]
        overloaded = sum(f.name == function.name for f in self.namesakes(code, signature)) > 1
        generic = re.search(r"\b(?:template|auto|function)\b[^;{}]*$", before) or any(
            "auto" in parameter for parameter in function.parameters
        )
        target = f"{owner}::{function.name}"
        # The arguments get the types that the function asks for, where it has only one form.
        types = f"decltype(grader::parameters(&{target}))"
        if overloaded or generic:
            usual = ", ".join(_type(type, "std::") for _, type in signature.args)
            types = f"grader::Types<{usual}>"
        lines = ["#undef int", "void grader_call() {", f"using grader_types = {types};"]
        if owner and not re.search(rf"\bnamespace\s+{owner.rpartition(':')[2]}\b", code):
            lines.append(f"auto grader_object = new {owner}();")
            target = f"grader_object->{function.name}"
        args = []
        for at, (_, type) in enumerate(signature.args):
            textual = type.leaf in ("char", "str")
            shape = f"{type.depth + (type.leaf == 'str')}, {str(textual).lower()}"
            lines.append(f"auto grader_{at} = grader::argument<{at}, {shape}>(grader_types());")
            args.append(f"grader::pass<{at}>(grader_{at}, grader_types())")
        lines.append(f"({target}({', '.join(args)}), grader::Finish()).finish();")
        return "\n".join([*lines, "}\n"])

    def declaration(self, signature: Signature) -> str:
        args = (f"{_type(type)}{'&' * bool(type.depth)} {name}" for name, type in signature.args)
        return f"{_type(signature.returns)} {signature.name}({', '.join(args)})"

    def function_starter(self, signature: Signature) -> str:
        returns = signature.returns
        default = "{}" if returns.depth else _DEFAULTS.get(returns.leaf, "0")
        return (
            "#include <string>\n#include <vector>\nusing namespace std;\n\n"
            f"class Solution {{\npublic:\n    {self.declaration(signature)} {{\n"
            f"        return {default};\n    }}\n}};\n"
        )


def _build_program(builder: Builder, work: Submission, prepared: Path | None) -> None:
    name = builder.language.source_name
    files = {**work.helpers, name: work.text.encode()}
    library = ("-include", f"{prepared}/{HEADER}") if prepared else ()
    try:
        compile_native(builder, name, files, library)
    except CompileError as error:
        for sign, standard in _OLDER_STANDARDS.items():
            if re.search(sign, str(error)):
                with contextlib.suppress(CompileError):
                    return compile_native(builder, name, files, (standard,))
        raise


def _type(type: Type, space: str = "") -> str:
    leaf = space * (type.leaf == "str") + _TYPES.get(type.leaf, type.leaf)
    return f"{space}vector<" * type.depth + leaf + ">" * type.depth


DIALECT = Cpp()
