"""Which tier a test belongs to. CONTRIBUTING.md says what each is for."""

import inspect

TIERS = {
    "quick": "runs in `make test-quick`, `make test` and `make test-all`",
    "standard": "runs in `make test` and `make test-all`",
    "exhaustive": "runs only in `make test-all`",
}

# Most tests in these folders compile something, judge a whole exercise or start a server.
_COSTLY_FOLDERS = {"authoring", "exercises", "feedback", "languages", "stored", "workers"}
# Fixtures and helpers that take a good part of a second, or more.
_COSTLY_NAMES = {
    *("autograde", "browser", "postgres", "running", "server", "site"),
    *("batch", "graded", "run_grader", "subprocess", "LoopbackCluster", "Server"),
}


def tier_of(item):
    """The largest tier that the test is marked with, or else a guess from what it uses."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    marked = {
        mark.name
        for mark in item.iter_markers()
        if mark.name in TIERS
        and not ("unless" in mark.kwargs and mark.kwargs["unless"](parameters))
    }
    if marked:
        return max(marked, key=list(TIERS).index)
    costly = item.path.parent.name in _COSTLY_FOLDERS or _names_used_by(item) & _COSTLY_NAMES
    return "standard" if costly else "quick"


def _names_used_by(item):
    """By the test itself, and by the fixtures and helpers of its file that it names."""
    names = {*item.fixturenames, *item.function.__code__.co_names}
    for name in names & vars(item.module).keys():
        helper = inspect.unwrap(getattr(item.module, name))
        if inspect.isfunction(helper) and helper.__module__ == item.module.__name__:
            names |= set(helper.__code__.co_names)
    return names
