import json
import os

import pytest

from grader import cache
from grader.cache import eviction
from grader.cache.folders import remember_folder
from grader.files import MIB
from tests.support import run_grader


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path))
    monkeypatch.setenv("GRADER_CACHE_LIMIT", "2")


def size():
    return sum(entry.size for entry in eviction.entries(cache.root()))


def test_what_was_used_longest_ago_goes_first():
    cache.store("time-limits", "measured", 1.0)
    cache.store("results", "favorite", "kept")
    for number in range(50):
        cache.store("results", str(number), bytes(100_000))
        os.utime(cache.root() / "results" / str(number), (number, number))
        assert cache.load("results", "favorite") == "kept"
        assert size() <= 2.2 * MIB
    assert cache.load("results", "0") is None
    assert cache.load("results", "48") is not None
    assert cache.load("time-limits", "measured") == 1.0


def test_a_folder_is_evicted_only_once_it_is_out_of_use():
    folder = remember_folder("prepared", "large", lambda: {"a/b": bytes(3 * MIB)})
    assert (folder / "a/b").stat().st_size == 3 * MIB
    os.utime(folder, (0, 0))
    eviction.trim(cache.root())
    assert not folder.exists()


@pytest.mark.parametrize("name", ["small", "large"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b"x"),
        lambda path: (path.write_bytes(b"y" * path.stat().st_size), os.utime(path, (1, 1))),
    ],
)
def test_a_damaged_folder_is_made_again(name, damage):
    files, made = {"small": b"x" * 100, "large": b"x" * 100_000}, []

    def get():
        return remember_folder("prepared", "key", lambda: made.append(1) or files)

    assert get() == get()
    assert len(made) == 1
    damage(get() / name)
    assert {path.name: path.read_bytes() for path in get().iterdir()} == files


def test_the_command_shows_and_clears_the_cache_and_nothing_else(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    cache.store("results", "key", bytes(MIB))
    assert "1.0 MiB  results" in run_grader("cache").stdout
    shown = json.loads(run_grader("cache", "--clear", "--json").stdout)
    assert (shown["bytes"], shown["limit_bytes"]) == (0, 2 * MIB)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_mistyped_limit_is_named():
    done = run_grader("list", env={"GRADER_CACHE_LIMIT": "2 GB"})
    assert done.returncode == 2
    assert "GRADER_CACHE_LIMIT: '2 GB'" in done.stderr
