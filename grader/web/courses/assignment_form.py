"""The assignment's form. A field is named by the path of its key in the file: `late/percent`.

Only the fields that were changed are written, so what the form cannot show stays as it is.
"""

import re
from collections.abc import Mapping
from datetime import tzinfo
from typing import Any

from grader.course.policy.assignment_spec import AssignmentSpec
from grader.course.policy.dates import parse_time
from grader.course.policy.decisions import Kind, zone_of
from grader.errors import InputError
from grader.locale import Message, msg
from grader.problem import Problem
from grader.web.courses.assignment_file import Values, values_of, written

Fields = dict[str, str | None]  # None: the file says more than a field can hold

LISTS = ("exercises", "languages")  # a line for each box that is ticked
_TIMES = ("opens", "deadline", "timezone")
_CHOICES = ("attempt", "feedback", "hints", "not_submitted")
_LATE = ("percent", "percent_per_day", "max_percent", "max_days", "grace_minutes")
_RULES = ("rules/forbid", "rules/require", "rules/penalty")
_SETTINGS = ("title", "max_attempts", *_RULES, *(f"late/{key}" for key in _LATE))


class FieldError(InputError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class AssignmentForm:
    def __init__(self, content: bytes, problems: Mapping[str, Problem]) -> None:
        self._problems = problems
        self._values = values_of(content, without=Kind)  # those are rows by now
        self._spec = AssignmentSpec.model_validate(self._values)
        self._values["exercises"] = self._entries()
        self._picked: list[str] = []
        self.zone = zone_of(self._spec)

    @property
    def exercises(self) -> dict[str, Problem | None]:
        """All that can be picked, the assignment's own first. None for one that does not load."""
        own = self._values["exercises"]
        picked = {key: self._problems.get(entry["id"]) for key, entry in own.items()}
        return picked | {id: each for id, each in self._problems.items() if id not in picked}

    def fields(self) -> Fields:
        spec, paths = self._spec, list(_SETTINGS)
        paths += [f"exercises/{key}/{end}" for key in self.exercises for end in ("weight", *_RULES)]
        return {
            **{path: _text_at(self._values, path) for path in paths},
            **{key: str(getattr(spec, key)) for key in _CHOICES},
            **self._times(),
            "teams": "true" if spec.teams else "",
            "late": "on" if spec.late else "",
            "exercises": "\n".join(self._values["exercises"]),
            "languages": "\n".join(spec.languages),
        }

    def saved(self, changes: Mapping[str, str]) -> bytes:
        """The new file, which is still to be checked."""
        values, fields = self._values, {**self.fields(), **changes}
        picked = [key for key in self.exercises if key in (fields["exercises"] or "").split("\n")]
        if not picked:
            raise FieldError("exercises", msg("Pick at least one exercise."))
        if (fields["deadline"] or fields["opens"]) and not fields["timezone"]:
            raise FieldError("timezone", msg("Choose the time zone of these times."))
        entries = values["exercises"]
        for key in picked:
            entries.setdefault(key, {"id": key})
        if changes.keys() & set(_TIMES):  # a time in the file may name a zone of its own
            changes = {
                **changes,
                **{key: (fields[key] or "").replace("T", " ") for key in _TIMES[:2]},
            }
            changes["timezone"] = fields["timezone"] or ""
        for path, text in changes.items():
            text = re.sub("[，、]", ",", text) if "rules/" in path else text
            if path not in ("exercises", "late"):
                _put(values, path.split("/"), text.split() if path == "languages" else text)
        late = values.pop("late", None)
        if fields["late"]:
            values["late"] = late or {}
        if any("weight" in entries[key] for key in picked):
            for key in picked:
                problem = self._problems.get(entries[key]["id"])
                entries[key].setdefault("weight", f"{problem.max_score if problem else 0:g}")
        marked = (values.pop("marking", None) or {}).items()
        if kept := {id: own for id, own in marked if id.casefold() in map(str.casefold, picked)}:
            values["marking"] = kept
        self._picked = picked
        values = values | {"exercises": [entries[key] for key in picked]}
        order = [field.alias or name for name, field in AssignmentSpec.model_fields.items()]
        return written({key: values[key] for key in order if key in values})

    def at_field(self, error: InputError) -> FieldError:
        """An error about the saved file, as one about the field that it comes from."""
        whole = str(error)
        if isinstance(error, FieldError):
            return error
        if not isinstance(whole, Message) or "p1" not in whole.values:
            return FieldError("", whole)
        key = str(whole.values["p0"]).rpartition(": ")[2].replace(".", "/")
        key = re.sub(
            r"^exercises\[(\d+)\]", lambda m: f"exercises/{self._picked[int(m[1]) - 1]}", key
        )
        key = re.sub(r"\[\d+\]", "", key) + "/"
        near = [name for name in self.fields() if key.startswith(f"{name}/")]
        near = [f"{key}forbid"] if key.endswith("rules/") else near
        return (
            FieldError(max(near, key=len), str(whole.values["p1"]))
            if near
            else FieldError("", whole)
        )

    def _entries(self) -> Values:
        """By the id in the assignment, in whichever of its forms the file lists them."""
        listed, spelled = (
            self._values.get("exercises"),
            {id.casefold(): id for id in self._problems},
        )
        own = list(listed.values()) if isinstance(listed, dict) else listed
        entries = {}
        for at, spec in enumerate(self._spec.exercises):
            entry = own[at] if isinstance(own, list) and isinstance(own[at], dict) else {}
            id = spelled.get(spec.id.casefold(), spec.id)
            weight = {} if spec.weight is None else {"weight": f"{spec.weight:.12g}"}
            entries[spec.as_ or id] = {"id": id} | entry | {"id": id} | weight
        return entries

    def _times(self) -> dict[str, str]:
        spec, zone, times = self._spec, self.zone, {}
        for key, text in (("deadline", spec.deadline), ("opens", spec.opens)):
            times[key] = ""
            if text:
                time = parse_time(text, zone, to_end=key == "deadline")
                times[key] = f"{time.astimezone(zone):%Y-%m-%dT%H:%M}"
        return times | {"timezone": spec.timezone or zone_name(zone)}


def zone_name(zone: tzinfo | None) -> str:
    if zone is None or "/" in str(zone):
        return str(zone or "")
    return f"{parse_time('2000-01-01', zone):%z}"


def _text_at(values: Any, path: str) -> str | None:
    for key in path.split("/"):
        if values and not isinstance(values, dict):
            return None
        values = (values or {}).get(key, "")
    if isinstance(values, list) and all(isinstance(each, str) for each in values):
        return ", ".join(values)
    return values if isinstance(values, str) else None


def _put(values: Values, path: list[str], value: object) -> None:
    """An empty value takes its key away, and any mapping that is then empty."""
    key, *rest = path
    if rest:
        inner = values.get(key) or {}
        _put(inner, rest, value)
        value = inner
    if value:
        values[key] = value
    else:
        values.pop(key, None)
