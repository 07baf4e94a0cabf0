"""Java and JavaScript start with quicker options, which must never decide a verdict."""

from dataclasses import replace

import pytest

from grader.languages import load_languages, open_program, toolchain_version
from grader.languages.quick import QuickStart, Starter
from grader.sandbox import Command, Limits, Run, Stop, choose_isolation
from grader.source import Source, Submission
from tests.support.feedback import require_language

USUAL, QUICK = Command(("usual",)), Command(("quick",))
FINE = Run(None, 0, 10, 10, 1000, b"", b"")
LONG, CRASH = replace(FINE, cpu_ms=900), replace(FINE, exit_code=1)
STOPPED = replace(LONG, stop=Stop.CPU)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("seconds", "cases", "started"),
    [
        (0.3, [(FINE, None)] * 2, "q q"),
        (0.3, [(STOPPED, LONG), (None, LONG), (None, FINE), (FINE, None)], "qu u u q"),
        (0.3, [(CRASH, CRASH), (None, CRASH)], "qu u"),
        (0.3, [(CRASH, FINE)] * 4, "qu qu qu u"),
        (2.0, [(STOPPED, None), (LONG, None)], "q q"),
    ],
)
def test_only_a_quick_run_that_ends_well_stands(seconds, cases, started):
    starter, quick, seen = Starter(), QuickStart(QUICK, Limits(cpu_seconds=seconds)), []

    def start(command, _):
        seen[-1] += command.argv[0][0]
        return cases[len(seen) - 1][command is USUAL]

    for in_quick, in_usual in cases:
        seen.append("")
        assert starter.run(start, USUAL, Limits(), quick, 1) is (in_usual or in_quick)
    assert " ".join(seen) == started


def opened(name, text):
    require_language(name)
    submission, language = Submission(Source(name, text.encode())), load_languages().of(name)
    return open_program(submission, language, choose_isolation(None))


def test_java_gets_the_usual_options_for_a_run_that_needs_much(monkeypatch):
    monkeypatch.setattr("grader.languages.java.quick._CPU_SECONDS", 2)  # however slow the machine
    text = """import java.lang.management.*;
    class Main { public static void main(String[] args) throws Exception {
        byte[] held = new byte[System.in.read() << 20];
        java.util.Arrays.fill(held, (byte) 1);
        System.out.print(ManagementFactory.getRuntimeMXBean().getInputArguments());
    } }"""
    with opened("Main.java", text) as program:
        small, large = (program.run(bytes([mib]), Limits()).output for mib in (1, 150))
    assert b"UseG1GC" in small or toolchain_version(program.language).startswith("javac 1.8")
    assert b"UseSerialGC" in large
    assert b"TieredStopAtLevel" not in large


def test_node_from_a_snapshot_keeps_its_limits_and_carries_nothing_over():
    text = """const depth = (n) => n && depth(n - 1) + 1;
    const from = process["exec" + "Argv"].some((word) => word.startsWith("--snapshot-blob"));
    const isNew = parseInt(process.versions.node) >= 20;
    console.log(depth(200000), typeof seen, from, isNew, Math.random());
    seen = 1;"""
    with opened("a.js", text) as program:
        first, second = (program.run(b"", Limits(cpu_seconds=9)).output.split() for _ in range(2))
    depth, seen, from_snapshot, has_snapshots, number = second
    assert (depth, seen) == (b"200000", b"undefined")
    assert from_snapshot == b"true" or has_snapshots == b"false"
    assert number != first[-1]
