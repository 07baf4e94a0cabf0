"""The tree under `data/`: its cases, and the settings that each one inherits."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.errors import InputError, suggest
from grader.locale import joined, msg
from grader.problem.icpc.files import Files
from grader.problem.icpc.spec import CaseConfig, GroupConfig
from grader.problem.model import Case, Checker, CheckerKind, Tool

_CONFIG_NAMES = ("test_group.yaml", "testdata.yaml")
_TOLERANCES = {
    "float_tolerance": ("absolute_tolerance", "relative_tolerance"),
    "float_absolute_tolerance": ("absolute_tolerance",),
    "float_relative_tolerance": ("relative_tolerance",),
}
_FLAGS = ("case_sensitive", "space_change_sensitive", *_TOLERANCES)


@dataclass(frozen=True)
class Node:
    """A folder of cases."""

    name: str  # its path under data/
    path: Path
    own: GroupConfig | None  # what its own YAML file says
    config: GroupConfig  # with what it inherits
    parts: tuple["Node | Case", ...]

    @property
    def cases(self) -> tuple[Case, ...]:
        return tuple(
            case
            for part in self.parts
            for case in (part.cases if isinstance(part, Node) else (part,))
        )

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            if isinstance(part, Node):
                yield from part.walk()

    def child(self, name: str) -> "Node | None":
        return next((p for p in self.parts if isinstance(p, Node) and p.name == name), None)


@dataclass(frozen=True)
class DataReader:
    files: Files
    programs: Mapping[str, Tool]  # the custom output validators, by name
    validator_names: tuple[str, ...]

    def read(self) -> Node:
        return self._node(self.files.root / "data", GroupConfig())

    def checker(self, config: GroupConfig, path: Path) -> Checker:
        name, own = self._output_validator(config.output_validator_flags, path)
        flags = (*self.files.spec.validator_flags, *own, *config.output_validator_args)
        if self.programs:
            program = replace(self._program(name, path), args=flags)
            return Checker(CheckerKind.CUSTOM, program=program)
        try:
            return default_checker(flags, strict=not self.files.spec.is_legacy)
        except ValueError as error:
            raise InputError(
                msg("{path}: the flags of the output validator: {error}", path=path, error=error)
            ) from None

    def _output_validator(
        self, given: Mapping[str, tuple[str, ...]] | tuple[str, ...], path: Path
    ) -> tuple[str, tuple[str, ...]]:
        """Its name and flags. By the format a string is a name, but in problemtools it is flags."""
        if isinstance(given, tuple):
            return (given[0], ()) if len(given) == 1 and self._named(given[0]) else ("", given)
        if given.keys() - {"name", "flags"}:
            why = msg("output_validator_flags should be text, or have the keys `name` and `flags`")
            raise InputError(joined(": ", [path, why]))
        return "".join(given.get("name", ())), given.get("flags", ())

    def _named(self, name: str) -> Tool | None:
        named = (tool for own, tool in self.programs.items() if name in (own, Path(own).stem))
        return next(named, None)

    def _program(self, name: str, path: Path) -> Tool:
        if not name and len(self.programs) > 1:
            why = msg(
                "several output validators for one case are not supported; "
                "name one in output_validator_flags"
            )
        elif program := self._named(name) if name else next(iter(self.programs.values())):
            return program
        else:
            hint = suggest(name, self.programs)
            why = msg("there is no output validator '{name}'{hint}", name=name, hint=hint)
        raise InputError(joined(": ", [path, why]))

    def _node(self, folder: Path, inherited: GroupConfig) -> Node:
        entries = self.files.entries(folder)
        specs = [path for name in _CONFIG_NAMES if (path := folder / name) in entries]
        own = self.files.document(specs[0]).parse(GroupConfig) if specs else None
        config = _merged(inherited, own)
        name = self._name(folder)
        if name == ".":
            entries = [path for path in entries if path.name in ("sample", "secret")]
        parts: list[Node | Case] = []
        # By the name of the case, so that `a.in` comes before `a-1.in`.
        for path in sorted(entries, key=lambda path: path.name.removesuffix(".in")):
            if not self.files.reader.is_dir(path):
                parts.extend(self._cases_at(path, config))
            elif path.suffix == ".files":
                raise InputError(
                    msg("{path}: input files for submissions are not supported", path=path)
                )
            elif (child := self._node(path, config)).parts:
                parts.append(child)
        return Node(name, folder, own, config, tuple(parts))

    def _cases_at(self, path: Path, config: GroupConfig) -> Iterator[Case]:
        is_file = self.files.reader.is_file
        if path.suffix == ".ans" and not is_file(path.with_suffix(".in")):
            raise InputError(msg("{path}: has no .in file beside it", path=path))
        if path.suffix != ".in":
            return
        has_answer = is_file(path.with_suffix(".ans"))
        if not (has_answer or self.files.spec.is_interactive):
            raise InputError(msg("{path}: has no .ans file beside it", path=path))
        spec = path.with_suffix(".yaml")
        if not self.files.spec.is_legacy and is_file(spec):
            config = _merged(config, self.files.document(spec).parse(CaseConfig))
        yield Case(
            self._name(path.with_suffix("")),
            self.files.data(path),
            self.files.data(path.with_suffix(".ans")) if has_answer else b"",
            checker=self.checker(config, path.parent),
            validator_args=self._validator_args(config),
        )

    def _validator_args(self, config: GroupConfig) -> tuple[tuple[str, ...], ...]:
        args = config.input_validator_args or config.input_validator_flags
        if not isinstance(args, dict):
            return (args,) * len(self.validator_names)
        if args.keys() == {"name", "flags"}:
            args = {"".join(args["name"]): args["flags"]}
        return tuple(
            args.get(name) or args.get(Path(name).stem, ()) for name in self.validator_names
        )

    def _name(self, path: Path) -> str:
        return path.relative_to(self.files.root / "data").as_posix()


def default_checker(flags: tuple[str, ...], *, strict: bool = False) -> Checker:
    """The default output validator. Raises ValueError."""
    options: dict[str, Any] = {"ignore_case": True}
    words = iter(flags)
    for flag in words:
        if flag not in _FLAGS:
            raise ValueError(
                msg("'{flag}' is unknown{hint}", flag=flag, hint=suggest(flag, _FLAGS))
            )
        if flag == "case_sensitive":
            options["ignore_case"] = False
        elif flag == "space_change_sensitive":
            options["space_sensitive"] = True
        elif strict and options.keys() & _TOLERANCES[flag]:
            raise ValueError(msg("{flag} repeats a tolerance that is set already", flag=flag))
        else:
            options |= dict.fromkeys(_TOLERANCES[flag], _tolerance(flag, next(words, "")))
    return Checker(**options)


def _tolerance(flag: str, word: str) -> float:
    try:
        tolerance = float(word)
    except ValueError:
        tolerance = math.nan
    if not 0 <= tolerance < math.inf:
        raise ValueError(msg("{flag} needs a number after it, such as 1e-6", flag=flag))
    return tolerance


def _merged(inherited: GroupConfig, own: CaseConfig | None) -> GroupConfig:
    given = {key: getattr(own, key) for key in own.model_fields_set} if own else {}
    return inherited.model_copy(update=given)
