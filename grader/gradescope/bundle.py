"""Writing the zip that an instructor uploads as the autograder."""

import importlib.metadata
import os
import pickle
import stat
import zipfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from grader.errors import InputError
from grader.files import open_atomic
from grader.gradescope.config import CONFIG_NAME, AutograderConfig
from grader.locale import msg

_MARK = b"grader autograder, format 1"
_PACKAGES = {
    "c": "gcc",
    "cpp": "g++",
    "java": "default-jdk-headless",
    "javascript": "nodejs",
    "rust": "rustc",
    "go": "golang-go",
}
_NOT_NEEDED = {"bundled", "web", "__pycache__"}


def write_bundle(config: AutograderConfig, path: Path) -> None:
    if os.path.lexists(path) and not _is_ours(path):
        raise InputError(
            msg("{path}: exists and is not an autograder of ours; choose another name", path=path)
        )
    with open_atomic(path) as file, zipfile.ZipFile(file, "w") as bundle:
        bundle.comment = _MARK
        for name, data in _members(config):
            member = zipfile.ZipInfo(name)
            member.external_attr = (stat.S_IFREG | (0o755 if data[:2] == b"#!" else 0o644)) << 16
            bundle.writestr(member, data, zipfile.ZIP_DEFLATED)


def _is_ours(path: Path) -> bool:
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return False
    with zipfile.ZipFile(path) as existing:
        return existing.comment == _MARK


def _members(config: AutograderConfig) -> Iterator[tuple[str, bytes]]:
    for script in ("setup.sh", "run_autograder"):
        yield script, (files(__package__) / script).read_text().encode()
    yield "packages.txt", _lines(_system_packages(config))
    needs = importlib.metadata.requires("backtrack-grader") or []
    yield "requirements.txt", _lines([need for need in needs if "extra ==" not in need])
    yield CONFIG_NAME, pickle.dumps(config)
    package = Path(__file__).parents[1]
    for path in sorted(package.rglob("*")):
        name = path.relative_to(package.parent)
        if path.is_file() and not _NOT_NEEDED.intersection(name.parts):
            yield name.as_posix(), path.read_bytes()


def _system_packages(config: AutograderConfig) -> list[str]:
    """The toolchains of the allowed languages, and of the problems' own programs."""
    ids = set(config.assignment.languages or _PACKAGES)
    for problem in config.assignment.problems:
        tools = (problem.generator, problem.checker.program, *problem.validators)
        for source in (*problem.references[:1], *(tool.main for tool in tools if tool)):
            ids.add(config.languages.of(source.name).id)
    return ["libseccomp2", *(package for id, package in _PACKAGES.items() if id in ids)]


def _lines(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
