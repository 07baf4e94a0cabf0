"""A whole batch that is interrupted, killed, or short of disk."""

import json
import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support import DOUBLE, eventually, require, write_tree

pytestmark = pytest.mark.standard

BATCH = [sys.executable, "-m", "grader", "batch", "class", "--problem", "double.yaml"]
RIGHT = "print(2 * int(input()))\n"
NAP = "import subprocess\nsubprocess.run(['sleep', '2'])\n"


def write_class(folder, code):
    files = {f"class/s{n}/double.py": f"{code}# {folder} {n}\n" for n in range(4)}
    return write_tree(folder, {"double.yaml": DOUBLE, **files})


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE or not process.is_running()
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_process_and_no_report_is_left(tmp_path, how):
    batch = psutil.Popen(
        [*BATCH, "--out", "out", "--jobs", "2"],
        cwd=write_class(tmp_path, NAP + RIGHT),
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell's background job, which the tests may be, ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def family_of_a_napping_program():
        family = batch.children(recursive=True)
        try:
            return any(each.name() == "sleep" for each in family) and family
        except psutil.NoSuchProcess:  # a short-lived one ended meanwhile
            return None

    family = eventually(family_of_a_napping_program)
    if how == signal.SIGINT:
        os.killpg(batch.pid, how)  # as the terminal does
    else:
        batch.kill()
    said = batch.communicate(timeout=60)[1]
    eventually(lambda: all(map(is_gone, family)), seconds=30)
    assert batch.returncode in (130, -signal.SIGKILL)
    assert b"Traceback" not in said
    bookkeeping = {".grader-batch.json", ".grader-batch.lock"}
    assert {path.name for path in tmp_path.glob("out/*")} <= bookkeeping


def on_a_tiny_disk(folder, command, **env):
    """Runs with `folder/disk` 16 KiB large, in a mount namespace of its own; `kept` is its copy."""
    (folder / "disk").mkdir()
    private = ["unshare", "--map-current-user", "--keep-caps", "--mount"]
    if os.geteuid() == 0:
        private = ["unshare", "--mount"]
    works = shutil.which("unshare") and not subprocess.run([*private, "true"]).returncode
    require(works, "needs mount namespaces")
    script = 'mount -t tmpfs -o size=16k tiny disk && "$@"; code=$?; cp -r disk kept; exit $code'
    return subprocess.run(
        [*private, "sh", "-c", script, "sh", *command],
        cwd=folder,
        env=os.environ | env,
        capture_output=True,
        text=True,
    )


def test_a_full_cache_costs_no_grade(tmp_path):
    done = on_a_tiny_disk(
        write_class(tmp_path, RIGHT), [*BATCH, "--out", "out"], GRADER_CACHE="disk"
    )
    assert done.returncode == 0, done.stderr
    students = json.loads((tmp_path / "out/results.json").read_text())["students"]
    assert [student["score"] for student in students] == [100] * 4
    assert not list(tmp_path.glob("kept/**/*.tmp"))


def test_a_full_output_disk_leaves_no_half_written_page(tmp_path):
    done = on_a_tiny_disk(write_class(tmp_path, RIGHT), [*BATCH, "--out", "disk/out"])
    assert done.returncode == 3
    assert done.stderr.splitlines()[-1].endswith("No space left on device")
    assert not list(tmp_path.glob("kept/**/*.tmp"))
    assert all("</html>" in page.read_text() for page in tmp_path.glob("kept/**/*.html"))
