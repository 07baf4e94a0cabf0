"""A JVM that is tuned to start, for the many cases that are over almost at once."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from grader.languages.builder import Builder, CompileError, Launch
from grader.languages.dialect import bundled_file
from grader.languages.quick import QuickStart
from grader.sandbox import SCRATCH, Command, Limits

TRAINER = "GraderTrainer"
_ARCHIVE, _CLASS_LIST = "start.jsa", "classes.txt"
_USUAL_COLLECTOR = "-XX:+UseSerialGC"
_OPTIONS = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-Xlog:disable",  # a warning would go to stdout
    # Before JDK 19, only this collector takes the module graph ready-made from an archive.
    "-XX:+UseG1GC",
    "-XX:ArchiveRelocationMode=0",  # or each start would rewrite every page of the archive
    # Most of what would be compiled is the JVM's own start, which never runs again.
    "-XX:TieredStopAtLevel=1",
    "-XX:CompileThresholdScaling=10",
    "-XX:ParallelGCThreads=1",
    "-XX:G1ConcRefinementThreads=0",
    "-XX:-UseContainerSupport",
)
_CPU_SECONDS, _INPUT_BYTES = 0.3, 32 * 1024
_LEAST_MEMORY_MIB = 128  # half of which is well above what a JVM starts with


def quick_start(prepared: Path | None, command: Command, limits: Limits) -> QuickStart | None:
    """The options slow a hot loop and use memory otherwise, so a run must stay far from limits."""
    if not (prepared and (prepared / _ARCHIVE).exists()) or limits.memory_mib < _LEAST_MEMORY_MIB:
        return None
    seconds = min(_CPU_SECONDS, limits.cpu_seconds)
    lower = replace(limits, cpu_seconds=seconds, memory_mib=limits.memory_mib // 2)
    return QuickStart(_tuned(command, f"{prepared}/{_ARCHIVE}"), lower, _INPUT_BYTES)


def make_archive(builder: Builder) -> Mapping[str, bytes]:
    """Of the classes that programs often load. Nothing where this JVM does not work with it."""
    name, limits = f"{TRAINER}.java", builder.limits
    usual = builder.command(builder.language.run, Launch("", main=TRAINER), Limits())
    if _USUAL_COLLECTOR not in usual.argv:  # a course has chosen its own options
        return {}
    try:
        builder.compile(name, {name: bundled_file(f"java/{name}")})
    except CompileError:
        return {}
    java, *rest = usual.argv
    listing = replace(usual, argv=(java, f"-XX:DumpLoadedClassList={_CLASS_LIST}", *rest))
    trained = builder.jail.run(listing, limits, collect=[_CLASS_LIST])
    lines = trained.files.get(_CLASS_LIST, b"").decode().splitlines()
    with contextlib.suppress(OSError):  # what the JDK's own archive has
        lines += Path(builder.toolchain.home, "lib", "classlist").read_text("utf-8").splitlines()
    names = dict.fromkeys(re.sub(r" id: \d+$", "", line) for line in lines if TRAINER not in line)
    dump = (f"-XX:SharedClassListFile={_CLASS_LIST}", f"-XX:SharedArchiveFile={_ARCHIVE}")
    dumping = replace(usual, argv=(java, "-Xshare:dump", "-XX:+UseG1GC", "-Xmx216m", *dump))
    given = {_CLASS_LIST: "\n".join([*names, ""]).encode()}
    made = builder.jail.run(dumping, limits, files=given, collect=[_ARCHIVE]).files
    tried = builder.jail.run(_tuned(usual, f"{SCRATCH}/{_ARCHIVE}"), limits, files=made)
    is_clean = tried.stdout and not (tried.stop or tried.exit_code or tried.stderr)
    # JDK 11 prints notes of its own while it lists classes.
    return made if is_clean and trained.stdout.endswith(tried.stdout) else {}


def _tuned(command: Command, archive: str) -> Command:
    java, *rest = (word for word in command.argv if word != _USUAL_COLLECTOR)
    return replace(command, argv=(java, *_OPTIONS, f"-XX:SharedArchiveFile={archive}", *rest))
