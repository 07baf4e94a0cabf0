"""The paths for macOS and Windows, as far as Linux can run them. tools/matrix has Wine."""

import subprocess
import sys

import pytest

from grader.errors import how_to_install
from grader.languages import load_languages
from grader.languages.toolchain import install_hint
from tests.support import ROOT

AS_MACOS = """
import os
from grader.sandbox import *
with Jail(choose_isolation()) as jail:
    def run(text, limits=Limits(5, 64), times=1):
        jail.add_files({"a.py": text.encode(), "b.py": b"seen = []"})
        runs = [jail.run(Command((BOX + "/a.py",), python=True), limits, b"%d" % n)
                for n in range(times)]
        return [(r.stop, r.exit_code, r.stdout.decode().split()) for r in runs]

    assert jail.isolation == "none"
    leaves_state = '''if 1:
        import builtins, decimal, os, sys
        sys.path.append(os.path.dirname(__file__))
        import b
        print(os.getpid(), open(0).read(), b.seen, "x" in vars(builtins), end=" ")
        print(decimal.getcontext().prec)
        b.seen.append(1); builtins.x = 1; decimal.getcontext().prec = 3; sys.stdin = None
        exit()
    '''
    runs = [words for _, _, words in run(leaves_state, times=4)]
    assert [words[1:] for words in runs] == [[str(n), "[]", "False", "28"] for n in range(4)], runs
    assert len({words[0] for words in runs}) < 4, "no process ran two cases"
    os.environ["GRADER_COLD_START"] = "1"
    assert len({words[0] for _, _, words in run("import os; print(os.getpid())", times=2)}) == 2
    del os.environ["GRADER_COLD_START"]

    late = "import threading; threading.Timer(0.05, print, [7]).start()"
    assert run(late, times=2) == [(None, 0, ["7"])] * 2
    assert run("import atexit; atexit.register(print, 7)", times=2) == [(None, 0, ["7"])] * 2
    assert run("print(1 // int(input()))", times=2) == [(None, 1, []), (None, 0, ["1"])]
    assert run("import signal; signal.signal(signal.SIGALRM, print)") == [(None, 0, [])]
    deep = "import functools; f = functools.cache(lambda n: n and f(n - 1) + 1); print(f(40000))"
    assert run(deep, Limits(5, 256)) == [(None, 0, ["40000"])]
    assert run("while 1: pass", Limits(0.2))[0][0] == "cpu"
    assert run("x = b'x' * 10**8")[0][0] == "memory"
    stack = jail.run(Command(("/bin/sh", "-c", "ulimit -s")), Limits())
    assert stack.stdout == b"65520\\n", stack
"""


def test_the_path_for_macos_keeps_cases_apart_and_holds_its_limits(tmp_path):
    (tmp_path / "script.py").write_text(AS_MACOS)
    command = [sys.executable, "-m", "tools.matrix.as_macos", "-m", "script"]
    subprocess.run(command, cwd=tmp_path, env={"PYTHONPATH": str(ROOT)}, check=True)


@pytest.mark.parametrize(
    ("system", "installers"), [("win32", ("winget",)), ("darwin", ("brew", "xcode-select"))]
)
def test_each_system_is_told_its_own_installer(system, installers, monkeypatch):
    languages = [each for each in load_languages() if each.install]
    monkeypatch.setattr(sys, "platform", system)
    commands = [install_hint(language).split("`")[1] for language in languages]
    assert len(commands) == 6
    assert all(command.startswith(installers) for command in commands)
    assert how_to_install("Perl", "sudo apt install perl") == "install Perl, and put it on PATH"
    assert "`cpan X`" in how_to_install("X", "cpan X")
