"""The files of an upload that are nobody's answer, whatever the exercises are."""

from collections.abc import Iterator, Sequence

from grader.clutter import VENV_MARK, is_clutter
from grader.course.intake.guessing import Guesser
from grader.course.intake.layouts.model import File
from grader.course.intake.unpack import Kind
from grader.course.policy.assignment import IGNORE
from grader.locale import msg

LITTER = msg("is left by an editor or an operating system")
IGNORED = msg("is ignored by the assignment")


def needless(files: Sequence[File], guesser: Guesser) -> Iterator[tuple[File, str]]:
    """Each with the reason."""
    venvs = [f.parts[:-1] for f in files if f.parts[1:] and f.parts[-1] == VENV_MARK]
    has_code = any(guesser.is_code(f) and not is_clutter(f.parts) for f in files)
    for file in files:
        is_output = has_code and is_clutter(file.parts[:-1], is_folder=True)
        if guesser.decided(file.entry.parts) == IGNORE:
            yield file, IGNORED
        elif file.entry.kind is Kind.LITTER or any(file.parts[: len(v)] == v for v in venvs):
            yield file, LITTER
        elif is_output and not (guesser.named(file) and guesser.is_code(file)):
            yield file, msg("is left by a build")
