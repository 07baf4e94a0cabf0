"""Loading a package. What would change a verdict and is not supported is refused by name."""

import re
from dataclasses import replace
from pathlib import Path

from grader.errors import InputError
from grader.locale import joined, msg
from grader.problem.discovery import default_id
from grader.problem.icpc.data import DataReader
from grader.problem.icpc.examples import read_examples
from grader.problem.icpc.files import Files, UnsupportedError
from grader.problem.icpc.groups import build_groups
from grader.problem.icpc.spec import PackageSpec
from grader.problem.icpc.statement import read_statements
from grader.problem.model import Case, Checker, Example, Package, Problem, Tool
from grader.problem.reader import Reader
from grader.sandbox import Limits
from grader.source import Source
from grader.yamlfile import Document

_LANGUAGE_IDS = {"python3": "python", "python3numpy": "python", "cppgmp": "cpp", "cgmp": "c"}


def is_package(path: Path, document: Document, reader: Reader) -> bool:
    keys = set(document.value) if isinstance(document.value, dict) else set()
    if keys & {"cases", "groups", "function", "functions", "class", "input", "tests", "interactor"}:
        return False
    folders = ("data/secret", "data/sample", "problem_statement", "submissions")
    return bool(keys & {"problem_format_version", "validation", "uuid"}) or any(
        reader.is_dir(path.parent / name) for name in folders
    )


def load_package(path: Path, document: Document, reader: Reader) -> Problem:
    spec = document.parse(PackageSpec)
    files = Files(path.parent, spec, reader)
    if files.entries(static := files.root / "static_validator"):
        raise InputError(joined(": ", [static, msg("static validators are not supported")]))
    validators, unused = _input_validators(files)
    data = DataReader(files, _output_validators(files, document), tuple(validators))
    root = data.read()
    checker = (root.cases[0].checker if root.cases else None) or Checker()
    groups = tuple(
        replace(group, cases=tuple(_without(case, checker) for case in group.cases))
        for group in build_groups(root, spec, generated=reader.is_dir(files.root / "generators"))
    )
    names = [case.name for case in root.cases]
    examples, skipped = read_examples(files, names, sum(group.points for group in groups))
    time_limit = spec.limits.time_limit or _domjudge_time_limit(files)
    derives = time_limit is None and bool(files.entries(files.root / "submissions" / "accepted"))
    if time_limit is None and not derives:
        unused.append(
            msg(
                "submissions/accepted: has nothing to derive the time limit from, so it is "
                "{seconds:g} s; set limits.time_limit",
                seconds=Limits.cpu_seconds,
            )
        )
    statements, samples_in_statement = read_statements(files)
    package = replace(
        _package(spec, examples, derives_time_limit=derives),
        included=_included(files),
        samples_in_statement=samples_in_statement,
    )
    unused += (
        msg(
            "{path}: is ignored, as the format allows only letters, digits and _ . - in a name",
            path=ignored.relative_to(files.root).as_posix(),
        )
        for ignored in files.ignored
    )
    return Problem(
        id=default_id(path),
        title=spec.name or {"en": default_id(path)},
        statement=statements,
        limits=Limits(time_limit or Limits.cpu_seconds, spec.limits.memory, spec.limits.output),
        checker=checker,
        groups=groups,
        references=_references(examples),
        validators=tuple(validators.values()),
        interactor=checker.program if spec.is_interactive else None,
        package=package,
        unused=(*unused, *skipped),
    )


def _without(case: Case, usual: Checker) -> Case:
    return replace(case, checker=None) if case.checker == usual else case


def _package(
    spec: PackageSpec, examples: tuple[Example, ...], *, derives_time_limit: bool
) -> Package:
    limits, factors = spec.limits, spec.limits.time_multipliers
    multiplier, margin = factors.ac_to_time_limit, factors.time_limit_to_tle
    if spec.is_legacy and "time_multipliers" not in limits.model_fields_set:
        multiplier, margin = 5, 2
    languages = () if "all" in spec.languages else spec.languages
    return Package(
        examples=examples,
        derives_time_limit=derives_time_limit,
        time_multiplier=limits.time_multiplier or multiplier,
        time_resolution=limits.time_resolution,
        time_margin=limits.time_safety_margin or margin,
        languages=tuple(dict.fromkeys(_LANGUAGE_IDS.get(name, name) for name in languages)),
        code_kib=limits.code,
        build_limits=_given(
            cpu_seconds=limits.compilation_time, memory_mib=limits.compilation_memory
        ),
        checker_limits=_given(
            cpu_seconds=limits.validation_time,
            memory_mib=limits.validation_memory,
            output_mib=limits.validation_output,
        ),
    )


def _given(**limits: float | None) -> dict[str, float]:
    return {name: value for name, value in limits.items() if value}


def _included(files: Files) -> dict[str, tuple[Source, ...]]:
    """By our ids of languages, and under "default" for any other."""
    folders = filter(files.reader.is_dir, files.entries(files.root / "include"))
    # In reverse, so that `python3` wins over `python3numpy`.
    return {
        _LANGUAGE_IDS.get(folder.name, folder.name): tuple(files.sources(folder))
        for folder in sorted(folders, reverse=True)
    }


def _references(examples: tuple[Example, ...]) -> tuple[Source, ...]:
    accepted = (example.program for example in examples if example.name.startswith("accepted/"))
    sources = (program.main for program in accepted if not program.helpers)
    return tuple(sorted(sources, key=lambda source: not source.name.endswith(".py")))


def _input_validators(files: Files) -> tuple[dict[str, Tool], list[str]]:
    validators = {}
    unused: list[str] = []
    for folder in ("input_validators", "input_format_validators"):
        for path in files.entries(files.root / folder):
            try:
                validators[path.name] = files.program(path)
            except UnsupportedError as why:
                unused.append(joined(": ", [f"{folder}/{path.name}", why]))
    return validators, unused


def _output_validators(files: Files, document: Document) -> dict[str, Tool]:
    spec = files.spec
    found = files.entries(files.root / "output_validators")
    if files.entries(files.root / "output_validator"):
        found = [files.root / "output_validator"]
    if spec.is_interactive and not found:
        where = "type" if "interactive" in spec.type else "validation"
        raise document.error((where,), msg("is `interactive`, but there is no output validator"))
    if spec.is_legacy and found and not ("custom" in spec.validation or spec.is_interactive):
        message = msg(
            "should be `custom` for {name} to be used; or else remove that", name=found[0].name
        )
        raise document.error(("validation",), message)
    if "custom" in spec.validation and not found:
        raise document.error(
            ("validation",), msg("is `custom`, but output_validators/ has no program")
        )
    programs = {}
    for path in found:
        try:
            programs[path.name] = files.program(path)
        except UnsupportedError as why:
            raise InputError(joined(": ", [path, why])) from None
    return programs


def _domjudge_time_limit(files: Files) -> float | None:
    """Legacy packages have no key for it, so DOMjudge keeps it in a file of its own."""
    patterns = {".timelimit": rb"\A\s*", "domjudge-problem.ini": rb"(?m)^\s*timelimit\s*=\s*['\"]?"}
    for name, start in patterns.items():
        path = files.root / name
        if files.reader.is_file(path) and (found := re.search(start + rb"(.*)", files.data(path))):
            number = found[1].strip(b"'\" ")
            if not re.fullmatch(rb"\d+(\.\d*)?", number) or not 0 < float(number) <= 600:
                raise InputError(
                    msg(
                        "{path}: the time limit should be a number of seconds, up to 600", path=path
                    )
                )
            return float(number)
    return None
