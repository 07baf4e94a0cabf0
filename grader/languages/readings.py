"""The ways in which a submission can be read: as which task, and from which entry point."""

from dataclasses import dataclass

from grader.errors import InputError, JudgeError
from grader.languages.dialect import MAX_ENTRY_POINTS, Code, Driver, why_not_offered
from grader.languages.entries import entry_files
from grader.languages.model import Language
from grader.locale import msg
from grader.result import Style
from grader.source import Source, Submission
from grader.syntax import Function
from grader.tasks import Likelihood
from grader.values.signature import Signature


@dataclass(frozen=True)
class Reading:
    code: Code
    driver: Driver
    entry: Function | None
    likelihood: Likelihood

    @property
    def style(self) -> Style:
        return self.driver.task.style


def find_readings(
    submission: Submission,
    language: Language,
    signature: Signature | None = None,
    style: Style | None = None,
) -> list[Reading]:
    """At least one, the likeliest first. Raises InputError for a `style` that is not offered."""
    code = Code(submission, language)
    drivers = code.dialect.drivers(signature)
    drivers = [driver for driver in drivers if style in (None, driver.task.style)]
    if not drivers or (not style and _is_a_refused_function(code, signature)):
        file = submission.main.name
        if signature is None:
            raise InputError(msg("{file}: this problem has no function to write", file=file))
        why = why_not_offered(language, signature)
        raise InputError(msg("{file}: {why}", file=file, why=why))
    starts = (
        entry_files(code, drivers)
        if submission.is_project
        else [(code, *each) for each in _plausible(code, drivers)]
    )
    readings = [
        Reading(start, driver, entry, min(of_task, of_entry))
        for start, driver, of_task in starts
        for entry, of_entry in driver.entry_points(start)[:MAX_ENTRY_POINTS]
    ]
    return sorted(readings, key=lambda reading: -reading.likelihood)


def detect_style(source: Source, language: Language, signature: Signature | None) -> Style:
    """The likeliest style. Judging may find that another one does better on the samples."""
    if signature and not signature.layout:
        return Style.FUNCTION
    main, *helpers = sorted(source.files, key=lambda file: not language.is_source(file.name))
    code = Code(Submission(main, tuple(helpers), is_project=source.is_project), language)
    drivers = code.dialect.drivers(signature)
    try:
        if source.is_project and len(drivers) > 1:
            return entry_files(code, drivers, settled=False)[0][1].task.style
        return _plausible(code, drivers)[0][0].task.style
    except JudgeError:  # judging reports it
        return Style.PROGRAM


def _is_a_refused_function(code: Code, signature: Signature | None) -> bool:
    """Judged as a program, it would get a zero for a limit that is ours."""
    function = code.dialect.function
    if signature is None or function is None or not function(signature).refused_type():
        return False
    drivers = [*code.dialect.drivers(signature), function(signature)]
    return _plausible(code, drivers)[0][0] is drivers[-1]


def _plausible(code: Code, drivers: list[Driver]) -> list[tuple[Driver, Likelihood]]:
    """The tasks that are worth trying, or else the one whose failure explains the most."""
    drivers = [driver for driver in drivers if driver.task.may_be_in(code.text)] or drivers
    if len(drivers) == 1:
        return [(drivers[0], Likelihood.VERY_LIKELY)]
    rated = [(driver, driver.task.likelihood(code.outline)) for driver in drivers]
    rated.sort(key=lambda pair: -pair[1])
    return [pair for pair in rated if pair[1] >= Likelihood.UNLIKELY] or rated[:1]
