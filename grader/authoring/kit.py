"""A kit: problems as students may have them, with the samples and nothing secret."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from grader.authoring.suites import kit_part
from grader.errors import InputError
from grader.files import write_atomic
from grader.judge import BuiltCase, Settings, Toolbox, build_cases
from grader.judge.preparing import prepare
from grader.locale import Message, msg
from grader.problem import Checker, Problem, Tool
from grader.problem.discovery import SPEC_NAME
from grader.problem.rules_spec import written
from grader.problem.spec import VERSION
from grader.sandbox import Limits, choose_isolation
from grader.source import Source
from grader.values.signature import Declaration, Signature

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
            raise InputError(msg("{id}: two of the problems have this id", id=problem.id))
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
        raise InputError(msg("{path}: is a file; a kit is a folder", path=out))
    try:
        manifest = json.loads((out / MANIFEST).read_bytes())
        version, written = manifest["version"], dict(manifest["files"])
    except (OSError, ValueError, KeyError, TypeError):
        version, written = VERSION, {}
    if version != VERSION:
        raise InputError(
            msg("{path}: was written by a newer grader; choose another folder", path=out)
        )
    found = {}
    for path in out.rglob("*"):
        name = path.relative_to(out).as_posix()
        if path.is_dir() or (name == MANIFEST and written) or name.split("/")[0] == ".git":
            continue
        if name not in written or _hash(path.read_bytes()) not in written[name]:
            raise InputError(
                msg(
                    "{path}: is not part of a kit, or was edited; choose an empty folder", path=path
                )
            )
        found[name] = written[name]
    return found


def _write_manifest(out: Path, hashes: Mapping[str, list[str]]) -> None:
    write_atomic(out / MANIFEST, json.dumps({"version": VERSION, "files": hashes}, indent=1))


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _files(problem: Problem, settings: Settings) -> Iterator[tuple[str, bytes]]:
    if not problem.samples:
        raise InputError(
            msg("{id}: has no samples, so a kit would have nothing to run", id=problem.id)
        )
    if problem.package and problem.package.included:
        raise InputError(msg("{id}: a kit cannot hold a package's include/ folder", id=problem.id))
    with Toolbox(problem, settings) as toolbox:
        samples = build_cases(toolbox, problem.samples[0])
    checker = samples[0].checker
    if not problem.checkers and any(sample.checker != checker for sample in samples):
        raise InputError(
            msg("{id}: a kit cannot hold samples that are checked differently", id=problem.id)
        )
    is_text = not problem.signature or bool(problem.signature.layout)
    limits = _limits(problem.limits)
    if problem.language_limits:
        limits["languages"] = {name: _limits(own) for name, own in problem.language_limits.items()}
    spec: dict[str, Any] = {
        "version": VERSION,
        "title": dict(problem.title),
        "limits": limits,
        **_judged_by(problem, checker),
        **_declarations(problem),
        "provide": [source.name for source in problem.provided],
        "prelude": problem.prelude and problem.prelude.name,
        "packages": problem.packages,
        "submit": problem.submit,
        "rules": written(problem.rules),
        "starters": [f"starters/{source.name}" for source in problem.starters],
        "cases": [
            _case(number) if is_text else _typed_case(sample)
            for number, sample in enumerate(samples, 1)
        ],
    }
    keys, tests = kit_part(problem, settings)
    spec = {key: value for key, value in (spec | keys).items() if value}
    spec["hidden_cases"] = problem.hidden_cases or problem.groups != problem.samples
    plain = json.loads(json.dumps(spec))  # YAML's safe writer refuses subclasses of str
    yield SPEC_NAME, yaml.safe_dump(plain, allow_unicode=True, sort_keys=False).encode()
    yield from tests.items() or (_sample_files(samples) if is_text else ())
    yield from _author_files(problem, checker)


def _author_files(problem: Problem, checker: Checker) -> Iterator[tuple[str, bytes]]:
    for locale, text in problem.statement.items():
        if not re.fullmatch(r"[\w-]+", locale):
            raise InputError(
                msg(
                    "{id}: '{locale}' is not the name of a locale, such as zh",
                    id=problem.id,
                    locale=locale,
                )
            )
        yield "statement.md" if locale == "en" else f"statement.{locale}.md", text.encode()
    for folder, sources in (("starters/", problem.starters), ("", problem.given)):
        for source in sources:
            if any(source.data == reference.data for reference in problem.references):
                raise InputError(
                    msg(
                        "{id}: {file} is a reference solution, which a kit must not hold",
                        id=problem.id,
                        file=source.name,
                    )
                )
            yield folder + source.name, source.data
    for function, each in (_own_checkers(problem) or {"": checker}).items():
        for tool in filter(None, (each.program, each.accepts)):
            for source in _checker_sources(problem, tool):
                yield f"{_checker_folder(function)}/{source.name}", source.data


def _judged_by(problem: Problem, checker: Checker) -> dict[str, Any]:
    tool = checker.program
    if tool and (tool.is_scripted or (problem.interactor and tool.args)):
        why = msg("{id}: a kit cannot hold this validator's scripts or arguments", id=problem.id)
        raise InputError(why)
    if tool and problem.interactor:
        return {"interactor": f"{_checker_folder('')}/{tool.main.name}"}
    return {"checker": not problem.checkers and _checker(checker, problem.signature)}


def _typed_case(sample: BuiltCase) -> dict[str, str]:
    return {"call": sample.stdin.decode().strip(), "returns": sample.expected.decode().strip()}


def _case(number: int) -> dict[str, str]:
    return {"stdin_file": f"samples/{number}.in", "stdout_file": f"samples/{number}.out"}


def _sample_files(samples: Sequence[BuiltCase]) -> Iterator[tuple[str, bytes]]:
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


def _own_checkers(problem: Problem) -> dict[str, Checker]:
    """Of every function, where any has its own."""
    functions = problem.signature.functions if problem.signature and problem.checkers else ()
    return {f.name: problem.checkers.get(f.name, problem.checker) for f in functions}


def _checker_folder(function: str) -> str:
    return f"checker/{function}" if function else "checker"


def _checker(checker: Checker, signature: Signature | None, function: str = "") -> dict[str, Any]:
    usual, folder = vars(Checker()), _checker_folder(function)
    spec = {key: value for key, value in vars(checker).items() if value != usual[key]}
    if program := checker.program:
        spec |= {"program": f"{folder}/{program.main.name}", "args": program.args}
    if checker.accepts:
        spec["accepts"] = f"{folder}/{checker.accepts.main.name}"
    if isinstance(checker.noun, Message):
        spec["noun"] = checker.noun.translations
    if signature and signature.function(function or signature.name).strict_types:
        spec["strict_types"] = True
    return spec | {"kind": checker.kind.value}


def _declarations(problem: Problem) -> dict[str, Any]:
    signature = problem.declared
    if signature is None:
        return {}
    first, *others = signature.functions
    layout = signature.layout
    if layout and problem.signature is None:
        return {"input": layout.input, "constraints": [each.text for each in first.constraints]}
    if signature.is_class:
        methods = {f.name: {"args": _args(f), "returns": str(f.returns)} for f in others}
        return {
            "class": {"name": first.name, "init": _args(first), "methods": methods},
            "constraints": [each.text for each in first.constraints],
        }
    functions = {function.name: _function(function) for function in signature.functions}
    for name, checker in _own_checkers(problem).items():
        functions[name]["checker"] = _checker(checker, signature, name)
    if layout:
        functions[first.name] |= {"input": layout.input, "output": layout.separators}
    return {"functions": [*functions.values()]} if others else {"function": functions[first.name]}


def _args(function: Declaration) -> dict[str, str]:
    return {name: str(type) for name, type in function.args}


def _function(function: Declaration) -> dict[str, Any]:
    optional = {
        "changes": function.changes,
        "keeps": function.keeps,
        "constraints": [constraint.text for constraint in function.constraints],
    }
    return {"name": function.name, "args": _args(function), "returns": str(function.returns)} | {
        key: value for key, value in optional.items() if value
    }


def _checker_sources(problem: Problem, checker: Tool) -> list[Source]:
    needed = [checker.main, *checker.helpers]
    tools = (problem.generator, problem.feedback)
    secrets = {source.data for source in (*problem.references, *(t.main for t in tools if t))}
    for source in needed:
        if source.data in secrets:
            raise InputError(
                msg(
                    "{id}: the checker needs {file}, which a kit must not hold; move what they "
                    "share into a file of its own",
                    id=problem.id,
                    file=source.name,
                )
            )
    return needed
