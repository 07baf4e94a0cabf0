"""Writing the zip that an instructor uploads as the autograder."""

import importlib.metadata
import os
import pickle
import stat
import zipfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from grader.errors import InputError, JudgeError
from grader.files import open_atomic
from grader.gradescope.config import CONFIG_NAME, AutograderConfig
from grader.languages.python.packages import distributions
from grader.locale import msg

_MARK = b"grader autograder, format 1"
_PACKAGES = {
    "c": "gcc libc6-dev make",
    "cpp": "g++ make",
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
    needs = [need for need in needs if "extra ==" not in need]
    yield "requirements.txt", _lines([*needs, *_python_packages(config)])
    yield CONFIG_NAME, pickle.dumps(config)
    package = Path(__file__).parents[1]
    for path in sorted(package.rglob("*")):
        name = path.relative_to(package.parent)
        if path.is_file() and not _NOT_NEEDED.intersection(name.parts):
            yield name.as_posix(), path.read_bytes()


def _system_packages(config: AutograderConfig) -> list[str]:
    """The toolchains of the allowed languages, and of the problems' own programs."""
    ids = set(config.assignment.languages or _PACKAGES)
    extra = ["libseccomp2"]
    for problem in config.assignment.problems:
        tools = (problem.generator, problem.checker.program, problem.interactor)
        programs = [tool.main for tool in (*tools, *problem.validators) if tool]
        for file in (file for each in (*problem.references[:1], *programs) for file in each.files):
            ids.update(language.id for language in [config.languages.find(file.name)] if language)
        if problem.suite and problem.suite.language == "java":
            ids.add("java")
            extra.append("junit5")
    chosen = (name for id, names in _PACKAGES.items() if id in ids for name in names.split())
    return list(dict.fromkeys([*extra, *chosen]))


def _python_packages(config: AutograderConfig) -> list[str]:
    """At the versions installed here, so that the same work gets the same grade there."""
    names = [name for problem in config.assignment.problems for name in problem.packages]
    try:
        found = distributions(names)
    except JudgeError as error:
        raise InputError(str(error)) from None
    return [f"{name}=={each.version.partition('+')[0]}" for name, each in found.items()]


def _lines(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
