"""`pytest --grader`. pytest loads this for every project, so without the flag it does no more."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("grader", "backtrack-grader")
    group.addoption(
        "--grader",
        action="store_true",
        help="verify each problem, and judge each file that is named after a problem",
    )
    group.addoption(
        "--grader-mutate", action="store_true", help="as --grader, and mutate the references too"
    )
    group.addoption(
        "--grader-problem-dir",
        action="append",
        default=[],
        metavar="DIR",
        help="as --grader, with a course's own problems or a kit",
    )


def pytest_configure(config: pytest.Config) -> None:
    if any(map(config.getoption, ("grader", "grader_mutate", "grader_problem_dir"))):
        from grader.pytest_plugin.collecting import Plugin

        config.pluginmanager.register(Plugin(config))
