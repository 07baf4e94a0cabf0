import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """A new cache for the test run, unless GRADER_CACHE names a warm one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("GRADER_SEED", raising=False)
        if "GRADER_CACHE" not in os.environ:
            patch.setenv("GRADER_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
