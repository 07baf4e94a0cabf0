"""Loading a problem written in our own format."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.errors import InputError, suggest
from grader.problem.catalog import default_id, owns_folder
from grader.problem.model import SAMPLES, Case, Checker, Group, Mistake, Problem, Tool
from grader.problem.reader import MAX_CASE_MIB, Reader, case_data
from grader.problem.signature import Signature, parse_signature
from grader.problem.spec import CaseSpec, LanguageLimitsSpec, MistakesSpec, ProblemSpec
from grader.sandbox import Limits
from grader.source import MAX_SOURCE_MIB, Source
from grader.text import decode
from grader.yamlfile import Document, Where

_HELPER_SUFFIXES = {".py", ".h", ".hpp"}
_IMPORT = re.compile(r"(?m)(?:^|[;:])[ \t]*(?:import|from|#\s*include)\b(.*)")


def load_native(path: Path, document: Document, reader: Reader) -> Problem:
    return _Loader(path, document, reader).problem()


class _Loader:
    def __init__(self, path: Path, document: Document, reader: Reader) -> None:
        self.document, self.reader = document, reader
        self.spec = document.parse(ProblemSpec)
        self.folder = path.parent
        self.owns_folder = owns_folder(path)
        self.id = self.spec.id or default_id(path)
        self.reference_folder = self._reference_folder()
        self.references = self._references()
        self.case_names: set[str] = set()

    def problem(self) -> Problem:
        spec = self.spec
        limits = _limits(Limits(), spec.limits)
        languages = spec.limits.languages
        validator = self._tool(spec.validator, ("validator",))
        mistakes = self._mistakes()
        return Problem(
            id=self.id,
            title=spec.title or {"en": self.id},
            statement=spec.statement or dict(self._statements()),
            limits=limits,
            language_limits={name.lower(): _limits(limits, own) for name, own in languages.items()},
            language_places={
                name.lower(): self.document.place(("limits", "languages", name))
                for name in languages
            },
            checker=self._checker(),
            signature=self._signature(),
            groups=self._groups(),
            references=self.references,
            generator=self._tool(spec.generator, ("generator",)),
            validators=(validator,) if validator else (),
            feedback=self._tool(spec.feedback, ("feedback",)),
            mistakes=mistakes,
            unused=tuple(self._undeclared(mistakes)),
        )

    def _statements(self) -> Iterator[tuple[str, str]]:
        for path in self.reader.entries(self.folder) if self.owns_folder else ():
            if path.match("statement.md") or path.match("statement.*.md"):
                locale = Path(path.stem).suffix.removeprefix(".") or "en"
                yield locale, (decode(self.reader.read(path)) or "").replace("\r\n", "\n")

    def _reference_folder(self) -> Path | None:
        if not self.owns_folder:
            return None
        above = self.reader.resolve(self.folder).parent.parent
        places = (self.folder / "reference", above / "reference" / self.id)
        return next((place for place in places if self.reader.is_dir(place)), None)

    def _references(self) -> tuple[Source, ...]:
        found = self.reader.sources(self.reference_folder) if self.reference_folder else ()
        # Python first: it needs no toolchain.
        ordered = sorted(found, key=lambda source: not source.name.endswith(".py"))
        if self.spec.reference is None:
            return tuple(ordered)
        chosen = self._source(self.spec.reference, ("reference",))
        return (chosen, *(source for source in ordered if source != chosen))

    def _mistakes(self) -> tuple[Mistake, ...]:
        path = self.folder / "mistakes.yaml"
        if not (self.owns_folder and self.reader.is_file(path)):
            return ()
        document = self.reader.document(path)
        folder = self.reference_folder
        mistakes: dict[str, Mistake] = {}
        for at, spec in enumerate(document.parse(MistakesSpec).mistakes):
            if spec.id in mistakes:
                raise document.error(("mistakes", at, "id"), "is used by an earlier mistake")
            programs = self.reader.sources(folder / "mistakes" / spec.id) if folder else ()
            mistakes[spec.id] = Mistake(
                spec.id, spec.name, spec.hint, spec.verdicts, spec.earns_points, programs
            )
        return tuple(mistakes.values())

    def _undeclared(self, mistakes: tuple[Mistake, ...]) -> Iterator[str]:
        ids = [mistake.id for mistake in mistakes]
        folder = self.reference_folder
        for path in self.reader.entries(folder / "mistakes") if folder else ():
            if path.name not in ids:
                hint = suggest(path.name, ids)
                yield f"mistakes/{path.name}: is not an id in mistakes.yaml{hint}"

    def _checker(self) -> Checker:
        spec = self.spec.checker
        program = self._tool(spec.program, ("checker", "program"))
        absolute, relative = spec.absolute_tolerance, spec.relative_tolerance
        return Checker(
            kind=spec.kind,
            ignore_case=spec.ignore_case,
            any_order_in_line=spec.any_order_in_line,
            space_sensitive=spec.space_sensitive,
            absolute_tolerance=spec.tolerance if absolute is None else absolute,
            relative_tolerance=spec.tolerance if relative is None else relative,
            noun=spec.noun,
            form=spec.form,
            program=program and replace(program, args=spec.args),
        )

    def _signature(self) -> Signature | None:
        spec = self.spec.function
        if spec is None:
            return None
        try:
            return parse_signature(spec.name, spec.args, spec.returns, spec.input, spec.output)
        except ValueError as error:
            raise self.document.error(("function",), str(error)) from None

    def _groups(self) -> tuple[Group, ...]:
        spec = self.spec
        if not spec.cases and not spec.groups:
            raise self.document.error(("cases",), "is required, with at least one case")
        groups = []
        if spec.cases:
            samples = self._cases(spec.cases, "sample", ())
            groups.append(Group(SAMPLES, 0 if spec.groups else 100, samples))
        for at, group in enumerate(spec.groups):
            earlier = [other.name for other in groups]
            if group.name in earlier:
                raise self.document.error(("groups", at, "name"), "is used by an earlier group")
            for name in group.requires:
                if name not in earlier:
                    message = f"'{name}' is not an earlier group{suggest(name, earlier)}"
                    raise self.document.error(("groups", at, "requires"), message)
            cases = self._cases(group.cases, group.name, ("groups", at))
            groups.append(Group(group.name, group.points, cases, group.requires))
        if not any(group.points for group in groups):
            raise self.document.error(("groups",), "are all worth 0 points")
        return tuple(groups)

    def _cases(self, specs: tuple[CaseSpec, ...], prefix: str, where: Where) -> tuple[Case, ...]:
        return tuple(
            self._case(spec, spec.name or f"{prefix}-{at + 1}", (*where, "cases", at))
            for at, spec in enumerate(specs)
        )

    def _case(self, spec: CaseSpec, name: str, where: Where) -> Case:
        if name in self.case_names:
            raise self.document.error((*where, "name"), f"'{name}' names an earlier case too")
        self.case_names.add(name)
        stdout = self._data(spec.stdout, spec.stdout_file, (*where, "stdout_file"))
        if stdout is None and not self.references:
            raise self.document.error(where, "needs a stdout, as there is no reference solution")
        if spec.generate is None:
            stdin = self._data(spec.stdin, spec.stdin_file, (*where, "stdin_file"))
            return Case(name, stdin or b"", stdout)
        if self.spec.generator is None:
            raise self.document.error((*where, "generate"), "needs a top-level `generator`")
        return Case(name, None, stdout, tuple(spec.generate.split()))

    def _data(self, inline: str | None, file: str | None, where: Where) -> bytes | None:
        if file is not None:
            return case_data(self._read(file, where, MAX_CASE_MIB))
        return None if inline is None else case_data(inline.encode(errors="replace"))

    def _tool(self, name: str | None, where: Where) -> Tool | None:
        if name is None:
            return None
        main = self._source(name, where)
        beside = {
            path.name: path
            for path in self.reader.entries((self.folder / name).parent)
            if path.suffix in _HELPER_SUFFIXES and path.name != main.name
        }
        # Only what it imports: a checker goes into kits, and more files slow its start.
        needed = [main]
        for source in needed:
            lines = " ".join(_IMPORT.findall(source.data.decode(errors="replace")))
            words = set(re.findall(r"[\w-]+", lines))
            used = [other for other, path in beside.items() if path.stem in words]
            needed += [self.reader.source(beside.pop(other)) for other in used]
        return Tool(main, tuple(needed[1:]))

    def _source(self, name: str, where: Where) -> Source:
        source = Source(Path(name).name, self._read(name, where, MAX_SOURCE_MIB))
        if flaw := source.flaw():
            raise self.document.error(where, f"{name} {flaw}")
        return source

    def _read(self, name: str, where: Where, limit_mib: int) -> bytes:
        try:
            return self.reader.read(self.folder / name, limit_mib)
        except InputError as error:
            raise self.document.error(where, str(error)) from None


def _limits(base: Limits, spec: LanguageLimitsSpec) -> Limits:
    return replace(
        base,
        cpu_seconds=spec.time or base.cpu_seconds,
        memory_mib=spec.memory or base.memory_mib,
        output_mib=spec.output or base.output_mib,
        scratch_mib=spec.scratch or base.scratch_mib,
        processes=spec.processes or base.processes,
    )
