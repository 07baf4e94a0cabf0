import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from grader.languages import scan
from grader.languages.builder import Builder, CompileError, Launch
from grader.languages.dialects.c import NO_MAIN_HINT
from grader.languages.dialects.plain import Dialect, Submission
from grader.languages.model import Language
from grader.languages.prepared import prepared_folder
from grader.languages.toolchain import find_toolchain
from grader.sandbox import SCRATCH, Isolation, Run

# Any other package is compiled along with the program that uses it.
_USUAL_PACKAGES = (
    "bufio", "bytes", "cmp", "container/heap", "container/list", "fmt", "io/ioutil", "log", "maps",
    "math/bits", "math/rand", "os", "slices", "sort", "strconv", "strings", "sync", "time",
)  # fmt: skip
_INSTALLED_LIBRARY = {"GODEBUG": "installgoroot=all"}


class Go(Dialect):
    comment = "//"
    noise = "|".join(
        [scan.LINE_COMMENT, scan.BLOCK_COMMENT, "`[^`]*+`?", scan.DOUBLE_QUOTED, scan.SINGLE_QUOTED]
    )
    definition = r"\bfunc\s++(\w++)\s*+\("
    hints = NO_MAIN_HINT
    exception = r"(panic): "
    known_exceptions = "panic"
    foreign_frame = r"^# command-line-arguments\n"

    def prepare(self, language: Language, isolation: Isolation, work: Submission) -> Path | None:
        """Since 1.20 Go ships its library as source, and a jail has no build cache."""
        if any(Path(find_toolchain(language).home).glob("pkg/*/fmt.a")):
            return None
        return prepared_folder(f"the {language.name} library", language, isolation, _install)

    def build(self, builder: Builder, work: Submission, prepared: Path | None) -> Launch:
        if not re.match(r"\s*+package\s++main\b", self.mask(work.text)):
            raise CompileError("a Go program starts with `package main`")
        name = builder.language.source_name
        command = builder.build_command(name)
        if prepared:
            tool, verb, *rest = command.argv
            argv = (tool, verb, "-pkgdir", str(prepared), *rest)
            command = replace(command, argv=argv, env={**command.env, **_INSTALLED_LIBRARY})
        builder.make(command, {name: work.text.encode()}, builder.language.artifacts)
        return Launch(name)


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


DIALECT = Go()
