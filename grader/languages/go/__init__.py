"""Go."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.languages.builder import Builder, CompileError, Launch
from grader.languages.dialect import (
    Code,
    Dialect,
    Driver,
    FunctionDriver,
    ProgramDriver,
    grammar_of,
)
from grader.languages.go import spelling
from grader.languages.go.completion import (
    MAIN_FILE,
    NODE_TYPES,
    RANGE_OVER_INTEGER,
    completed,
    supplied_files,
)
from grader.languages.go.project import in_gopath, in_package, without_main
from grader.languages.go.spelling import ANY, spell_default, spell_results, spell_type
from grader.languages.links import NO_PACKAGES, Links, names_in
from grader.languages.model import Language
from grader.languages.paths import folder_of
from grader.languages.prepared import prepared_folder
from grader.languages.reflection import describe, first_misfit
from grader.languages.toolchain import find_toolchain
from grader.locale import msg
from grader.sandbox import SCRATCH, Isolation, Run
from grader.syntax import Function
from grader.tasks import Convention
from grader.values.signature import Declaration
from grader.values.types import NODES, Kind, Type

# Any other package is compiled along with the program that uses it.
_USUAL_PACKAGES = (
    "bufio", "bytes", "cmp", "container/heap", "container/list", "fmt", "io/ioutil", "log", "maps",
    "math/bits", "math/rand", "os", "slices", "sort", "strconv", "strings", "sync", "time",
)  # fmt: skip
_INSTALLED_LIBRARY = {"GODEBUG": "installgoroot=all"}
_MAIN = """package main
import graderDriver "grader.test/grader"
func main() {{ graderDriver.Serve({is_class},
{functions}) }}
"""
_KEYWORDS = re.compile(
    "case|chan|const|default|defer|func|go|goto|init|interface|main|map|package|range|select"
    "|struct|switch|type|var"
)


class _Go(Driver):
    def prepare(self, code: Code, isolation: Isolation) -> Path | None:
        """Since 1.20 Go ships its library as source, and a jail has no build cache."""
        language = code.language
        if any(Path(find_toolchain(language).home).glob("pkg/*/fmt.a")):
            return None
        what = msg("the {language} library", language=language.name)
        return prepared_folder(what, language, isolation, _install)


class _Program(_Go, ProgramDriver):
    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        name = code.main_name

        def compile(chosen: Sequence[Code]) -> Run:
            texts = {
                code.name_of(each): without_main(each.text, each, at) if at else each.text
                for at, each in enumerate(chosen)
                if in_package(each, code)
            }
            return _compile(builder, code, texts, {}, prepared)

        run = Links(code).build(compile)
        if any(data.startswith(b"!<arch>") for data in run.files.values()):  # a library
            raise CompileError(msg("a Go program starts with `package main`"))
        return Launch(name)


class _Function(_Go, FunctionDriver):
    convention = Convention(null="nil")
    construction = "obj := {call}"

    def can_express(self, type: Type) -> bool:
        if type.kind in (Kind.SET, Kind.DICT):  # a map's key is compared with ==
            key = spell_type(type.parts[0])
            return "[]" not in key and "*" not in key
        # Nothing says what to make a node or a big.Int from inside an interface{}.
        hidden = type.kind is Kind.UNION and spell_type(type) == ANY
        return not (hidden and any(each.kind in (*NODES, Kind.BIGINT) for each in type.walk()))

    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        name, signature = code.main_name, self.signature
        classes = names_in(self.linked(code), "class")
        functions = "".join(
            f'graderDriver.Declare({_reference(found, classes)}, "{describe(wanted)}"),\n'
            for found, wanted in zip(self._targets(entry, code), signature.functions, strict=True)
        )
        main = _MAIN.format(is_class=str(signature.is_class).lower(), functions=functions)

        def compile(chosen: Sequence[Code]) -> Run:
            package = [each for each in chosen if in_package(each, code)]
            supplied, packages = supplied_files(package, builder.toolchain.version, main)
            counting: set[tuple[str, str]] = set()
            while True:
                texts = {code.name_of(each): completed(each, package, counting) for each in package}
                texts[folder_of(name) + MAIN_FILE] = supplied
                try:
                    return _compile(builder, code, texts, packages, prepared)
                except CompileError as error:
                    lines = set(re.findall(RANGE_OVER_INTEGER, str(error)))
                    if lines <= counting:
                        raise
                    counting |= lines

        Links(code).build(compile)
        if misfit := first_misfit(builder, Launch(name), signature):
            raise self.wrong_parameters(misfit)
        return Launch(name)

    def takes_batches(self, code: Code) -> bool:
        return not any(each.outline["state"] or not each.outline.readable for each in code.sources)

    def linked(self, code: Code) -> Sequence[Code]:
        return [each for each in code.sources if in_package(each, code)]

    def _targets(self, entry: Function | None, code: Code) -> Sequence[Function | None]:
        name = self.required(entry, code).name
        if not self.signature.is_class:
            return self.located(entry, code)
        constructor, *methods = self.signature.functions
        return [
            self.member(code, constructor, None, "Constructor", f"New{name}"),
            *(self.member(code, each, name, self.spell_name(each)) for each in methods),
        ]

    def spell_name(self, function: Declaration) -> str:
        name = function.name
        if not self.signature.is_class:
            return _unreserved(name)
        return "Constructor" if name == self.signature.name else name[0].upper() + name[1:]

    def spell_value(self, value: Any, type: Type) -> str:
        return spelling.spell_value(value, type)

    def declaration(self, function: Declaration) -> str:
        args = ", ".join(f"{_unreserved(name)} {spell_type(type)}" for name, type in function.args)
        results = self._results(function)
        result = f"({', '.join(results)})" if len(results) > 1 else "".join(results)
        is_method = self.signature.is_class and function.name != self.signature.name
        receiver = f"(this *{self.signature.name}) " * is_method
        return f"func {receiver}{self.spell_name(function)}({args}) {result}".rstrip()

    def _results(self, function: Declaration) -> list[str]:
        creates = self.signature.is_class and function.name == self.signature.name
        return [function.name] if creates else spell_results(function.returns)

    def starter(self, language: Language) -> str:
        parts = [f"// Supplied: {NODE_TYPES[kind]}\n" for kind in NODES if self.uses(kind)]
        parts += [f"type {self.signature.name} struct {{\n}}\n"] * self.signature.is_class
        for function in self.signature.functions:
            defaults = ", ".join(map(spell_default, self._results(function)))
            body = defaults and f"    return {defaults}"
            parts.append(f"{self.declaration(function)} {{\n{body}\n}}\n")
        return "\n".join(parts)


def _unreserved(name: str) -> str:
    return name + "_" * bool(_KEYWORDS.fullmatch(name))


def _reference(found: Function | None, classes: set[str]) -> str:
    """The function as a value, and how many receivers it takes."""
    if found and found.owners and found.owners[-1] in classes:
        return f"(*{found.owners[-1]}).{found.name}, 1"
    return f"{found.name if found else 'nil'}, 0"


def _compile(
    builder: Builder,
    code: Code,
    package: Mapping[str, str],
    library: Mapping[str, bytes],
    prepared: Path | None,
) -> Run:
    """`package` has the texts of package main, and `library` our files for GOPATH."""
    texts = {name: text.encode() for name, text in package.items()}
    files = in_gopath(code, texts | {n: d for n, d in code.files().items() if n not in texts})
    main, *others = list(files)[: len(texts)]
    command = builder.build_command(main, others=(*others,))
    if prepared:
        tool, verb, *rest = command.argv
        argv = (tool, verb, "-pkgdir", str(prepared), *rest)
        command = replace(command, argv=argv, env={**command.env, **_INSTALLED_LIBRARY})
    return builder.make(command, files | dict(library), builder.language.artifacts)


def _install(builder: Builder) -> Mapping[str, bytes]:
    build = builder.build_command("")

    def go(*args: str) -> Run:
        env = {**build.env, **_INSTALLED_LIBRARY}
        command = replace(build, argv=(build.argv[0], *args), env=env)
        return builder.attempt(command, {}, ["library/**/*.a"])

    listing = go(
        "list", "-e", "-deps", "-f", "{{if .Standard}}{{.ImportPath}}{{end}}", *_USUAL_PACKAGES
    )
    run = go(
        "install", "-p", "2", "-pkgdir", f"{SCRATCH}/library", *listing.stdout.decode().split()
    )
    return {name.removeprefix("library/"): data for name, data in run.files.items()}


DIALECT = Dialect(
    grammar=grammar_of("go"),
    comment="//",
    needs_main=True,
    program=_Program,
    function=_Function,
    exports=("global", "function"),
    compile_hints=(
        ("expected 'package'", msg("a Go program starts with `package main`")),
        (r'cannot find package "[\w-]+\.\w', NO_PACKAGES),
    ),
    exception=r"(panic): ",
    known_exceptions="panic",
    foreign_frame=(
        r"^# [\w./~-]+\n(?=.*\.go:)| in any of:(?:\n\t.*)*"
        r"|^.*\n\t\S*/(?:grader/driver|grader_main|reflect/value)\.go:.*\n"
    ),
)
