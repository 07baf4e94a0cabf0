"""Loading a problem written in our own format."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.errors import suggest
from grader.locale import authored, joined, msg
from grader.problem.calls import answer_of, calls_of
from grader.problem.declarations import Declarations
from grader.problem.discovery import default_id, owns_folder
from grader.problem.files import NamedFiles
from grader.problem.model import (
    SAMPLES,
    Case,
    Checker,
    CheckerKind,
    Group,
    Mistake,
    Problem,
    Tool,
    localized,
)
from grader.problem.reader import PYTHON_EXTENSIONS, Reader
from grader.problem.rules_spec import read_rules
from grader.problem.spec import (
    CaseSpec,
    CheckerSpec,
    GroupSpec,
    LanguageLimitsSpec,
    MistakesSpec,
    ProblemSpec,
)
from grader.problem.suite_loader import SuiteLoader
from grader.sandbox import Limits
from grader.source import Source
from grader.text import decode
from grader.values.conform import Untyped
from grader.values.signature import Signature
from grader.yamlfile import Document, Where

_FOR_TEXT = (CheckerKind.LINES, CheckerKind.BLOCKS, CheckerKind.ANSWERS)


def load_native(path: Path, document: Document, reader: Reader) -> Problem:
    return _Loader(path, document, reader).problem()


class _Loader:
    def __init__(self, path: Path, document: Document, reader: Reader) -> None:
        self.document, self.reader = document, reader
        self.spec = document.parse_part(ProblemSpec, document.marked(Untyped), ())
        declarations = Declarations(document, self.spec)
        self.signature, self.program_input = declarations.signature, declarations.program_input
        self.declared = self.signature or self.program_input
        self.folder = path.parent
        self.files = NamedFiles(self.folder, document, reader)
        self.owns_folder = owns_folder(path)
        self.id = self.spec.id or default_id(path)
        self.unused: list[str] = []
        self.reference_folder = self._reference_folder()
        self.references = self._references()
        self.case_names: set[str] = set()

    def problem(self) -> Problem:
        spec = self.spec
        limits = _limits(Limits(), spec.limits)
        languages = spec.limits.languages
        validator = self.files.tool(spec.validator, ("validator",))
        mistakes = self._mistakes()
        checker = self._checker(spec.checker, ("checker",))
        if interactor := self._interactor():
            checker = Checker(CheckerKind.CUSTOM, program=interactor)
        rules = read_rules(spec.rules, self.document, ("rules",), self.signature)
        for where, own in spec.each_function():
            at = (*where, "rules")
            rules = read_rules(own.rules, self.document, at, self.signature, rules, own.name)
        checkers = {
            own.name: self._checker(own.checker, (*where, "checker"), spec.checker)
            for where, own in spec.each_function()
            if own.checker
        }
        problem = Problem(
            id=self.id,
            title=spec.title or {"en": self.id},
            statement=spec.statement or dict(self._statements()),
            limits=limits,
            language_limits={name.lower(): _limits(limits, own) for name, own in languages.items()},
            language_places={
                name.lower(): self.document.place(("limits", "languages", name))
                for name in languages
            },
            checker=checkers.popitem()[1] if checkers and spec.function else checker,
            checkers=checkers,
            signature=self.signature,
            program_input=self.program_input,
            starters=tuple(self.files.source(name, ("starters",)) for name in spec.starters),
            groups=() if spec.tests else self._groups(),
            references=self.references,
            generator=self.files.tool(spec.generator, ("generator",)),
            validators=(validator,) if validator else (),
            feedback=self.files.tool(spec.feedback, ("feedback",)),
            mistakes=mistakes,
            provided=tuple(file for name in spec.provide for file in self.files.each(name)),
            prelude=self.files.source(spec.prelude, ("prelude",)) if spec.prelude else None,
            packages=spec.packages,
            submit=tuple(Path(name).as_posix() for name in spec.submit),
            interactor=interactor,
            rules=rules,
            hidden_cases=spec.has_hidden_cases,
            unused=(*self.unused, *self._undeclared(mistakes)),
        )
        tests = SuiteLoader(spec, self.document, self.reader, self.folder, self.files)
        return tests.add_to(problem, self.reference_folder)

    def _interactor(self) -> Tool | None:
        keys = {"checker", "function", "functions", "class_", "tests", "feedback"}
        others = sorted(keys & self.spec.model_fields_set)
        if self.spec.interactor and others:
            why = msg("cannot be used with `{key}`", key=others[0].rstrip("_"))
            raise self.document.error(("interactor",), why)
        return self.files.tool(self.spec.interactor, ("interactor",))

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

    def _solutions(self, subfolder: str) -> tuple[Source, ...]:
        """The programs in a part of the reference folder. Any other file is noted as unused."""
        folder = self.reference_folder
        named = Path(self.spec.reference or "").name
        sources = []
        for path in self.reader.entries(folder / subfolder) if folder else ():
            if not self.reader.is_file(path) or path.suffix.lower() == ".md":
                continue
            if path.suffix.lower() in self.reader.extensions:
                sources.append(self.reader.source(path))
            elif path.name != named:
                self.unused.append(
                    msg(
                        "{path}: is not run, because no known language has its extension",
                        path=Path("reference", subfolder, path.name),
                    )
                )
        return tuple(sources)

    def _references(self) -> tuple[Source, ...]:
        if self.spec.reference and self.reader.is_dir(self.folder / self.spec.reference):
            return (self.files.project(self.spec.reference, ("reference",)),)
        found = self._solutions("")
        # Python first: it needs no toolchain.
        ordered = sorted(
            found, key=lambda source: not source.name.lower().endswith(PYTHON_EXTENSIONS)
        )
        if self.spec.reference is None:
            return tuple(ordered)
        chosen = self.files.source(self.spec.reference, ("reference",))
        return (chosen, *(source for source in ordered if source != chosen))

    def _mistakes(self) -> tuple[Mistake, ...]:
        path = self.folder / "mistakes.yaml"
        if not (self.owns_folder and self.reader.is_file(path)):
            return ()
        document = self.reader.document(path)
        mistakes: dict[str, Mistake] = {}
        for at, spec in enumerate(document.parse(MistakesSpec).mistakes):
            if spec.id in mistakes:
                raise document.error(("mistakes", at, "id"), msg("is used by an earlier mistake"))
            programs = self._solutions(f"mistakes/{spec.id}")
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
                yield msg(
                    "mistakes/{name}: is not an id in mistakes.yaml{hint}",
                    name=path.name,
                    hint=hint,
                )

    def _checker(self, spec: CheckerSpec, where: Where, base: CheckerSpec | None = None) -> Checker:
        """A function's own checker takes from `base`, the problem's, what it does not say."""
        if base:
            spec = base.model_copy(
                update={key: getattr(spec, key) for key in spec.model_fields_set}
            )
        program = self.files.tool(spec.program, (*where, "program"))
        accepts = self.files.tool(spec.accepts, (*where, "accepts"))
        if accepts and not (
            accepts.main.name.lower().endswith(PYTHON_EXTENSIONS)
            and b"accepts" in accepts.main.data
        ):
            why = msg("should be a Python file that defines accepts(*args, result, expected)")
            raise self.document.error((*where, "accepts"), why)
        kind, levels, in_line = spec.kind, spec.any_order, spec.any_order_in_line
        absolute, relative = spec.absolute_tolerance, spec.relative_tolerance
        if self.signature is None and levels:
            if {spec.tolerance, absolute, relative} != {None}:
                why = msg("with a tolerance, needs a `function` whose result has a type")
                raise self.document.error((*where, "any_order"), why)
            kind, levels, in_line = CheckerKind.LINES, 0, levels > 1  # a program's lines and words
        elif self.signature and not self.signature.layout and kind in _FOR_TEXT:
            why = msg(
                "`kind: {kind}` compares printed text, but results here are values; "
                "use `any_order`, or give the function an `input`",
                kind=kind,
            )
            raise self.document.error(where, why)
        noun = localized(spec.noun)
        return Checker(
            kind=kind,
            ignore_case=spec.ignore_case,
            any_order_in_line=in_line,
            space_sensitive=spec.space_sensitive,
            absolute_tolerance=spec.tolerance if absolute is None else absolute,
            relative_tolerance=spec.tolerance if relative is None else relative,
            noun=authored(noun, spec.noun) if spec.noun.keys() - {"en"} else noun,
            form=spec.form,
            program=program and replace(program, args=spec.args),
            any_order=levels,
            accepts=accepts,
            words=spec.words,
        )

    @property
    def _tasks(self) -> list[str]:
        """What is scored apart: each function, or else the class or the program."""
        declared = self.declared
        if declared is None:
            return []
        return [declared.name] if declared.is_class else [f.name for f in declared.functions]

    def _groups(self) -> tuple[Group, ...]:
        spec = self.spec
        if not (spec.cases or spec.groups or self.declared):
            raise self.document.error(("cases",), msg("is required, with at least one case"))
        asks_for_auto = not spec.groups or any(None in group.cases for group in spec.groups)
        samples = self._cases(spec.cases or (None,) * asks_for_auto, "sample", ())
        hidden = self._written_groups(bool(samples)) if spec.groups else self._derived(samples)
        groups = [Group(SAMPLES, 0 if hidden else 100, samples)] if samples else []
        if not any(group.points for group in (*groups, *hidden)):
            raise self.document.error(("groups",), msg("are all worth 0 points"))
        return (*groups, *hidden)

    def _derived(self, samples: tuple[Case, ...]) -> list[Group]:
        """One hidden group for each function. One with nothing to derive from has its samples."""
        declared, tasks = self.declared, self._tasks
        if declared is None:
            return []
        all_auto = any(case.auto is not None for case in samples)
        derived = [
            task
            for task in tasks
            if self.references and (all_auto or declared.function(task).constraints)
        ]
        if not derived:
            return []
        groups = []
        for at, task in enumerate(tasks):
            name = task if len(tasks) > 1 and task != SAMPLES else "hidden"
            own = [
                c
                for c in samples
                if task not in derived and declared.called(c.stdin or b"") == task
            ]
            cases = [replace(case, name=f"{name}-{n}") for n, case in enumerate(own, 1)]
            share = round(
                round(100 * (at + 1) / len(tasks), 2) - round(100 * at / len(tasks), 2), 2
            )
            groups.append(Group(name, share, tuple(cases or [Case(name, auto=task)])))
        return groups

    def _written_groups(self, has_samples: bool) -> list[Group]:
        groups: list[Group] = []
        for at, group in enumerate(self.spec.groups):
            earlier = [SAMPLES] * has_samples + [other.name for other in groups]
            if group.name in earlier:
                raise self.document.error(
                    ("groups", at, "name"), msg("is used by an earlier group")
                )
            for name in group.requires:
                if name not in earlier:
                    message = msg(
                        "'{name}' is not an earlier group{hint}",
                        name=name,
                        hint=suggest(name, earlier),
                    )
                    raise self.document.error(("groups", at, "requires"), message)
            cases = self._cases(group.cases, group.name, ("groups", at), self._task_of(group, at))
            each = group.scoring == "each"
            groups.append(Group(group.name, group.points, cases, group.requires, scores_each=each))
        return groups

    def _task_of(self, group: GroupSpec, at: int) -> str | None:
        """The function that a group is for: the one that it names, or is named after."""
        if group.function is None:
            return group.name if group.name in self._tasks else None
        if group.function not in self._tasks:
            hint = suggest(group.function, self._tasks)
            why = msg("'{name}' is not a function here{hint}", name=group.function, hint=hint)
            raise self.document.error(("groups", at, "function"), why)
        return group.function

    def _cases(
        self, specs: Sequence[CaseSpec | None], prefix: str, where: Where, task: str | None = None
    ) -> tuple[Case, ...]:
        cases = []
        for at, spec in enumerate(specs):
            if spec is None:
                cases += self._auto(prefix, (*where, "cases"), task)
                continue
            inherits = task and spec.args is not None and spec.function is None
            own = spec.model_copy(update={"function": task}) if inherits else spec
            cases.append(self._case(own, spec.name or f"{prefix}-{at + 1}", (*where, "cases", at)))
        return tuple(cases)

    def _auto(self, prefix: str, where: Where, task: str | None) -> list[Case]:
        if self.declared is None:
            why = msg("can be derived only from an `input`, a `function` or a `class`")
            raise self.document.error(where, why)
        if not self.references:
            why = msg("can be derived only with a `reference` solution, which gives the answers")
            raise self.document.error(where, joined("; ", [why, *self.unused[:1]]))
        tasks = [task] if task else self._tasks
        names = [f"{prefix}-{each}" if len(tasks) > 1 else prefix for each in tasks]
        return [Case(self._new(name, where), auto=t) for name, t in zip(names, tasks, strict=True)]

    def _new(self, name: str, where: Where) -> str:
        if name in self.case_names:
            raise self.document.error(where, msg("'{name}' names an earlier case too", name=name))
        self.case_names.add(name)
        return name

    def _case(self, spec: CaseSpec, name: str, where: Where) -> Case:
        self._new(name, (*where, "name"))
        stdout = self.files.data(spec.stdout, spec.stdout_file, (*where, "stdout_file"))
        stdin = self.files.data(spec.stdin, spec.stdin_file, (*where, "stdin_file"))
        typed = spec.given("args", "call", "calls", "returns", "function")
        if spec.generate is not None:
            if self.spec.generator is None:
                raise self.document.error(
                    (*where, "generate"), msg("needs a top-level `generator`")
                )
            if spec.returns is not None:
                why = msg("cannot be given for a generated case; the reference gives it")
                raise self.document.error((*where, "returns"), why)
        elif self.declared and (typed or not self.declared.layout):
            stdin, stdout = self._typed(self.declared, spec, stdin, stdout, where)
        elif typed:
            why = msg("needs a top-level `function`, `functions` or `class`")
            raise self.document.error((*where, typed[0]), why)
        if self.spec.interactor:
            stdout = stdout or b""  # its answer file, which most have no use for
        if stdout is None and not self.references:
            why = msg("needs a stdout, as there is no reference solution")
            if typed and self.signature:
                why = msg("needs `returns`, as there is no reference solution")
            raise self.document.error(where, joined("; ", [why, *self.unused[:1]]))
        if spec.generate is None:
            return Case(name, stdin or b"", stdout)
        return Case(name, None, stdout, tuple(spec.generate.split()))

    def _typed(
        self,
        declared: Signature,
        spec: CaseSpec,
        stdin: bytes | None,
        stdout: bytes | None,
        where: Where,
    ) -> tuple[bytes, bytes | None]:
        """The input and the answer, in the one spelling that equal values have."""
        keys = spec.given("args", "call", "calls", "stdin", "stdin_file")[:1]
        try:
            calls = calls_of(spec, declared) if stdin is None else declared.read(stdin)
            stdin = stdin if stdin is not None and declared.layout else declared.write(calls)
            keys = spec.given("returns", "stdout", "stdout_file")
            if spec.returns is not None and self.signature is None:
                raise ValueError(msg("is for a function; a program's answer is its `stdout`"))
            if spec.returns is not None:
                stdout = answer_of(spec.returns, calls, declared, literal=spec.call is not None)
            elif stdout is not None and not declared.layout:
                text = stdout.decode(errors="replace").removesuffix("\n")
                stdout = answer_of(text, calls, declared, literal=True)
        except ValueError as error:
            raise self.document.error((*where, *keys), str(error)) from None
        return stdin, stdout


def _limits(base: Limits, spec: LanguageLimitsSpec) -> Limits:
    return replace(
        base,
        cpu_seconds=spec.time or base.cpu_seconds,
        memory_mib=spec.memory or base.memory_mib,
        output_mib=spec.output or base.output_mib,
        scratch_mib=spec.scratch or base.scratch_mib,
        processes=spec.processes or base.processes,
    )
