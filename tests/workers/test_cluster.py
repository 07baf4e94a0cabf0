import asyncio
import json
import shutil
import socket
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

from grader.errors import InputError, JudgeError
from grader.source import Source
from grader.workers import Cluster, open_workers
from grader.workers import cluster as cluster_module
from tests.support import CORPUS, eventually, require, run_grader, write_tree
from tests.support.cluster import LoopbackCluster, write_certificates


@pytest.fixture
def cluster(tmp_path):
    with LoopbackCluster(tmp_path) as running:
        running.start_scheduler()
        yield running


def grades(folder):
    return {
        student["id"]: [
            (one["verdict"], one["score"], one["message"]) for one in student["results"]
        ]
        for student in json.loads((folder / "results.json").read_text())["students"]
    }


@pytest.mark.exhaustive
def test_a_worker_killed_midway_changes_no_grade(cluster, tmp_path):
    files = [*CORPUS.glob("solveNQueens/*.py"), *CORPUS.glob("permutations/*.py")]
    students = write_tree(
        tmp_path / "class",
        {
            f"{path.parent.name}{path.stem}/{path.parent.name}.py": path.read_bytes()
            for path in files
        },
    )
    assert run_grader("batch", students, "--out", tmp_path / "local").returncode == 0

    doomed = cluster.start_worker("doomed")
    cluster.start_worker("survivor")
    call = ["batch", students, "--out", tmp_path / "far", "--cluster", cluster.address]
    with subprocess.Popen(
        [sys.executable, "-m", "grader", *call], env={"GRADER_CACHE": cluster.cache_of("front")}
    ) as batch:
        # It has built some cases and has a jail open: it is in the middle of a job.
        eventually(lambda: any(cluster.cache_of("doomed").glob("*/cases/*")))
        eventually(psutil.Process(doomed.pid).children)
        assert batch.poll() is None
        doomed.kill()
    assert batch.returncode == 0
    assert grades(tmp_path / "far") == grades(tmp_path / "local")


def test_a_job_waits_for_the_replacement_of_the_only_worker(cluster, make_job):
    first = cluster.start_worker("first")
    with open_workers(cluster=Cluster.from_options(cluster.address)) as workers:
        assert workers.submit(make_job()).result().verdict == "AC"
        future = workers.submit(make_job("import time\ntime.sleep(1)\nprint(2 * int(input()))"))
        eventually(psutil.Process(first.pid).children)
        first.kill()
        cluster.start_worker("second")
        assert future.result().verdict == "AC"


@pytest.mark.exhaustive
@pytest.mark.parametrize("long_outage", [False, True])
def test_jobs_outlive_a_scheduler(cluster, make_job, monkeypatch, long_outage):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 5 if long_outage else 60)
    first = cluster.start_worker("first")
    with open_workers(cluster=Cluster.from_options(cluster.address)) as workers:
        assert workers.submit(make_job()).result().verdict == "AC"
        running = workers.submit(make_job("import time\ntime.sleep(1)\nprint(2 * int(input()))"))
        eventually(psutil.Process(first.pid).children)
        for process in (cluster.scheduler, first):
            process.kill()
            process.wait()
        eventually(lambda: workers.capacity == 0)
        waiting = workers.submit(make_job("print(0)"))
        eventually(lambda: workers._client.status == "closed" or not long_outage)
        cluster.start_scheduler(cluster.address.rpartition(":")[2])
        cluster.start_worker("second")
        assert (running.result().verdict, waiting.result().verdict) == ("AC", "WA")

        explained = workers.submit(replace(make_job("print(0)"), judged=waiting.result()))
        assert explained.result().feedback
        assert workers.submit(make_job("print(1)")).result().verdict == "WA"
        assert workers.capacity == 1


def test_results_that_are_slow_to_fetch_all_arrive(cluster, make_job, monkeypatch):
    cluster.start_worker("only")
    with open_workers(cluster=Cluster.from_options(cluster.address)) as workers:
        fetch = workers._client._gather_remote

        async def slowly(*arguments):
            await asyncio.sleep(2 * cluster_module._POLL_SECONDS)
            return await fetch(*arguments)

        monkeypatch.setattr(workers._client, "_gather_remote", slowly)
        futures = [workers.submit(make_job(f"print(2 * int(input()))  # {n}")) for n in range(3)]
        assert [future.result(120).verdict for future in futures] == ["AC"] * 3


def test_only_a_worker_with_the_toolchain_judges(cluster, make_job, tmp_path):
    require(shutil.which("g++"), "install g++")
    code = b'#include <cstdio>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'
    job = make_job()
    jobs = [
        replace(job, source=Source("a.cpp", code + b"// %d %a" % (number, job.source.data)))
        for number in range(4)
    ]
    cluster.start_worker("bare", PATH=str(tmp_path))
    with open_workers(cluster=Cluster.from_options(cluster.address)) as workers:
        refused = workers.submit(jobs[0]).result()
        assert (refused.verdict, refused.score) == ("JE", None)
        assert "g++" in refused.message

    cluster.start_worker("full")
    with open_workers(cluster=Cluster.from_options(cluster.address)) as workers:
        futures = [workers.submit(job) for job in jobs]
        assert [future.result().verdict for future in futures] == ["AC"] * 4


def test_tls_admits_only_the_clusters_own_certificates(tmp_path, make_job, monkeypatch):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 5)
    ours = write_certificates(tmp_path / "ours")
    stranger = write_certificates(tmp_path / "stranger")
    shutil.copy(ours / "ca.pem", stranger)
    with LoopbackCluster(tmp_path, ours) as cluster:
        cluster.start_scheduler()
        cluster.start_worker("worker")
        with open_workers(cluster=Cluster.from_options(cluster.address, ours)) as workers:
            assert workers.submit(make_job()).result().verdict == "AC"
        with pytest.raises(JudgeError, match="cannot reach"):
            open_workers(cluster=Cluster.from_options(cluster.address, stranger))


def test_a_scheduler_that_is_not_there(monkeypatch):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(JudgeError, match="cannot reach the scheduler"):
            open_workers(cluster=Cluster.from_options(f"127.0.0.1:{unused.getsockname()[1]}"))


# These only parse an address: nothing is connected to.
@pytest.mark.parametrize("address", ["judge.example:8786", "tcp://192.0.2.1", "127.0.0.1.example"])
def test_an_address_beyond_loopback_needs_tls_or_the_flag(address):
    with pytest.raises(InputError, match="--cluster-insecure"):
        Cluster.from_options(address)
    assert Cluster.from_options(address, insecure=True).address.endswith(":8786")


@pytest.mark.parametrize("address", ["localhost:1", "tcp://127.0.0.2:1", "[::1]:1"])
def test_loopback_needs_neither(address):
    assert Cluster.from_options(address).address == f"tcp://{address.removeprefix('tcp://')}"


@pytest.mark.parametrize("address", ["", "http://localhost", "localhost:port", "tls://localhost"])
def test_a_bad_address(address):
    with pytest.raises(InputError):
        Cluster.from_options(address)
