"""The key `rules`, as a problem or an assignment writes it."""

import difflib
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from grader.errors import suggest
from grader.locale import msg
from grader.problem.rules import CONSTRUCTS, ITERATION, RECURSION, Rule, path_of
from grader.values.signature import Signature
from grader.yamlfile import Document, Model, Where

_SPELLINGS = {name: name for name in CONSTRUCTS} | {
    spelling: name
    for name, spellings in {
        RECURSION: "recursive",
        ITERATION: "iterative",
        "loops": "loop,looping",
        "for": "for loop,for loops",
        "while": "while loop,while loops",
        "comprehensions": "comprehension,list comprehension,list comprehensions",
        "globals": "global,global variable,global variables",
        "imports": "import,include",
        "lambdas": "lambda",
        "classes": "class",
    }.items()
    for spelling in spellings.split(",")
}
# Names of the standard libraries that are one slip away from a construct.
_NO_SLIPS = {"iterator", "iterate", "includes", "importlib", "fork", "floor"}
_NAME = re.compile(r"[<.:@]*[\w$][\w$.:/+-]*(\.\*|::\*|>|!|\(\))?")


def _construct(name: str) -> str | None:
    return _SPELLINGS.get(re.sub(r"[\s_-]+", " ", name.lower()))


def _check_name(name: str) -> str:
    if _construct(name) or name.lower() in _NO_SLIPS:
        return name
    is_name = _NAME.fullmatch(name)
    near = difflib.get_close_matches(name.lower(), _SPELLINGS, 1, 0.8 if is_name else 0.6)
    if near and not set(name) & set(".:/<("):
        raise ValueError(
            msg(
                "'{name}' is not a construct; did you mean '{near}'? "
                "For a function of that name, write '{name}()'",
                name=name,
                near=_SPELLINGS[near[0]],
            )
        )
    if not is_name:
        raise ValueError(
            msg(
                "'{name}' is neither a name nor a construct; the constructs are {constructs}",
                name=name,
                constructs=", ".join(CONSTRUCTS),
            )
        )
    return name


def _percent(value: object) -> object:
    return value.rstrip("% ") if isinstance(value, str) else value


def _check_penalty(percent: float) -> float:
    if 0 < percent < 1:
        raise ValueError(msg("is in percent: write 50 for half of the points"))
    return percent


def _listed(value: object) -> object:
    """`a, b` is a list of two, and so is `{a: 10, b: 20}`."""
    if isinstance(value, str):
        return [word.strip() for word in value.split(",") if word.strip()]
    if isinstance(value, dict):
        return [value] if "name" in value else [{key: each} for key, each in value.items()]
    return value


def _named(entry: object) -> object:
    """A name alone, or one with its penalty, as in `sorted: 20`."""
    if isinstance(entry, dict) and len(entry) == 1 and "name" not in entry:
        ((name, terms),) = entry.items()
        return {"name": name} | (terms if isinstance(terms, dict) else {"penalty": terms or None})
    return {"name": entry} if isinstance(entry, str) else entry


Penalty = Annotated[
    float,
    Field(ge=0, le=100, description="in percent of the points earned"),
    BeforeValidator(_percent, json_schema_input_type=float | str),
    AfterValidator(_check_penalty),
]


class RuleSpec(Model):
    name: Annotated[str, Field(max_length=200), AfterValidator(_check_name)]
    penalty: Penalty | None = None


_LIST = WithJsonSchema({"type": ["array", "string", "object"]})
_Entries = Annotated[
    tuple[Annotated[RuleSpec, BeforeValidator(_named)], ...], BeforeValidator(_listed), _LIST
]


class RulesSpec(Model):
    forbid: _Entries = Field(default=(), description="names, modules and constructs")
    require: _Entries = Field(default=(), description="names, modules and constructs")
    allow: Annotated[tuple[str, ...], BeforeValidator(_listed), _LIST] = Field(
        default=(), description="names that are exceptions to `forbid`"
    )
    penalty: Penalty | None = Field(default=None, description="for each rule with none of its own")
    function: str | None = Field(default=None, description="the one of several that they are for")


def _check_shape(rules: object) -> object:
    if rules and (isinstance(rules, str) or any(isinstance(each, str) for each in _each(rules))):
        raise ValueError(msg("should be like {{forbid: [sorted], require: [recursion]}}"))
    return _each(rules) if rules else []


def _each(rules: object) -> list[object]:
    return rules if isinstance(rules, list) else [rules]


Rules = Annotated[
    tuple[RulesSpec, ...],
    BeforeValidator(_check_shape, json_schema_input_type=RulesSpec | list[RulesSpec]),
    Field(description="what a submission must use, and must not"),
]


def read_rules(
    specs: Sequence[RulesSpec],
    document: Document,
    where: Where,
    signature: Signature | None,
    earlier: Sequence[Rule] = (),
    function: str | None = None,
) -> tuple[Rule, ...]:
    """The `earlier` rules and these. One that is given again takes its new terms."""
    functions = [each.name for each in signature.functions] if signature else []
    rules = {_key(rule): rule for rule in earlier}
    for spec in specs:
        name = spec.function or function
        if name and functions and name not in functions:
            why = msg(
                "'{name}' is not a function here{hint}", name=name, hint=suggest(name, functions)
            )
            raise document.error((*where, "function"), why)
        rules |= {_key(rule): rule for rule in _rules(spec, None if len(functions) == 1 else name)}
    for subject, required, name in rules:
        if any((subject, not required, other) in rules for other in (name, None)):
            why = msg(
                "{thing} is both required and forbidden",
                thing=rules[subject, required, name].subject,
            )
            raise document.error(where, why)
    return tuple(rules.values())


def _rules(spec: RulesSpec, function: str | None) -> Iterator[Rule]:
    for required, entries in ((False, spec.forbid), (True, spec.require)):
        for entry in entries:
            penalty = spec.penalty if entry.penalty is None else entry.penalty
            construct = _construct(entry.name)
            if construct == ITERATION and not required:  # as in "use recursion, not iteration"
                construct = "loops"
            allowed = () if required else spec.allow
            yield Rule(entry.name, construct, required, penalty, allowed, function)


def _key(rule: Rule) -> tuple[object, bool, str | None]:
    """To require iteration is to forbid recursion."""
    if rule.construct == ITERATION:
        return RECURSION, False, rule.function
    return rule.construct or path_of(rule.name), rule.required, rule.function


def written(rules: Sequence[Rule]) -> list[dict[str, Any]]:
    """For a kit's problem.yaml."""
    return [
        {"require" if rule.required else "forbid": [rule.name]}
        | ({"penalty": rule.penalty} if rule.penalty is not None else {})
        | ({"allow": rule.allowed} if rule.allowed else {})
        | ({"function": rule.function} if rule.function else {})
        for rule in rules
    ]
