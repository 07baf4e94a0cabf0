"""Running small programs in a jail, and the levels to run them at."""

import functools
import os
import textwrap
import time

import psutil
import pytest

from grader.sandbox import BOX, Command, Isolation, Limits, check_levels
from tests.support import require

# "landlock-4" is Landlock held to ABI 4, as on Ubuntu 24.04.
SEALED = ("namespaces", "landlock", "landlock-4")
CONFINED = (*SEALED, "seccomp")
ALL = (*CONFINED, "none")
ROOMY = Limits(cpu_seconds=10, memory_mib=128, output_mib=8, scratch_mib=8, processes=16)


def tiered(settings):
    """`make test` tries the first level and Ubuntu's, and `make test-all` the others too."""
    tiers = {"landlock-4": pytest.mark.standard, settings[0]: ()}
    return [pytest.param(each, marks=tiers.get(each, pytest.mark.exhaustive)) for each in settings]


def at(*settings):
    return pytest.mark.parametrize("level", tiered(settings), indirect=True)


@functools.cache
def _probes():
    return {probe.level: probe for probe in check_levels()}


def level_for(setting, monkeypatch):
    name, _, abi = setting.partition("-")
    if name == "seccomp" and os.geteuid():
        pytest.skip("the seccomp level is only for root")
    probe = _probes()[Isolation(name)]
    require(probe.works, f"{name}: {probe.reason}; {probe.remedy}")
    monkeypatch.setenv("GRADER_LANDLOCK_ABI", abi)
    return probe.level


def run_python(jail, source, *args, limits=ROOMY, stdin=b"", name="main.py", **options):
    jail.add_files({name: textwrap.dedent(source).encode()})
    command = Command((f"{BOX}/{name}", *map(str, args)), python=True)
    return jail.run(command, limits, stdin, **options)


def printed(run):
    assert (run.stop, run.exit_code) == (None, 0), run
    return run.stdout.decode().strip()


def living(processes):
    def lives(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if lives(process)]


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()
