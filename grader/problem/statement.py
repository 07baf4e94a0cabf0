"""A problem's statement, with the section that is derived from its constraints."""

import re

from grader.locale import locales, msg, plural, translate
from grader.problem.model import Problem, localized
from grader.problem.rules import rules_section
from grader.values.signature import Signature

_HEADING = msg("Constraints")
_ANY_HEADING = re.compile(r"(?m)^#{1,6} ")


def full_statement(problem: Problem, locale: str = "en") -> str:
    """Markdown, with the constraints and the rules."""
    text, rules = _with_constraints(problem, locale), rules_section(problem.rules, locale)
    return (text.rstrip() + rules).lstrip() if rules else text


def _with_constraints(problem: Problem, locale: str) -> str:
    """Constraints that the author's text lacks go in its section, or in a new one."""
    text = localized(problem.statement, locale)
    if problem.suite:
        files = ", ".join(map(_code, problem.submit))
        note = msg("Hand in {files}. It is graded by unit tests.", files=files)
        return f"{text.rstrip()}\n\n{translate(note, locale)}\n".lstrip()
    items = "".join(_items(problem.declared, text)) if problem.declared else ""
    if not items:
        return text
    names = "|".join(re.escape(translate(_HEADING, each)) for each in locales())
    own = re.search(rf"(?mi)^#{{1,6}} +({names})\W*?$", text)
    if own is None:
        return f"{text.rstrip()}\n\n## {translate(_HEADING, locale)}\n\n{items}".lstrip()
    following = _ANY_HEADING.search(text, own.end())
    end = following.start() if following else len(text)
    section = text[:end].rstrip()
    gap = "\n" if section.rpartition("\n")[2].startswith("- ") else "\n\n"
    return f"{section}{gap}{items}\n{text[end:]}".rstrip() + "\n"


def sample_titles(problem: Problem) -> tuple[str, str]:
    """What a sample's input and answer are called."""
    signature = problem.signature
    if signature is None or signature.layout:
        return msg("Input"), msg("Output")
    if signature.is_class:
        return msg("Calls"), msg("Their results")
    changed = {function.changes for function in signature.functions}
    if len(changed) == 1 and None not in changed:
        return msg("Call"), msg("{name} after the call", name=changed.pop())
    return msg("Call"), msg("Result")


def what_to_write(signature: Signature) -> tuple[str, list[str]]:
    """A heading, and the declarations under it."""
    lines = [str(function) for function in signature.functions]
    if signature.layout:
        return msg("Write a whole program, or just this function"), lines
    if signature.is_class:
        constructor = lines[0].removesuffix(" -> None")
        return msg("Write this class"), [constructor, *(f"  {line}" for line in lines[1:])]
    return plural("Write this function", "Write these functions", len(lines)), lines


def _items(signature: Signature, text: str) -> list[str]:
    several = len(signature.functions) > 1 and not signature.is_class
    items = (
        (f"{_code(function.name)}: " if several else "") + _code(constraint.text)
        for function in signature.functions
        for constraint in function.constraints
    )
    return [f"- {item}\n" for item in items if item not in text]


def _code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{text}{fence}"
