"""An assignment file as values that can be changed and written back, with every key kept."""

from collections.abc import Iterable
from datetime import tzinfo
from typing import Any, ClassVar

import yaml

from grader.course.policy.assignment_spec import AssignmentSpec
from grader.course.policy.decisions import Decision, Kind, decisions_in
from grader.yamlfile import Document

Values = dict[str, Any]
ABOUT_STUDENTS = (*Kind, "submitted", "matches", "files")


class _Dumper(yaml.SafeDumper):
    """Every scalar is read as text, so 40 and true need no quotes."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def ignore_aliases(self, data: object) -> bool:
        return True


def values_of(content: bytes, without: Iterable[str] = ()) -> Values:
    values, dropped = _document(content).value, set(without)
    return {key: value for key, value in values.items() if key not in dropped}


def written(values: Values) -> bytes:
    text = yaml.dump(
        values, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=False
    )
    return text.encode()


def spec_of(content: bytes) -> AssignmentSpec:
    return _document(content).parse(AssignmentSpec)


def decisions_of(content: bytes) -> list[Decision]:
    return list(decisions_in(spec_of(content)))


def with_decisions(content: bytes, decisions: list[Decision], zone: tzinfo | None) -> bytes:
    """The file as it is, with its comments, if it already says the same."""

    def meaning(some: list[Decision]) -> set[object]:
        return {(each.subject, each.points, each.deadline, each.reason) for each in some}

    if meaning(decisions) == meaning(decisions_of(content)):
        return content
    values = values_of(content, without=Kind)
    for each in decisions:
        values.setdefault(each.kind.value, []).append(each.as_entry(zone))
    return written(values)


def _document(content: bytes) -> Document:
    return Document("assignment", content, lambda warning: None)
