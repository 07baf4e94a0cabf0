import os
import re
import sys
import tempfile
import uuid

import pytest
from hypothesis import settings

from grader.judge.cores import usable_cores
from tests.support.tiers import TIERS, tier_of

# Container images often set this. Each of the hundreds of processes that the tests start would then
# compile the grader, and any library installed without bytecode, all over again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--tier", action="append", choices=TIERS, help="run only this tier's tests; may be repeated"
    )


def pytest_configure(config):
    """Runs before xdist starts its workers, which inherit the environment and so share a cache."""
    for tier, meaning in TIERS.items():
        config.addinivalue_line("markers", f"{tier}(unless=None): {meaning}")
    os.environ.pop("GRADER_SEED", None)
    os.environ.setdefault("GRADER_TEST_RUN", uuid.uuid4().hex)
    if not os.environ.get("GRADER_CACHE"):
        folder = tempfile.TemporaryDirectory(prefix="grader-tests-")
        config.add_cleanup(folder.cleanup)
        os.environ["GRADER_CACHE"] = folder.name


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    return min(usable_cores(), 8)


def pytest_collection_modifyitems(config, items):
    if wanted := config.getoption("tier"):
        config.hook.pytest_deselected(items=[item for item in items if tier_of(item) not in wanted])
        items[:] = [item for item in items if tier_of(item) in wanted]


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Look for faulty lines only where they are tested; it would double the others' time."""
    path = item.path.relative_to(item.config.rootpath).as_posix()
    wanted = re.search(
        "_faults|tracing|student_page|web/test_(assignments|projects|workspace)", path
    )
    os.environ["GRADER_FAULTS"] = "on" if wanted else "off"
