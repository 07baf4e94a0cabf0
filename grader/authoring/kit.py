"""A kit: problems as students may have them, with the samples and nothing secret."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from grader.errors import InputError
from grader.files import write_atomic
from grader.judge import Settings, Toolbox, Trial, build_trials
from grader.judge.preparing import prepare
from grader.problem import Checker, Problem, Tool
from grader.problem.catalog import SPEC_NAME
from grader.problem.signature import Signature
from grader.problem.spec import VERSION
from grader.sandbox import Limits, choose_isolation
from grader.source import Source

MANIFEST = ".grader-kit.json"


def export_kit(
    problems: Sequence[Problem],
    out: Path,
    settings: Settings | None = None,
    extras: Mapping[str, bytes] = {},
) -> None:
    """Write the folder `out`, for `--problem-dir`, with `extras` as further files in it.

    An earlier kit there is replaced, but no file that someone added or edited.
    """
    settings = settings or Settings(choose_isolation(None))
    files = dict(extras)
    for problem in problems:
        if f"{problem.id}/{SPEC_NAME}" in files:
            raise InputError(f"{problem.id}: two of the problems have this id")
        own = _files(prepare(problem, settings), settings)
        files |= {f"{problem.id}/{name}": data for name, data in own}
    stale = _replaceable(out)
    # The manifest first, and with the old files too, so that a broken run can be repeated.
    hashes = {name: [_hash(data)] for name, data in files.items()}
    _write_manifest(out, {n: hashes.get(n, []) + stale.get(n, []) for n in hashes | stale})
    for name, data in files.items():
        write_atomic(out / name, data)
    for name in stale.keys() - files.keys():
        (out / name).unlink()
        for folder in Path(name).parents[:-1]:
            if not any((out / folder).iterdir()):
                (out / folder).rmdir()
    _write_manifest(out, hashes)


def _replaceable(out: Path) -> dict[str, list[str]]:
    """The files in `out`, all of which must be as an earlier export wrote them."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: is a file; a kit is a folder")
    try:
        manifest = json.loads((out / MANIFEST).read_bytes())
        version, written = manifest["version"], dict(manifest["files"])
    except (OSError, ValueError, KeyError, TypeError):
        version, written = VERSION, {}
    if version != VERSION:
        raise InputError(f"{out}: was written by a newer grader; choose another folder")
    found = {}
    for path in out.rglob("*"):
        name = path.relative_to(out).as_posix()
        if path.is_dir() or (name == MANIFEST and written) or name.split("/")[0] == ".git":
            continue
        if name not in written or _hash(path.read_bytes()) not in written[name]:
            raise InputError(f"{path}: is not part of a kit, or was edited; choose an empty folder")
        found[name] = written[name]
    return found


def _write_manifest(out: Path, hashes: Mapping[str, list[str]]) -> None:
    write_atomic(out / MANIFEST, json.dumps({"version": VERSION, "files": hashes}, indent=1))


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _files(problem: Problem, settings: Settings) -> Iterator[tuple[str, bytes]]:
    if not problem.samples:
        raise InputError(f"{problem.id}: has no samples, so a kit would have nothing to run")
    with Toolbox(problem, settings) as toolbox:
        samples = build_trials(toolbox, problem.samples[0])
    checker = samples[0].checker
    if any(sample.checker != checker for sample in samples):
        raise InputError(f"{problem.id}: a kit cannot hold samples that are checked differently")
    limits = _limits(problem.limits)
    if problem.language_limits:
        limits["languages"] = {name: _limits(own) for name, own in problem.language_limits.items()}
    spec: dict[str, Any] = {
        "version": VERSION,
        "title": dict(problem.title),
        "limits": limits,
        "checker": _checker(checker),
        "function": problem.signature and _function(problem.signature),
        "cases": [_case(number) for number in range(1, len(samples) + 1)],
    }
    spec = {key: value for key, value in spec.items() if value}
    yield SPEC_NAME, yaml.safe_dump(spec, allow_unicode=True, sort_keys=False).encode()
    yield from _sample_files(samples)
    for locale, text in problem.statement.items():
        if not re.fullmatch(r"[\w-]+", locale):
            raise InputError(f"{problem.id}: '{locale}' is not the name of a locale, such as zh")
        yield "statement.md" if locale == "en" else f"statement.{locale}.md", text.encode()
    for source in _checker_sources(problem, checker.program) if checker.program else ():
        yield f"checker/{source.name}", source.data


def _case(number: int) -> dict[str, str]:
    return {"stdin_file": f"samples/{number}.in", "stdout_file": f"samples/{number}.out"}


def _sample_files(samples: Sequence[Trial]) -> Iterator[tuple[str, bytes]]:
    for number, sample in enumerate(samples, 1):
        yield from zip(_case(number).values(), (sample.stdin, sample.expected), strict=True)


def _limits(limits: Limits) -> dict[str, Any]:
    return {
        "time": limits.cpu_seconds,
        "memory": limits.memory_mib,
        "output": limits.output_mib,
        "scratch": limits.scratch_mib,
        "processes": limits.processes,
    }


def _checker(checker: Checker) -> dict[str, Any]:
    usual = vars(Checker())
    spec = {key: value for key, value in vars(checker).items() if value != usual[key]}
    if program := checker.program:
        spec |= {"program": f"checker/{program.main.name}", "args": list(program.args)}
    return spec | {"kind": checker.kind.value}


def _function(signature: Signature) -> dict[str, Any]:
    return {
        "name": signature.name,
        "args": {name: str(type) for name, type in signature.args},
        "returns": str(signature.returns),
        "input": " ".join(map(str, signature.input)),
        "output": list(signature.output),
    }


def _checker_sources(problem: Problem, checker: Tool) -> list[Source]:
    needed = [checker.main, *checker.helpers]
    tools = (problem.generator, problem.feedback)
    secrets = {source.data for source in (*problem.references, *(t.main for t in tools if t))}
    for source in needed:
        if source.data in secrets:
            raise InputError(
                f"{problem.id}: the checker needs {source.name}, which a kit must not hold; "
                "move what they share into a file of its own"
            )
    return needed
