"""Running a language's commands in one jail."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from grader import cache
from grader.errors import JudgeError
from grader.languages.model import PYTHON, Argv, Language
from grader.languages.toolchain import find_toolchain
from grader.locale import msg
from grader.sandbox import BOX, Command, Isolation, Jail, Limits, Run, Stop
from grader.sandbox.view import interpreter

# How GCC, Clang, rustc, Go and the JVM say that a part of the compiler was killed or broke down.
# A line that quotes the source starts with its name and a line number, or is indented.
_BROKE_DOWN = re.compile(
    r"^(  = note: )?[\w+./-]+: (fatal |internal compiler )?error: .*(signal terminated program"
    r"|terminated with signal|unable to execute command|\(program \S+\)|Resource temporarily)"
    r"|^(error: linking with .*:|[\w ./-]+:( \S+:)?) signal: (killed|terminated|9|15)\b"
    r"|^# There is insufficient memory for the Java Runtime",
    re.MULTILINE,
)
_KILLED = (128 + 9, 128 + 15)  # how a shell or the JVM exits after SIGKILL or SIGTERM
_MAX_STACK_MIB = 1024  # the JVM takes no more
_FILES_IN_BUILD_TIME, _MAX_BUILD_TIMES = 3, 6


class CompileError(Exception):
    """The source does not build, and that is its author's fault."""


class CompilerFailed(CompileError):
    """As the compiler says; but the cause may yet lie with the compiler."""


class CompilerStopped(CompilerFailed):
    """The compiler passed one of its limits."""


@dataclass(frozen=True)
class Launch:
    """How to start what was built."""

    source: str  # a file of the box
    main: str = "Main"
    args: Argv = ()
    imports: frozenset[str] = frozenset()  # Python modules worth loading ahead
    others: Argv = ()  # further source files, which go wherever `source` is a word of its own


class Builder:
    added_sources: Argv = ()  # by a subclass, to every build

    def __init__(self, language: Language, isolation: Isolation, shown: Sequence[Path] = ()):
        self.language = language
        self.isolation = isolation
        self.toolchain = find_toolchain(language)
        self.limits = Limits(
            cpu_seconds=language.build_time,
            memory_mib=language.build_memory,
            output_mib=4,
            scratch_mib=256,
            processes=128,
        )
        self.jail = Jail(isolation, toolchain=(*self.toolchain.paths, *shown))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.jail.close()

    def allow_for(self, files: int) -> None:
        """Give the compiler more time for more source files."""
        factor = min(max(files / _FILES_IN_BUILD_TIME, 1), _MAX_BUILD_TIMES)
        self.limits = replace(self.limits, cpu_seconds=self.language.build_time * factor)

    def hold_to(self, limits: Mapping[str, Any]) -> None:
        """Use a problem's own limits for the compiler."""
        if limits:
            _ = self.options  # all problems share them, so they are chosen under the usual limits
            self.limits = replace(self.limits, **limits)

    def command(self, argv: Argv, launch: Launch, limits: Limits, folder: str = BOX) -> Command:
        memory = limits.memory_mib
        stack = min(memory, _MAX_STACK_MIB)
        values = {
            "source": f"{folder}/{launch.source}" if folder else launch.source,
            "main": launch.main,
            "home": self.toolchain.home,
            "memory_mib": memory,
            "output_mib": limits.output_mib,
            "heap_mib": max(memory - self.language.overhead, memory // 2, 16),
            "stack_mib": stack,
            "stack_kib": (stack - 1) * 1024,  # a runtime must notice before the kernel does
        }

        def fill(word: str) -> str:
            return re.sub(r"\{(\w+)\}", lambda match: str(values.get(match[1], match[0])), word)

        first, *rest = argv
        rest = ["{source}" if word == "{sources}" else word for word in rest]
        if launch.others and "{source}" in rest:
            at = rest.index("{source}") + 1
            rest[at:at] = launch.others
        # The sandbox starts a script faster itself, but takes no options such as `-m`.
        is_script = first == PYTHON and not "".join(rest).startswith("-")
        path = interpreter() if first == PYTHON else self.toolchain.tools.get(first) or fill(first)
        tool = () if is_script else (path,)
        return Command(
            (*tool, *map(fill, (*rest, *launch.args))),
            {name: fill(value) for name, value in self.language.env},
            python=is_script,
            reserved_mib=self.language.reserve * memory,
            imports=launch.imports,
        )

    def compile(
        self, main: str, files: Mapping[str, bytes], flags: Argv = (), others: Argv = ()
    ) -> None:
        """Run the build command on `files`, and put what it makes into the box."""
        command = self.build_command(main, flags, others)
        self.make(command, files, self.language.artifacts)

    def build_command(self, main: str, flags: Argv = (), others: Argv = ()) -> Command:
        launch = Launch(main, args=(*self.options, *flags), others=others)
        return self.command(self.language.build, launch, self.limits, folder="")

    def make(self, command: Command, files: Mapping[str, bytes], artifacts: Sequence[str]) -> Run:
        run = self.attempt(command, files, artifacts)
        if run.stop or run.exit_code:
            raise self.failure(run)
        if artifacts and not run.files:
            raise CompilerFailed(msg("the compiler found nothing to build in this file"))
        self.jail.add_files(run.files, executable=True)
        return run

    def attempt(
        self, command: Command, files: Mapping[str, bytes], collect: Sequence[str] = ()
    ) -> Run:
        run = self.jail.run(command, self.limits, files=files, collect=collect)
        if run.stop is Stop.STARVED:
            raise JudgeError(msg("the machine is too busy to build a program; try with fewer jobs"))
        if run.stop is None and run.exit_code:
            said = run.stderr.decode(errors="replace")
            # A huge initialized array makes a file that passes our limit, which is no breakdown.
            sign = None if "File size limit exceeded" in said else _BROKE_DOWN.search(said)
            if sign or run.exit_code in _KILLED:
                why = sign[0] if sign else run.exit_code
                raise JudgeError(msg("the compiler was killed or broke down ({why})", why=why))
        return run

    @cached_property
    def options(self) -> Argv:
        """Of each list of `build_options`, the first with which the example builds and runs."""
        if not self.language.build_options:
            return ()
        key = cache.digest("options", self.language, self.toolchain.stamp, self.isolation)
        return cache.remember("toolchains", key, self._choose_options)

    def _choose_options(self) -> Argv:
        chosen: Argv = ()
        for candidates in self.language.build_options:
            options = ((*chosen, *shlex.split(candidate)) for candidate in candidates)
            chosen = next(filter(self._example_works, options), chosen)
        return chosen

    def _example_works(self, options: Argv) -> bool:
        language = self.language
        launch = Launch(language.source_name, args=options)
        command = self.command(language.build, launch, self.limits, folder="")
        files = {language.source_name: language.example.encode()}
        try:
            self.make(command, files, language.artifacts)
        except CompileError:
            return False
        self.jail.add_files(files)
        command = self.command(language.run, Launch(language.source_name), self.limits)
        return self.jail.run(command, self.limits, b"21\n").stdout.strip() == b"42"

    def failure(self, run: Run) -> CompilerFailed:
        said, limits = (run.stdout + run.stderr).decode(errors="replace"), self.limits
        swelled = re.search(r"^\S*:? ?(out of memory|virtual memory exhausted)", said, re.MULTILINE)
        if run.stop is Stop.MEMORY or swelled:
            why = msg("it needed more than {mib} MiB of memory", mib=limits.memory_mib)
        elif run.stop in (Stop.CPU, Stop.IDLE):
            why = msg("it did not finish within {seconds:g} s", seconds=limits.cpu_seconds)
        elif run.stop is Stop.SCRATCH:
            why = msg("it wrote more than {mib} MiB", mib=limits.scratch_mib)
        else:
            silent = msg("the compiler ended with status {code} and no message", code=run.exit_code)
            return CompilerFailed(said.lstrip() or silent)
        return CompilerStopped(msg("the compiler was stopped: {why}", why=why))
