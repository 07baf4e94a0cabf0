"""Gradescope's export: a folder for each submission, and one YAML file that says whose it is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from grader.course.intake.layouts.model import Item, Level, Reading, Sender, Upload
from grader.course.intake.unpack import GRADESCOPE_METADATA, MAX_METADATA_MIB
from grader.course.roster.columns import System
from grader.course.roster.students import Roster
from grader.errors import InputError
from grader.locale import msg

_NULLS = ("", "~", "null")
_MAX_DEPTH = 64

Place = tuple[str | int, ...]


def gradescope(level: Level, roster: Roster | None) -> Reading:
    metadata = next((item for item in level if item.name == GRADESCOPE_METADATA), None)
    if metadata is None or not any(re.fullmatch(r"submission_\d+", item.name) for item in level):
        return {}
    people, times = _records(metadata)
    reading: Reading = {metadata.name: None}
    for item in level:
        if item is not metadata and (item.name in times or item.name.startswith("submission_")):
            senders = tuple(map(_sender, people[item.name].values()))
            reading[item.name] = Upload(
                system=System.GRADESCOPE,
                path=item.path,
                senders=senders or (Sender(item.name),),
                files=item.files(),
                time=times.get(item.name),
                issue="" if senders else msg("has no submitter in {file}", file=metadata.name),
            )
    return reading


def _sender(record: dict[str, str]) -> Sender:
    name, email = record.get("name", ""), record.get("email", "")
    return Sender(record.get("sid") or email or name, name, email)


def _records(
    metadata: Item,
) -> tuple[dict[str, dict[int, dict[str, str]]], dict[str, datetime | None]]:
    import yaml

    read = metadata.entries[0].read
    if read is None:
        raise InputError(
            msg(
                "{file}: is unreadable, or over {limit} MiB",
                file=metadata.path,
                limit=MAX_METADATA_MIB,
            )
        )
    people: dict[str, dict[int, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    times: dict[str, datetime | None] = {}
    try:
        for place, value in _scalars(read()):
            match place:
                case (str(folder), "submitters", int(number), str(key)) if value not in _NULLS:
                    people[folder][number][key] = value
                case (str(folder), "created_at"):
                    times[folder] = _time(value)
    except yaml.YAMLError as error:
        raise InputError(
            msg(
                "{file}: is not valid YAML: {why}",
                file=metadata.path,
                why=str(error).splitlines()[0],
            )
        ) from None
    return people, times


def _time(text: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(re.sub(r" +(?=Z$|[+-]\d\d)", "", text))
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _scalars(data: bytes) -> Iterator[tuple[Place, str]]:
    """Each value as typed, with its place. Streamed: the file holds every test's output too."""
    import yaml

    loader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    stack: list[Any] = []  # an index in a list; in a mapping, the key, or None before it
    anchors: dict[str | None, str] = {}
    for event in yaml.parse(data, loader):
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append(0 if isinstance(event, yaml.SequenceStartEvent) else None)
            if len(stack) > _MAX_DEPTH:
                raise yaml.YAMLError(f"it is nested more than {_MAX_DEPTH} levels deep")
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            stack.pop()
        elif isinstance(event, yaml.NodeEvent) and stack:
            is_scalar = isinstance(event, yaml.ScalarEvent)
            value = getattr(event, "value", "") if is_scalar else anchors.get(event.anchor, "")
            anchors[event.anchor] = value
            if stack[-1] is None:
                stack[-1] = value.removeprefix(":")
                continue
            yield tuple(stack), value
        if stack:
            stack[-1] = stack[-1] + 1 if isinstance(stack[-1], int) else None
