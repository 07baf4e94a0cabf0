"""What released versions stored must open for ever. Add to `data/stored`; change nothing there."""

import json

import pytest

from grader.errors import InputError
from grader.result import from_json, to_json
from grader.result.classroom import ClassResult
from tests.support import ROOT

STORED = ROOT / "tests" / "data" / "stored"


def is_within(old, new):
    """Fields may have been added."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


@pytest.mark.parametrize(
    "path", sorted(STORED.glob("*/results.json")), ids=lambda path: path.parent.name
)
def test_results_open_whole(path):
    stored = path.read_bytes()
    assert is_within(json.loads(stored), json.loads(to_json(from_json(ClassResult, stored))))


def test_results_of_a_newer_release_are_refused():
    with pytest.raises(InputError, match="newer grader"):
        from_json(ClassResult, '{"schema": 99}')
