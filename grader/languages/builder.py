"""Running a language's commands in one jail."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from grader import cache
from grader.errors import JudgeError
from grader.languages.model import PYTHON, Argv, Language
from grader.languages.toolchain import find_toolchain
from grader.sandbox import BOX, Command, Isolation, Jail, Limits, Run, Stop

OVER_LIMIT = "the compiler was stopped"
_MAX_STACK_MIB = 1024  # the JVM takes no more


class CompileError(Exception):
    """The source does not build, and that is its author's fault."""


class CompilerFailed(CompileError):
    """As the compiler says; but the cause may yet lie with the compiler."""


@dataclass(frozen=True)
class Launch:
    """How to start what was built."""

    source: str  # a file of the box
    main: str = "Main"
    args: Argv = ()
    imports: frozenset[str] = frozenset()  # Python modules worth loading ahead


class Builder:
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

    def command(self, argv: Argv, launch: Launch, limits: Limits, folder: str = BOX) -> Command:
        memory = limits.memory_mib
        stack = min(memory, _MAX_STACK_MIB)
        values = {
            "source": f"{folder}/{launch.source}" if folder else launch.source,
            "main": launch.main,
            "home": self.toolchain.home,
            "memory_mib": memory,
            "heap_mib": max(memory - self.language.overhead, memory // 2, 16),
            "stack_mib": stack,
            "stack_kib": (stack - 1) * 1024,  # a runtime must notice before the kernel does
        }

        def fill(word: str) -> str:
            return re.sub(r"\{(\w+)\}", lambda match: str(values.get(match[1], match[0])), word)

        first, *rest = argv
        tool = () if first == PYTHON else (self.toolchain.tools.get(first) or fill(first),)
        return Command(
            (*tool, *map(fill, rest), *launch.args),
            {name: fill(value) for name, value in self.language.env},
            python=first == PYTHON,
            reserved_mib=self.language.reserve * memory,
            imports=launch.imports,
        )

    def compile(self, main: str, files: Mapping[str, bytes], flags: Argv = ()) -> None:
        """Run the build command on `files`, and put what it makes into the box."""
        command = self.build_command(main, flags)
        self.make(command, files, self.language.artifacts)

    def build_command(self, main: str, flags: Argv = ()) -> Command:
        launch = Launch(main, args=(*self.options, *flags))
        return self.command(self.language.build, launch, self.limits, folder="")

    def make(self, command: Command, files: Mapping[str, bytes], artifacts: Sequence[str]) -> Run:
        run = self.attempt(command, files, artifacts)
        if run.stop or run.exit_code:
            raise CompilerFailed(self._complaint(run))
        if artifacts and not run.files:
            raise CompilerFailed("the compiler found nothing to build in this file")
        self.jail.add_files(run.files, executable=True)
        return run

    def attempt(
        self, command: Command, files: Mapping[str, bytes], collect: Sequence[str] = ()
    ) -> Run:
        run = self.jail.run(command, self.limits, files=files, collect=collect)
        if run.stop is Stop.STARVED:
            raise JudgeError("the machine is too busy to build a program; try with fewer jobs")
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

    def _complaint(self, run: Run) -> str:
        said = (run.stdout + run.stderr).decode(errors="replace")
        swelled = re.search(r"^\S*:? ?(out of memory|virtual memory exhausted)", said, re.MULTILINE)
        if run.stop is Stop.MEMORY or swelled:
            return f"{OVER_LIMIT}: it needed more than {self.limits.memory_mib} MiB of memory"
        if run.stop in (Stop.CPU, Stop.IDLE):
            return f"{OVER_LIMIT}: it did not finish within {self.limits.cpu_seconds:g} s"
        if run.stop is Stop.SCRATCH:
            return f"{OVER_LIMIT}: it wrote more than {self.limits.scratch_mib} MiB"
        return said.lstrip() or f"the compiler ended with status {run.exit_code} and no message"
