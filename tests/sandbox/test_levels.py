"""Choosing a level, on machines made to lack something, and as another user."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from grader.sandbox import check_levels
from tests.support import ROOT, require
from tests.support.jails import at

pytestmark = pytest.mark.standard

NOBODY = 65534
CHOOSE = """
    from grader.errors import InputError
    from grader.sandbox import *
    for requested in None, Isolation.NAMESPACES, Isolation.NONE:
        try:
            print(choose_isolation(requested))
        except InputError as error:
            print(error)
"""
REFUSE = """
    import pyseccomp
    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for name in {!r}.split():
        rules.add_rule(pyseccomp.ERRNO(1), name)
    rules.load()
"""
# Loaded by every interpreter that the test starts, the supervisor's too.


def lines_of(*sources, env=None):
    command = [sys.executable, "-c", "".join(map(textwrap.dedent, sources))]
    return subprocess.check_output(command, env=os.environ | (env or {}), text=True).splitlines()


@at("namespaces")
@pytest.mark.usefixtures("level")
def test_the_strongest_level_is_chosen():
    assert lines_of(CHOOSE) == ["namespaces", "namespaces", "none"]


@at("namespaces")
@pytest.mark.usefixtures("level")
def test_one_supervisor_serves_from_the_early_start_to_the_first_jail():
    source = """
        import psutil
        from grader.sandbox import *
        start_early()
        first = psutil.Process().children()
        with Jail(choose_isolation()) as jail:
            jail.run(Command(("/bin/true",)), Limits())
            print(len(first), psutil.Process().children() == first)
        print(psutil.Process().children())
    """
    assert lines_of(source) == ["1 True", "[]"]


@at("landlock")
@pytest.mark.usefixtures("level")
@pytest.mark.parametrize("call", ["unshare", "mount"], ids=["docker", "ubuntu-24.04"])
def test_without_namespaces_it_is_landlock(call):
    chosen, refusal, _ = lines_of(REFUSE.format(call), CHOOSE)
    assert chosen == "landlock"
    assert re.match(f"isolation 'namespaces' is not available: {call}: .*; allow user", refusal)


@at("namespaces")
@pytest.mark.usefixtures("level")
def test_without_landlock_too_it_depends_on_being_root():
    chosen, *_ = lines_of(REFUSE.format("unshare landlock_create_ruleset"), CHOOSE)
    assert chosen == ("none" if os.geteuid() else "seccomp")


@at("namespaces")
@pytest.mark.usefixtures("level")
def test_a_kernel_without_pidfd_will_do():
    assert lines_of(REFUSE.format("pidfd_open"), CHOOSE)[0] == "namespaces"


def test_a_missing_libseccomp_is_an_error(tmp_path):
    missing = "import sys; sys.modules['pyseccomp'] = None\n"
    chosen, _, by_name = lines_of(missing, CHOOSE, env={"GRADER_CACHE": str(tmp_path)})
    assert "apt install libseccomp2" in chosen
    assert by_name == "none"


@at("namespaces")
@pytest.mark.usefixtures("level")
def test_a_low_hard_limit_on_the_stack_is_the_judges_failure(native_program):
    source = f"""
        import resource
        from grader.errors import JudgeError
        from grader.sandbox import *
        resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))
        with Jail(choose_isolation()) as jail:
            jail.add_files({{"p": open({str(native_program)!r}, "rb").read()}}, executable=True)
            print(jail.run(Command((BOX + "/p", "crash")), Limits()).exit_code)
            try:
                jail.run(Command((BOX + "/p", "recurse", "20")), Limits())
            except JudgeError as error:
                print(error)
    """
    crash, failure = lines_of(source)
    assert crash == "-11"
    assert "ulimit -Hs" in failure


def test_every_level_that_fails_says_why_and_what_to_do():
    probes = check_levels()
    assert [probe.level for probe in probes] == ["namespaces", "landlock", "seccomp", "none"]
    assert all(probe.works != bool(probe.reason and probe.remedy) for probe in probes)


@pytest.mark.skipif(os.geteuid(), reason="the tests are already running as an ordinary user")
@pytest.mark.parametrize("file", sorted(path.name for path in ROOT.glob("tests/sandbox/test_*.py")))
@pytest.mark.exhaustive
def test_all_of_this_as_an_ordinary_user(public, file):
    """Root's interpreter and packages may be closed to others, so the tests are copied out."""
    python = "/usr/bin/python3"
    recent = "import sys; sys.exit(sys.version_info < (3, 11))"
    require(
        os.path.exists(python) and not subprocess.call([python, "-c", recent]), f"{python} 3.11"
    )
    libraries = "pytest _pytest py pluggy iniconfig packaging pygments psutil pyseccomp"
    tree = public / "tree"
    for name in ("grader", *libraries.split()):
        origin = Path(importlib.util.find_spec(name).origin)
        if origin.name == "__init__.py":
            shutil.copytree(origin.parent, tree / name)
        else:
            shutil.copy(origin, tree)
    for name in ("tests/sandbox", "tests/support"):
        shutil.copytree(ROOT / name, tree / name, ignore=shutil.ignore_patterns("__pycache__"))
    subprocess.run(["chown", "-R", f"{NOBODY}:{NOBODY}", tree], check=True)
    env = {"PATH": os.defpath, "PYTHONPATH": str(tree), "GRADER_CACHE": str(public / "cache")}
    env |= {
        name: os.environ[name] for name in ("CI", "GRADER_TEST_LEAK_RUNS") if name in os.environ
    }
    done = subprocess.run(
        [python, "-m", "pytest", "-q", f"--basetemp={public}/temp", f"tests/sandbox/{file}"],
        cwd=tree,
        env=env,
        user=NOBODY,
        group=NOBODY,
        extra_groups=[],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr
    print(done.stdout.splitlines()[-1])
