"""Loading a problem written in our own format."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.errors import InputError, suggest
from grader.files import read_bytes
from grader.problem.model import SAMPLES, Case, Checker, Group, Mistake, Problem, Tool
from grader.problem.signature import Signature, parse_signature
from grader.problem.spec import CaseSpec, LanguageLimitsSpec, MistakesSpec, ProblemSpec
from grader.sandbox import Limits
from grader.source import MAX_SOURCE_MIB, Source
from grader.text import decode
from grader.yamlfile import Document, Where

MAX_CASE_MIB = 64
_SOURCE_SUFFIXES = {".py", ".c", ".cc", ".cpp", ".cxx", ".java", ".js", ".rs", ".go"}
_HELPER_SUFFIXES = {".py", ".h", ".hpp"}


def load_native(path: Path, seed: str) -> Problem:
    return _Loader(path).problem(seed)


def case_data(data: bytes) -> bytes:
    return data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


class _Loader:
    def __init__(self, path: Path) -> None:
        self.document = Document.read(path)
        self.spec = self.document.parse(ProblemSpec)
        self.folder = path.resolve().parent
        # Only a problem.yaml has a folder to itself, where its other files are found by name.
        self.owns_folder = path.stem.lower() == "problem"
        self.id = self.spec.id or (self.folder.name if self.owns_folder else path.stem)

    def problem(self, seed: str) -> Problem:
        spec = self.spec
        limits = _limits(Limits(), spec.limits)
        references = self._references()
        validator = self._tool(spec.validator, ("validator",))
        return Problem(
            id=self.id,
            title=spec.title or {"en": self.id},
            statement=spec.statement or dict(self._statements()),
            limits=limits,
            language_limits={
                name.lower(): _limits(limits, own) for name, own in spec.limits.languages.items()
            },
            checker=self._checker(),
            signature=self._signature(),
            groups=self._groups(has_reference=bool(references)),
            references=references,
            generator=self._tool(spec.generator, ("generator",)),
            validators=(validator,) if validator else (),
            seed=seed if spec.generator else "",
            feedback=self._tool(spec.feedback, ("feedback",)),
            mistakes=self._mistakes(),
        )

    def _statements(self) -> Iterator[tuple[str, str]]:
        for path in sorted(self.folder.glob("statement*.md")) if self.owns_folder else ():
            locale = Path(path.stem).suffix.removeprefix(".") or "en"
            yield locale, decode(read_bytes(path, MAX_SOURCE_MIB)) or ""

    def _reference_folder(self) -> Path | None:
        places = (self.folder / "reference", self.folder.parent.parent / "reference" / self.id)
        return next((place for place in places if self.owns_folder and place.is_dir()), None)

    def _references(self) -> tuple[Source, ...]:
        folder = self._reference_folder()
        # Python first: it needs no toolchain.
        found = sorted(_sources(folder) if folder else (), key=lambda s: not s.name.endswith(".py"))
        if self.spec.reference is None:
            return tuple(found)
        chosen = self._source(self.spec.reference, ("reference",))
        return (chosen, *(source for source in found if source != chosen))

    def _mistakes(self) -> tuple[Mistake, ...]:
        path = self.folder / "mistakes.yaml"
        if not (self.owns_folder and path.exists()):
            return ()
        folder = self._reference_folder()
        return tuple(
            Mistake(
                spec.id,
                spec.name,
                spec.hint,
                spec.verdicts,
                spec.earns_points,
                _sources(folder / "mistakes" / spec.id) if folder else (),
            )
            for spec in Document.read(path).parse(MistakesSpec).mistakes
        )

    def _checker(self) -> Checker:
        spec = self.spec.checker
        return Checker(
            kind=spec.kind,
            ignore_case=spec.ignore_case,
            any_order_in_line=spec.any_order_in_line,
            absolute_tolerance=spec.tolerance,
            relative_tolerance=spec.tolerance,
            noun=spec.noun,
            form=spec.form,
            program=self._tool(spec.program, ("checker", "program")),
        )

    def _signature(self) -> Signature | None:
        spec = self.spec.function
        if spec is None:
            return None
        try:
            return parse_signature(spec.name, spec.args, spec.returns, spec.input, spec.output)
        except ValueError as error:
            raise self.document.error(("function",), str(error)) from None

    def _groups(self, *, has_reference: bool) -> tuple[Group, ...]:
        spec = self.spec
        if not spec.cases and not spec.groups:
            raise self.document.error(("cases",), "is required, with at least one case")

        def cases(specs: tuple[CaseSpec, ...], prefix: str, where: Where) -> tuple[Case, ...]:
            return tuple(
                self._case(case, f"{prefix}-{at + 1}", (*where, "cases", at), has_reference)
                for at, case in enumerate(specs)
            )

        groups = []
        if spec.cases:
            groups.append(
                Group(SAMPLES, 0 if spec.groups else 100, cases(spec.cases, "sample", ()))
            )
        for at, group in enumerate(spec.groups):
            earlier = [other.name for other in groups]
            if group.name in earlier:
                raise self.document.error(("groups", at, "name"), "is used by an earlier group")
            for name in group.requires:
                if name not in earlier:
                    message = f"'{name}' is not an earlier group{suggest(name, earlier)}"
                    raise self.document.error(("groups", at, "requires"), message)
            own = cases(group.cases, group.name, ("groups", at))
            groups.append(Group(group.name, group.points, own, group.requires))
        return tuple(groups)

    def _case(self, spec: CaseSpec, name: str, where: Where, has_reference: bool) -> Case:
        stdout = self._data(spec.stdout, spec.stdout_file, (*where, "stdout_file"))
        if stdout is None and not has_reference:
            raise self.document.error(where, "needs a stdout, as there is no reference solution")
        if spec.generate is None:
            stdin = self._data(spec.stdin, spec.stdin_file, (*where, "stdin_file"))
            return Case(spec.name or name, stdin or b"", stdout)
        if self.spec.generator is None:
            raise self.document.error((*where, "generate"), "needs a top-level `generator`")
        return Case(spec.name or name, None, stdout, tuple(spec.generate.split()))

    def _data(self, inline: str | None, file: str | None, where: Where) -> bytes | None:
        if file is not None:
            return case_data(self._read(file, where, MAX_CASE_MIB))
        return None if inline is None else case_data(inline.encode(errors="replace"))

    def _tool(self, name: str | None, where: Where) -> Tool | None:
        if name is None:
            return None
        main = self._source(name, where)
        beside = _sources(self.folder, _HELPER_SUFFIXES) if self.owns_folder else ()
        return Tool(main, tuple(source for source in beside if source.name != main.name))

    def _source(self, name: str, where: Where) -> Source:
        return Source(Path(name).name, self._read(name, where, MAX_SOURCE_MIB))

    def _read(self, name: str, where: Where, limit_mib: int) -> bytes:
        try:
            return read_bytes(self.folder / name, limit_mib)
        except InputError as error:
            raise self.document.error(where, str(error)) from None


def _sources(folder: Path, suffixes: set[str] = _SOURCE_SUFFIXES) -> tuple[Source, ...]:
    return tuple(
        Source(path.name, read_bytes(path, MAX_SOURCE_MIB))
        for path in sorted(folder.glob("[!.]*"))
        if path.suffix.lower() in suffixes and path.is_file()
    )


def _limits(base: Limits, spec: LanguageLimitsSpec) -> Limits:
    return replace(
        base,
        cpu_seconds=spec.time or base.cpu_seconds,
        memory_mib=spec.memory or base.memory_mib,
        output_mib=spec.output or base.output_mib,
        scratch_mib=spec.scratch or base.scratch_mib,
        processes=spec.processes or base.processes,
    )
