import shutil

import pytest

from tests.stored.release import V1


@pytest.fixture
def folder(tmp_path):
    """A copy of the released course, to work in."""
    return shutil.copytree(V1, tmp_path / "v1")
