"""Building a submission again, in a jail of its own, with other flags or other text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from grader.feedback.faults.suspect import Suspect
from grader.judge.cores import hold_cores
from grader.languages import Program, find_readings
from grader.languages.builder import Builder, Launch
from grader.languages.model import Argv
from grader.sandbox import BOX, Command, Limits, Run
from grader.source import Source
from grader.tasks import FunctionTask, StdioTask

# With these, a C++ header that was precompiled with -O2 and no sanitizer is still usable.
AS_PRECOMPILED = ("-D__OPTIMIZE__", "-U__NO_INLINE__", "-U__SANITIZE_ADDRESS__")
_NOT_LINKING = {"-c", "-fsyntax-only"}


@dataclass(frozen=True)
class Recipe:
    """How a build differs from the one that was judged."""

    flags: Argv = ()
    optional: Argv = ()  # flags that an older compiler, which refuses them, can do without
    without: Argv = ()  # the beginnings of flags to leave out
    files: Mapping[str, bytes] = field(default_factory=dict)  # for the compiler
    sources: Argv = ()  # those of the files that become part of the program
    is_prepared: bool = True  # False where the precompiled header would not fit
    env: Mapping[str, str] = field(default_factory=dict)
    reserved_mib: int = 0


class Rebuild(Builder):
    """The language's own driver builds, so functions and projects need no code here."""

    def __init__(self, suspect: Suspect, recipe: Recipe) -> None:
        self.reading = reading = suspect.session.program.reading
        self.recipe, self.added_sources = recipe, recipe.sources
        self.said = ""  # by the compiler
        language, isolation = reading.code.language, suspect.toolbox.settings.isolation
        self._signature = suspect.toolbox.problem.signature
        self._prepared = reading.driver.prepare(reading.code, isolation)
        if not recipe.is_prepared:
            self._prepared = None
        with Builder(language, isolation) as plain:
            self.options = plain.options
        super().__init__(language, isolation, [self._prepared] if self._prepared else [])

    def build(self, texts: Mapping[str, str] = {}) -> Program:
        """With these texts in place of the student's files. Raises CompileError."""
        reading, self.said = self.reading, ""
        if texts:
            submission = reading.code.submission
            main, *helpers = (
                Source(each.name, texts[each.name].encode()) if each.name in texts else each
                for each in (submission.main, *submission.helpers)
            )
            changed = replace(submission, main=main, helpers=tuple(helpers))
            found = find_readings(changed, self.language, self._signature, reading.style)
            entry = reading.entry and (reading.entry.owners, reading.entry.name)
            same = (r for r in found if r.entry and (r.entry.owners, r.entry.name) == entry)
            reading = next(same, found[0])
        with hold_cores():
            self.launch = reading.driver.build(self, reading.code, reading.entry, self._prepared)
        return Program(self, self.launch, reading)

    def command(self, argv: Argv, launch: Launch, limits: Limits, folder: str = BOX) -> Command:
        command, recipe = super().command(argv, launch, limits, folder), self.recipe
        if argv != self.language.run:
            return command
        reserved = command.reserved_mib + recipe.reserved_mib
        return replace(command, env={**command.env, **recipe.env}, reserved_mib=reserved)

    def attempt(
        self, command: Command, files: Mapping[str, bytes], collect: Sequence[str] = ()
    ) -> Run:
        recipe = self.recipe
        kept = (word for word in command.argv if not word.startswith(recipe.without))
        sources = () if _NOT_LINKING.intersection(command.argv) else recipe.sources
        argv, files = (*kept, *recipe.flags, *sources), {**files, **recipe.files}
        run = super().attempt(replace(command, argv=(*argv, *recipe.optional)), files, collect)
        if run.exit_code and any(flag.encode() in run.stderr for flag in recipe.optional):
            run = super().attempt(replace(command, argv=argv), files, collect)
        self.said += run.stderr.decode(errors="replace")
        return run


def can_rerun(suspect: Suspect) -> bool:
    """Whether a case is one input and one answer, with no test file or interactor."""
    task = suspect.session.program.reading.driver.task
    return isinstance(task, StdioTask | FunctionTask) and not suspect.toolbox.problem.interactor


def own_texts(suspect: Suspect) -> dict[str, str]:
    """The student's source files by name, the main one first."""
    return {each.file.name: each.text for each in suspect.code.sources if not each.is_provided}
