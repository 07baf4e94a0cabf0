"""Which uses in a submission a rule is about."""

from grader.problem.rules import Rule, path_of
from grader.syntax.usage import Path, Use

_LOOPS = ("for", "while", "comprehensions")
# An object's type is unknown before it runs, so `list.sort` stands for the method of any object.
_TYPES = {"list", "str", "dict", "set", "tuple", "Array", "String", "List", "ArrayList", "Vec"}
_TYPES |= {"vector", "string", "slice", "Iterator", "Stream"}


def is_about(rule: Rule, use: Use) -> bool:
    if use.idle if rule.required and rule.construct != "imports" else use.own:
        return False
    if any(_is_allowed(path_of(name), use) for name in rule.allowed):
        return False
    if rule.construct:
        return use.construct in (_LOOPS if rule.construct == "loops" else (rule.construct,))
    if rule.name.startswith(".") and not use.own:  # only as a method
        return len(use.path) > 1 and use.path[-1:] == path_of(rule.name)
    return _names(path_of(rule.name), use)


def may_be_about(rule: Rule, word: str) -> bool:
    """Of a word that the parser could not place."""
    if rule.construct in ("loops", *_LOOPS):
        return word in ("for", "while")
    if rule.construct:
        return word in (rule.construct.removesuffix("s"), rule.construct.removesuffix("es"))
    return path_of(rule.name)[-1:] == (word,)


def _names(name: Path, use: Use) -> bool:
    *owners, last = name or ("",)
    if last not in filter(None, use.path):
        return False
    before = use.path[: use.path.index(last)]
    if (before == ("",) or use.own) and _TYPES.issuperset(owners[-1:]):
        return True
    # In order, but not side by side: `std::sort` is also std::ranges::sort.
    known = iter((*use.within, *before) if set(before) <= set(owners) else before)
    return use.own or all(owner in known for owner in owners)


def _is_allowed(name: Path, use: Use) -> bool:
    """What is allowed may be imported, and so may the module that it lies in."""
    return _names(name, use) or bool(use.path and name[: len(use.path)] == use.path)
