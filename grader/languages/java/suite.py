"""Running JUnit tests on a submission."""

import itertools
import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.errors import JudgeError
from grader.languages.builder import Builder, CompileError, Launch
from grader.languages.dialect import Code, bundled_file
from grader.languages.messages import MAX_CHARACTERS
from grader.languages.prepared import prepared_folder
from grader.languages.suite import NEEDS_REFERENCE, Order, SuiteDriver
from grader.languages.versions import require_version
from grader.locale import msg
from grader.problem.concealing import Member
from grader.sandbox import BOX, SCRATCH, Command, Isolation, Limits
from grader.source import Source, pack
from grader.tasks.suite import Record
from grader.text import excerpt

_DEBIAN = "/usr/share/java"
_JUPITER = (
    *("junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params", "opentest4j"),
    *("junit-platform-commons", "junit-platform-engine", "junit-platform-launcher"),
)
_OPTIONAL = ("apiguardian-api", "univocity-parsers", "hamcrest")
_VINTAGE = ("junit-vintage-engine", "junit4")
_USES_JUNIT_4 = re.compile(r"\b(org\.junit\.(?!jupiter|platform)|junit\.framework)")
_PACKAGE = re.compile(r"(?m)^[ \t]*package\s+([\w.]+)\s*;")
_OF_A_LIBRARY = re.compile(r"(org\.(junit|opentest4j|hamcrest)|junit|java)\b")
_IS_A_TEST = re.compile(r"(?m)^\s*@(org\.junit\.[\w.]*)?(Parameterized|Repeated)?Test\b")
_SYMBOL = re.compile(r"symbol: +\w+ ([\w$]+)|(?:method|constructor) ([\w$]+)")
_CLASSES = ".classes"
_SAMPLE = "GraderSample"
_SAMPLE_TEST = b"""
import org.junit.jupiter.params.*;
class GraderSample {
    @ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2})
    void sample(int n) { org.junit.jupiter.api.Assertions.assertEquals(1, n, () -> "n = " + n); }
}
"""


class _Error(NamedTuple):
    file: str
    harm: str  # syntax, library, lost (a test is gone) or mended
    line: int
    cause: str
    said: str  # with the line of source


def junit_jars(files: Sequence[Source]) -> list[Path]:
    """Raises JudgeError where JUnit is not installed."""
    own = os.environ.get("GRADER_JUNIT")
    needs_vintage = any(_USES_JUNIT_4.search(file.text) for file in files)
    needed = [Path(_DEBIAN, f"{name}.jar") for name in _JUPITER + _VINTAGE * needs_vintage]
    jars = [*needed, *filter(Path.exists, (Path(_DEBIAN, f"{name}.jar") for name in _OPTIONAL))]
    if own:
        jars = sorted(Path(own).expanduser().absolute().glob("*.jar"))
    if not jars or not all(jar.is_file() for jar in jars):
        if sys.platform != "linux":
            raise JudgeError(
                msg(
                    "JUnit 5 was not found; download junit-platform-console-standalone from "
                    "junit.org, and set GRADER_JUNIT to the folder that holds it"
                )
            )
        raise JudgeError(
            msg(
                "JUnit 5 is not in {folder}; run `sudo apt install junit5`, or set GRADER_JUNIT "
                "to a folder that holds its jars",
                folder=own or _DEBIAN,
            )
        )
    return [jar.resolve() for jar in jars]


class JUnitDriver(SuiteDriver):
    loading_seconds = 5

    def open(self, isolation: Isolation) -> Builder:
        self._jars = junit_jars(self.suite.files)
        self._shown = list(self._jars)
        self._isolation, self._archives = isolation, None
        tools = self._prepared(self._compile_tools)
        if tools is None:
            raise JudgeError(msg("the Java driver does not build: {why}", why="ENOSPC"))
        self._shown.append(tools)
        self._path = [str(tools / "tools.jar"), *map(str, self._jars)]
        self._archives = self._prepared(self._archive_classes)
        return Builder(self.language, isolation, [*self._shown, *filter(None, [self._archives])])

    def _prepared(self, make: Callable[[Builder], Mapping[str, bytes]]) -> Path | None:
        def make_with_junit(_: Builder) -> Mapping[str, bytes]:
            with Builder(self.language, self._isolation, self._shown) as builder:
                builder.limits = replace(builder.limits, cpu_seconds=120, memory_mib=1024)
                return make(builder)

        inputs = _tools(), [(path, path.stat().st_size) for path in self._shown]
        what = msg("the JUnit runner")
        return prepared_folder(what, self.language, self._isolation, make_with_junit, inputs)

    def _compile_tools(self, builder: Builder) -> Mapping[str, bytes]:
        first, *others = sources = _tools()
        flags = (*others, "-cp", os.pathsep.join(map(str, self._jars)))
        run = builder.attempt(builder.build_command(first, flags), sources, ["*.class"])
        if run.stop or run.exit_code:
            why = excerpt(run.stderr, 300)
            raise JudgeError(msg("the Java driver does not build: {why}", why=why))
        return {"tools.jar": pack("tools", itertools.starmap(Source, run.files.items())).data}

    def _archive_classes(self, builder: Builder) -> Mapping[str, bytes]:
        """From JDK 13 on, an archive of the classes that a tool loads halves its start."""
        archives: dict[str, bytes] = {}
        path, files = os.pathsep.join(self._path), {f"hidden/{_SAMPLE}.java": _SAMPLE_TEST}
        for main, args in (("GraderBuild", ("judging", path)), ("GraderTests", ())):
            flags = (f"-XX:ArchiveClassesAtExit={main}.jsa", "-cp", path, main)
            command = builder.command(
                (*self.language.run[:-1], *flags), Launch("", args=args), builder.limits
            )
            stdin = f"mark\n60000\n0\n{_SAMPLE}\n".encode()
            run = builder.jail.run(command, builder.limits, stdin, files=files, collect=["*.jsa"])
            archives |= {} if run.stop else run.files
        return archives

    def build_tests(self, builder: Builder, code: Code) -> None:
        problem, suite = self.problem, self.suite
        listing = not self.own
        libraries = [f for f in (*suite.files, *problem.provided) if f.name.endswith(".jar")]
        builder.jail.add_files({file.name: file.data for file in libraries})
        self._path += (f"{BOX}/{file.name}" for file in libraries)
        self.own = dict(self._admitted())
        own = {name: file.data for name, file in self.own.items()}
        own |= {name: self._empty_class(name) for name in self.absent if name.endswith(".java")}
        own |= {file.name: file.text.encode() for file in problem.provided}
        files = {f"own/{name}": data for name, data in own.items()}
        self._is_one = suite.visible_files == suite.files
        for hidden in (True,) if self._is_one else (True, False):
            for file in self.test_files(hidden=hidden):
                files[f"{_folder(hidden)}/{file.name}"] = file.text.encode()
        wanted = (PurePosixPath(name).stem + ".class" for name in problem.submit)
        args = ("listing" if listing else "judging", os.pathsep.join(self._path), *wanted)
        command = self._java(builder, "GraderBuild", builder.limits, *args)
        run = builder.attempt(
            command, {n: data for n, data in files.items() if n.endswith(".java")}, ["out/**"]
        )
        if run.stop and self.own:
            raise CompileError(msg("the compiler was stopped: {why}", why=run.stop))
        if run.stop or run.exit_code:
            why = run.stop or excerpt(run.stderr, 300)
            raise JudgeError(msg("the compiler was killed or broke down ({why})", why=why))
        self._classes = run.files
        self._errors: dict[str, list[_Error]] = {"own": [], "visible": [], "hidden": []}
        for kind, folder, fields in map(json.loads, run.stdout.splitlines()):
            if kind == "error":
                self._errors[folder].append(_Error(*fields))
            elif folder == "hidden":
                self.members.append(Member(*fields))
        if self._errors["own"]:
            require_version(code, self._own_errors())
        self._refuse_broken(listing)

    def _admitted(self) -> Iterator[tuple[str, Source]]:
        """Without the student's own tests, and classes that pose as JUnit's."""
        given = {PurePosixPath(f.name).name for f in (*self.suite.files, *self.problem.provided)}
        is_lone = sum(name.endswith(".java") for name in self.own) == 1
        for name, file in self.own.items():
            if self.is_asked_for(name) and is_lone and name.endswith(".java"):
                # An IDE puts a lone class in a package of its own choosing.
                text = self._package_line(name) + _PACKAGE.sub("", file.text, count=1)
                yield name, Source(file.name, text.encode())
            elif self.is_asked_for(name) or not (
                PurePosixPath(name).name in {*given, "module-info.java"}
                or name.startswith(f"{_CLASSES}/")
                or _OF_A_LIBRARY.match(_package(file))
                or _IS_A_TEST.search(file.text)
            ):
                yield name, file

    def _package_line(self, name: str) -> str:
        """Of the package in which the tests look for this file's class."""
        stem = PurePosixPath(name).stem
        users = [file for file in self.suite.files if re.search(rf"\b{stem}\b", file.text)]
        texts = "\n".join(file.text for file in users)
        folders = ".".join(("", *PurePosixPath(name).parts[:-1]))
        named = re.findall(rf"import\s+(?:static\s+)?([\w.]+)\.{stem}\b", texts)
        starred = [p for p in re.findall(r"import\s+([\w.]+)\.\*", texts) if folders.endswith(p)]
        solved = [f for r in self.problem.references[:1] for f in r.files]
        solved = [f for f in solved if PurePosixPath(f.name).stem == stem or len(solved) == 1]
        package = next(iter([*named, *starred, *map(_package, (*solved, *users))]), "")
        return f"package {package};" if package else ""

    def _empty_class(self, name: str) -> bytes:
        stem = PurePosixPath(name).stem
        return (
            f"{self._package_line(name)}public final class {stem}{{private {stem}(){{}}}}".encode()
        )

    def _refuse_broken(self, listing: bool) -> None:
        broken = {error.file for error in self._errors["own"]}
        asked = {name for name in self.own if self.is_asked_for(name)}
        if broken & set(self.own) and asked <= broken:
            raise CompileError(self._own_errors())
        is_reference = not (listing or self.suite.tests)
        for error in (*self._errors["own"], *self._errors["hidden"], *self._errors["visible"]):
            if is_reference or (listing and error.harm in ("syntax", "library")):
                # Without the line itself, since a student may read this.
                why = f"{error.file}:{error.line}: {' '.join(error.cause.split())}"
                raise JudgeError(msg("the tests do not compile: {why}", why=why))
            if listing and error.harm == "lost":
                raise JudgeError(NEEDS_REFERENCE)

    def _own_errors(self) -> str:
        def said(error: _Error) -> str:
            file = self.own.get(error.file)
            return (file.name if file else error.file) + error.said.removeprefix(error.file)

        return "\n".join(map(said, self._errors["own"][:10]))[:MAX_CHARACTERS]

    def _java(self, builder: Builder, main: str, limits: Limits, *args: str) -> Command:
        """JUnit comes first, so that no class of the student's can take the place of its own."""
        path = os.pathsep.join([*self._path, f"{SCRATCH}/{_CLASSES}"])
        quick = ["-XX:TieredStopAtLevel=1"] if args else []
        if self._archives and (archive := self._archives / f"{main}.jsa").exists():
            quick += [f"-XX:SharedArchiveFile={archive}", "-Xlog:disable"]
        argv = (*self.language.run[:-1], *quick, "-ea", "-cp", path, main)
        return builder.command(argv, Launch("", args=args), limits)

    def start(
        self, builder: Builder, order: Order, limits: Limits
    ) -> tuple[Command, bytes, Mapping[str, bytes]]:
        self._ran = folder = _folder(order.hidden or self._is_one)
        given = (*self.problem.provided, *self.test_files(hidden=order.hidden))
        data = {name: file.data for name, file in self.own.items()}
        data |= {
            file.name: file.data for file in given if not file.name.endswith((".java", ".jar"))
        }
        files = dict(data)
        for name in (name for name in data if not name.endswith((".java", ".class", ".jar"))):
            is_settings = "META-INF" in name or name.endswith("junit-platform.properties")
            if not (is_settings and name in self.own):
                files[f"{_CLASSES}/{name.rpartition('resources/')[2]}"] = data[name]
        for part in ("aside", "own", folder):
            built = (name for name in self._classes if name.startswith(f"out/{part}/"))
            files |= {f"{_CLASSES}/{name.split('/', 2)[2]}": self._classes[name] for name in built}
        tested = (name for name in self._classes if name.startswith(f"out/{folder}/"))
        classes = sorted(name.split("/", 2)[2].removesuffix(".class") for name in tested)
        lines = [order.mark, *(f"{1000 * s:.0f}" for s in (order.cpu_seconds, order.wall_seconds))]
        lines.append(" ".join(n.replace("/", ".") for n in classes if not re.search(r"\$\d", n)))
        lines += (line for test, proof in order.tests or () for line in (proof, test.id))
        return self._java(builder, "GraderTests", limits), "\n".join(lines).encode(), files

    def complete(self, record: Record) -> None:
        """The JVM knows a file by its package and name alone, and none of its lines."""
        sources = {file.name: file for file in (*self.suite.files, *self.problem.provided)}
        sources |= self.own
        if record.test:
            owner = record.test["path"][0]
            holders = [m.file for m in self.members if m.name == owner and not m.owner]
            own = [f for f in holders if record.test["file"].startswith(_package(sources[f]))]
            record.test["file"] = (own or holders or [record.test["file"]])[0]
        if record.frames:
            places = {_place(name, file): name for name, file in sources.items()}
            frames = [frame for frame in record.frames if frame.file in places]
            record.frames = []
            for frame in frames[:2] + frames[2:][-6:]:
                lines = sources[places[frame.file]].text.split("\n")[frame.line - 1 : frame.line]
                code = "".join(lines).strip()[:200]
                record.frames.append(frame._replace(file=places[frame.file], code=code))
        if record.status == "unbuilt":
            causes = (error.cause for error in self._errors[self._ran] if error.harm != "mended")
            record.text = record.text or next(causes, "")
            symbol = _SYMBOL.search(record.text)
            record.name = symbol[1] or symbol[2] if symbol else ""
            missing = [msg("{file} is missing", file=name) for name in self.absent]
            record.text = "\n".join([record.text, *missing, self._own_errors()])


def _tools() -> dict[str, bytes]:
    names = ("GraderTests.java", "GraderBuild.java")
    return {name: bundled_file(f"java/{name}") for name in names} | {
        f"{_SAMPLE}.java": _SAMPLE_TEST
    }


def _folder(hidden: bool) -> str:
    return "hidden" if hidden else "visible"


def _package(file: Source) -> str:
    declared = _PACKAGE.search(file.text) if file.name.endswith(".java") else None
    return declared[1] if declared else ""


def _place(name: str, file: Source) -> str:
    return str(PurePosixPath(*_package(file).split("."), PurePosixPath(name).name))
