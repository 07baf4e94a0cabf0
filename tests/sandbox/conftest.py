import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from grader.sandbox import BOX, Command, Jail, spare, view
from tests.support import require
from tests.support.jails import ALL, ROOMY, level_for, tiered


@pytest.fixture(params=tiered(ALL))
def level(request, monkeypatch):
    spare.discard()
    monkeypatch.setattr(view, "_hidden", set())
    return level_for(request.param, monkeypatch)


@pytest.fixture
def jail(level):
    with Jail(level) as opened:
        yield opened


@pytest.fixture
def public():
    """A folder that file modes close to nobody, so that only the sandbox can protect it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        yield Path(folder)


@pytest.fixture(scope="session")
def native_program(tmp_path_factory):
    require(shutil.which("g++"), "install g++")
    program = tmp_path_factory.mktemp("native") / "native"
    source = Path(__file__).with_name("native.cpp")
    subprocess.run(["g++", "-O1", "-pthread", "-o", program, source], check=True)
    return program


@pytest.fixture
def native(jail, native_program):
    """Run one of the behaviors of native.cpp."""
    jail.add_files({"native": native_program.read_bytes()}, executable=True)

    def run(*args, limits=ROOMY):
        return jail.run(Command((f"{BOX}/native", *map(str, args))), limits)

    return run
