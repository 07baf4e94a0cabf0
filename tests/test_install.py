"""The grader as users install it, run far from the checkout."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.support import CORPUS, ROOT, require, write_tree

pytestmark = pytest.mark.exhaustive


def check(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    check(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def built_wheel(folder):
    check(sys.executable, "-m", "build", "--outdir", folder, ROOT)  # by way of the sdist
    return next(folder.glob("*.whl"))


def git_url(folder):
    require(shutil.which("git") and (ROOT / ".git").exists(), "needs git and a clone")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("package", [built_wheel, git_url])
def test_an_installed_grader_grades_a_class(tmp_path, environment, package):
    pip = (environment / "python", "-m", "pip", "--quiet")
    check(*pip, "uninstall", "--yes", "backtrack-grader")
    check(*pip, "install", "-c", ROOT / "constraints.txt", package(tmp_path))
    (reference,) = environment.parent.glob(
        "lib/*/site-packages/grader/bundled/reference/solveNQueens"
    )
    peek = (
        f"import os\nprint(os.path.exists({str(reference)!r}) and os.listdir({str(reference)!r}))"
    )
    write_tree(
        tmp_path,
        {
            "class/ada/solveNQueens.py": (CORPUS / "solveNQueens/s07.py").read_bytes(),
            "class/bo/solveNQueens.py": (CORPUS / "solveNQueens/s08.py").read_bytes(),
            "class/cy/solveNQueens.py": peek,
        },
    )
    check(environment / "grader", "batch", "class", "--out", "out", cwd=tmp_path)

    ada, bo, cy = json.loads((tmp_path / "out/results.json").read_text())["students"]
    assert ada["score"] == 100
    assert bo["results"][0]["feedback"]["mistake_id"] == "tables-not-restored"
    assert cy["score"] == 0
    assert ".cpp" not in json.dumps(cy)
    assert "<table" in (tmp_path / "out/index.html").read_text()

    done = subprocess.run([environment / "grader", "serve"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, b"web" in done.stderr) == (2, True)
