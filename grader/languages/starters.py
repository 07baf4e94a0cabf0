"""The file that a student starts from."""

from grader.errors import InputError
from grader.languages.dialects import dialect_of
from grader.languages.model import Language
from grader.problem import Problem, translate
from grader.result import Style
from grader.source import Source


def styles(problem: Problem, language: Language) -> tuple[Style, ...]:
    """The styles in which this problem can be written in this language."""
    if problem.signature and dialect_of(language).has_functions:
        return Style.PROGRAM, Style.FUNCTION
    return (Style.PROGRAM,)


def starter(problem: Problem, language: Language, style: Style) -> Source:
    """Raises InputError for a style that `styles` does not give."""
    dialect, signature = dialect_of(language), problem.signature
    # A backslash could join lines in C, or start an escape in Java.
    title = " ".join(translate(problem.title).replace("\\", " ").split())
    notes = [f"{title}. `grader show {problem.id}` has the statement."]
    if style is Style.PROGRAM:
        body = language.starter
        if signature and signature.input:
            notes.append(f"The input is: {' '.join(map(str, signature.input))}")
    elif signature is None:
        raise InputError(f"{problem.id}: has no function to write; it takes a program")
    elif not dialect.has_functions:
        raise InputError(f"{language.name} is judged as a program only, not as a function")
    else:
        body = dialect.function_starter(signature)
        notes.append("Return the answer. What you print is shown on the samples, and not judged.")
    heading = "".join(f"{dialect.comment} {note}\n" for note in notes if dialect.comment)
    return Source(f"{problem.id}{language.extensions[0]}", f"{heading}\n{body}".lstrip().encode())
