"""Downloads whose names alone say whose each file is: Canvas, Moodle, Brightspace and GitHub."""

import re

from grader.archives import is_archive, without_archive_suffix
from grader.course.intake.layouts.model import Item, Level, Reading, Sender, Upload, shared_start
from grader.course.intake.layouts.plain import is_coursework
from grader.course.intake.unpack import is_document
from grader.course.roster.columns import System
from grader.course.roster.students import Roster

_TAIL = r"_(?:(?P<attachment>\d{%d,})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_CANVAS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"(?P<late>(?i:late)_)?anon_(?P<id>[^\W_]+)(?P<name>)" + _TAIL % 1,
        # Long ids first, so that a digit in a group's name is not taken for one.
        r"(?P<name>.*?)(?P<late>_(?i:late))?_(?P<id>\d{3,})" + _TAIL % 3,
        r"(?P<name>.*?)(?P<late>_(?i:late))?_(?P<id>\d+)" + _TAIL % 1,
    )
]
_MOODLE = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_)(?P<plugin>[a-z]+)"
    r"(?P<bar>_?)(?P<file>.*)",
    re.DOTALL,
)
_BRIGHTSPACE = re.compile(
    r"(?P<prefix>(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<date>(?:(?! - ).){0,30}?\d{4}(?:(?! - ).)*))"
    r"(?: - (?P<file>.+))?",
    re.DOTALL,
)
# The last two digits are the minutes: strptime would read 110 PM as 23:00.
_CLOCK = re.compile(r"(.*?\d{4}.*?)(?<![\d.])(\d\d?)[:_.h ]?(\d\d)(?::\d\d)?(\D*)(?: \(\d+\))?")


def canvas(level: Level, roster: Roster | None) -> Reading:
    reading: Reading = {}
    uploads: dict[Sender, Upload] = {}
    for item in level:
        named = next(filter(None, (pattern.fullmatch(item.name) for pattern in _CANVAS)), None)
        if named is None or item.is_folder or _is_hand_named(named, roster):
            continue
        sender = Sender(named["id"], named["name"])
        blank = Upload(system=System.CANVAS, path=item.path, senders=(sender,), files=[])
        reading[item.name] = upload = uploads.setdefault(sender, blank)
        upload.files += item.files(named["file"] or named["entry"])
        upload.flagged_late = upload.flagged_late or bool(named["late"])
        # Feedback arrives under the name of an attachment, and opens best as a source file.
        if named["file"] and (not upload.return_name or _is_text(item)):
            upload.return_name = item.name
    # In `al1_1_31_a.py` beside `bo2_1_32_a.py`, the 1 counts attempts and is nobody's id.
    return reading if len({sender.id for sender in uploads}) == len(uploads) else {}


def _is_hand_named(named: re.Match[str], roster: Roster | None) -> bool:
    """`lab_3_20310001_Ada.zip` has Canvas's form, with the student's number for the attachment."""
    if "@" in named["name"]:  # Canvas drops all punctuation from a name
        return True
    number = named["attachment"] or ""
    if len(number) < 5 or (roster and roster.with_id(named["id"])):
        return False
    if roster and roster.with_id(number):
        return not roster.with_name(named["name"])
    return is_coursework(named["name"]) and len(named["id"]) < 5


def _is_text(item: Item) -> bool:
    return not (is_archive(item.name) or is_document(item.name))


def moodle(level: Level, roster: Roster | None) -> Reading:
    reading: Reading = {}
    uploads: dict[Sender, Upload] = {}
    for item in level:
        named = _MOODLE.fullmatch(item.name)
        if named is None:
            continue
        sender = Sender(named["id"] or named["name"], named["name"])
        stem = f"{named['prefix']}file{named['bar']}"
        blank = Upload(system=System.MOODLE, path=item.path, senders=(sender,), files=[])
        blank.return_name = f"{stem}feedback.html" if named["file"] else f"{stem}/feedback.html"
        reading[item.name] = upload = uploads.setdefault(sender, blank)
        upload.files += item.files(named["file"] or None)
    return reading


def brightspace(level: Level, roster: Roster | None) -> Reading:
    reading: Reading = {}
    uploads: dict[str, Upload] = {}
    for item in level:
        if named := _BRIGHTSPACE.fullmatch(item.name):
            blank = Upload(
                system=System.BRIGHTSPACE,
                path=item.path,
                senders=(Sender(named["id"], named["name"]),),
                files=[],
                stated_time=_with_colon(without_archive_suffix(named["date"])),
                return_name=named["prefix"] + (" - " if named["file"] else "/") + "feedback.html",
            )
            reading[item.name] = upload = uploads.setdefault(named["prefix"], blank)
            upload.files += item.files(named["file"])
    return reading | {"index.html": None} if reading else reading


def _with_colon(time: str) -> str:
    clock = _CLOCK.fullmatch(time)
    return "{}{}:{}{}".format(*clock.groups()) if clock else time


def github(level: Level, roster: Roster | None) -> Reading:
    folders = [item for item in level if item.is_folder]
    prefix = _repository_prefix(level, folders, roster)
    return {
        item.name: Upload(
            system=System.GITHUB,
            path=item.path,
            senders=(Sender(item.name.removeprefix(prefix)),),
            files=item.files(),
        )
        for item in folders
        if prefix and item.name.startswith(prefix) and item.name != prefix
    }


def _repository_prefix(level: Level, folders: list[Item], roster: Roster | None) -> str:
    """The assignment's slug and a hyphen. Slugs and logins both may hold hyphens."""
    slug = level.name.removesuffix("submissions")
    if slug != level.name and slug.endswith("-") and any(f.name.startswith(slug) for f in folders):
        return slug
    clones = [f.name for f in folders if any((*f.parts, ".git") == e.parts for e in f.entries)]
    shared = shared_start(clones)
    prefixes = [shared[: at + 1] for at, char in enumerate(shared) if char == "-"]
    if not prefixes or any(re.search(r"\d{5}|^\d+$", name[len(prefixes[0]) :]) for name in clones):
        return ""
    if roster is None:
        return prefixes[-1] if len(clones) > 1 else ""
    known = {
        prefix: sum(bool(roster.with_id(name[len(prefix) :])) for name in clones)
        for prefix in ("", *reversed(prefixes))
    }
    return max(known, key=known.__getitem__) if any(known.values()) else prefixes[-1]
