import pytest

from tests.support.course import Course


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
