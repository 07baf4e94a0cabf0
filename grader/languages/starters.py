"""The file that a student starts from."""

from pathlib import PurePath

from grader.errors import InputError
from grader.languages.dialect import dialect_of, why_not_offered
from grader.languages.model import Language
from grader.languages.readings import detect_style
from grader.locale import DEFAULT_LOCALE, msg, translate
from grader.problem import Problem, localized
from grader.result import Style
from grader.source import Source


def styles(problem: Problem, language: Language) -> tuple[Style, ...]:
    """The styles in which this problem can be written in this language: maybe none.

    The first is the default, which is that of the author's starter where there is one.
    """
    if problem.suite:
        return (Style.TESTS,) if language.id == problem.suite.language else ()
    offered = [driver.task.style for driver in dialect_of(language).drivers(problem.signature)]
    own = _own_starters(problem, language)
    return tuple(sorted(offered, key=lambda style: style not in own))


def _own_starters(problem: Problem, language: Language) -> dict[Style, Source]:
    return {
        detect_style(source, language, problem.signature): source
        for source in problem.starters[::-1]
        if PurePath(source.name).suffix.lower() in language.extensions
    }


def starter(
    problem: Problem, language: Language, style: Style | None = None, locale: str = DEFAULT_LOCALE
) -> Source:
    """Raises InputError for a style that `styles` does not give."""
    if problem.suite:
        from grader.languages.suite import starter_files

        if not styles(problem, language):
            name = problem.suite.language.title()
            raise InputError(msg("this problem takes only {languages}", languages=name))
        first = starter_files(problem, locale)[0]
        return Source(PurePath(first.name).name, first.data)
    dialect, name = dialect_of(language), f"{problem.id}{language.extensions[0]}"
    style = style or next(iter(styles(problem, language)), Style.FUNCTION)
    driver = next((d for d in dialect.drivers(problem.signature) if d.task.style is style), None)
    if driver is None:
        if problem.signature is None:
            raise InputError(
                msg("{problem}: has no function to write; it takes a program", problem=problem.id)
            )
        why = why_not_offered(language, problem.signature)
        raise InputError(msg("{file}: {why}", file=problem.id, why=why))
    if own := _own_starters(problem, language).get(style):
        return Source(name, own.data)
    # A backslash could join lines in C, or start an escape in Java.
    title = " ".join(localized(problem.title, locale).replace("\\", " ").split())
    opening = msg(
        "{title}. `grader show {problem}` has the statement.", title=title, problem=problem.id
    )
    notes = [translate(note, locale) for note in (opening, *driver.task.instructions())]
    heading = "".join(f"{dialect.comment} {note}\n" for note in notes if dialect.comment)
    text = f"{heading}\n{driver.starter(language)}".lstrip()
    return Source(name, text.encode())
