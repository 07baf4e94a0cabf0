"""Blackboard's download: a receipt and some files for each attempt, all in one folder."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from grader.course.intake.layouts.model import Item, Level, Reading, Sender, Upload, shared_start
from grader.course.roster.columns import System
from grader.course.roster.students import Roster
from grader.locale import msg
from grader.text import decode

# The word before the time is "attempt", in the language of the installation.
_NAME = re.compile(
    r"(?P<attempt>(?P<who>.+?)_[^_]+_(?P<time>\d{4}(?:-\d\d){5}))(?:\.txt|_(?P<file>.+))", re.DOTALL
)
_PERSON = re.compile(r"[^:：]*[:：]\s*(.*?)\s*[(（]([^()（）]+)[)）]\s*")
_INDENTED_FIELD = re.compile(r"[ \t]+[^:：]+[:：]\s*(.+?)\s*")
_CODE_OR_LINK = re.compile(r"[({;=]|https?:")
_HEAD_LINES = 4  # name, assignment, date and grade


@dataclass
class _Receipt:
    name: str = ""
    username: str = ""
    originals: dict[str, str] = field(default_factory=dict)  # by the name that it is stored under
    has_text: bool = False


def blackboard(level: Level, roster: Roster | None) -> Reading:
    attempts: dict[str, list[tuple[Item, re.Match[str]]]] = defaultdict(list)
    for item in level:
        if (named := _NAME.fullmatch(item.name)) and not item.is_folder:
            attempts[named["attempt"]].append((item, named))
    by_name = {item.name: item for item in level}
    receipts = {key: _read_receipt(by_name.get(f"{key}.txt")) for key in attempts}
    senders = _senders(
        {found[0][1]["who"]: receipts[key] for key, found in attempts.items()}, roster
    )
    reading: Reading = {}
    for key, found in attempts.items():
        receipt, (first, named) = receipts[key], found[0]
        upload = Upload(
            system=System.BLACKBOARD,
            path=first.path,
            senders=(senders[named["who"]],),
            files=[],
            time=_time(named["time"]),
        )
        # A stored name may be mangled past recognition; the receipt has the student's own.
        names = {item.name: named["file"] for item, named in found} | receipt.originals
        absent = [own for stored, own in names.items() if stored not in by_name]
        unlisted = sum(
            bool(own) and stored not in receipt.originals for stored, own in names.items()
        )
        if len(absent) > unlisted:
            upload.missing += [
                msg("lists {file}, which the download lacks", file=own) for own in absent
            ]
        for stored in sorted(names.keys() & by_name.keys()):
            reading[stored] = upload
            if names[stored]:
                upload.files += by_name[stored].files(names[stored])
            else:
                upload.records += by_name[stored].entries
        if receipt.has_text and not upload.files:
            upload.missing.append(msg("has no file, but text typed into Blackboard"))
        upload.path = upload.records[0].path if upload.records else upload.path
    return reading


def _time(stamp: str) -> datetime | None:
    try:
        return datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None


def _read_receipt(item: Item | None) -> _Receipt:
    read = item.entries[0].read if item else None
    try:
        lines = (decode(read()) or "").strip().splitlines() if read else []
    except OSError:
        lines = []
    lines = [line[:1000] for line in lines]
    person = _PERSON.fullmatch(lines[0]) if lines else None
    receipt = _Receipt(person[1], person[2]) if person else _Receipt()
    values: list[str] = []
    while lines and ((value := _INDENTED_FIELD.fullmatch(lines[-1])) or not lines[-1].strip()):
        lines.pop()
        values += [value[1]] if value else []
    # Students write above these lines, so only names of this very attempt are believed.
    own = item.name.removesuffix(".txt") if item else ""
    pairs = zip(values[::2], values[1::2], strict=False)
    receipt.originals = {stored: name for stored, name in pairs if stored.startswith(own)}
    receipt.has_text = any(map(_CODE_OR_LINK.search, lines[_HEAD_LINES:]))
    return receipt


def _senders(receipts: dict[str, _Receipt], roster: Roster | None) -> dict[str, Sender]:
    """Splits each `title_username`, of which both parts may hold underscores."""
    titles = {
        who.removesuffix(receipt.username)
        for who, receipt in receipts.items()
        if receipt.username and who.endswith(f"_{receipt.username}")
    }
    shared = shared_start(list(receipts)).rpartition("_")[0] + "_"
    senders = {}
    for who, receipt in receipts.items():
        tails = [who[at + 1 :] for at, char in enumerate(who) if char == "_"]
        choices = [
            *(tail for tail in tails if tail == receipt.username),
            *(tail for tail in tails if who.removesuffix(tail) in titles),
            *(tail for tail in tails if roster and roster.with_id(tail)),
            who.removeprefix(shared),
        ]
        senders[who] = Sender(choices[0], receipt.name)
    return senders
