"""Samples taken at a moment that a real run passes too quickly to test."""

import os
import subprocess
from types import SimpleNamespace

import pytest

from grader.sandbox.inside.meter import Meter


@pytest.fixture
def fork():
    """A copy of this process that waits without calling `exec`."""
    reader, writer = os.pipe()
    pid = os.fork()
    if not pid:
        try:
            os.close(writer)
            os.read(reader, 1)
        finally:
            os._exit(0)
    yield pid
    os.close(writer)
    os.close(reader)
    os.waitpid(pid, 0)


def sampled_kib(leader, *, warm):
    cage = SimpleNamespace(processes=lambda leader: [leader])
    meter = Meter(cage, SimpleNamespace(warm=warm), 1)
    meter.sample(leader)
    return meter.memory_kib


def test_a_program_that_is_slow_to_start_is_not_charged_the_supervisors_memory(fork):
    assert sampled_kib(fork, warm=False) == 0


def test_a_program_that_has_started_is_sampled():
    started = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    with started:
        started.stdin.write(b"\n")
        started.stdout.readline()
        assert sampled_kib(started.pid, warm=False) > 0


def test_a_python_case_is_sampled_though_it_never_calls_exec(fork):
    assert sampled_kib(fork, warm=True) > 1024
