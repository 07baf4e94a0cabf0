"""Dates as people type them and as course systems write them."""

import re
from datetime import UTC, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from grader.errors import suggest

_ZONE_NAME = re.compile(r"\[?\b([A-Za-z_]+(?:/[A-Za-z_+-]+){1,2})\]?$")
_LAST_OFFSET = re.compile(r"\s(UTC|GMT|(?:UTC|GMT)?\s*[+-]\d\d?(?::?\d\d)?)$", re.IGNORECASE)
_OFFSET = re.compile(r"(?:UTC|GMT)?\s*([+-])(\d\d?)(?::?(\d\d))?", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"\D*(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)日?")
_LONGEST = 100


def parse_zone(name: str) -> tzinfo:
    """Raises ValueError."""
    if offset := _OFFSET.fullmatch(name):
        sign, hours, minutes = offset.groups("00")
        return datetime.strptime(f"{sign}{hours:0>2}{minutes}", "%z").tzinfo or UTC
    known = {zone.casefold(): zone for zone in available_timezones()}
    # A bare EST or CET is a zone too, but seldom the one meant: EST has no summer time.
    if name.casefold() in known and ("/" in name or name.upper() in ("UTC", "GMT")):
        return ZoneInfo(known[name.casefold()])
    places = [zone for zone in known.values() if "/" in zone]
    hint = suggest(name, places) or "; write one such as Asia/Shanghai or +08:00"
    raise ValueError(f"'{name}' is not a time zone{hint}")


def parse_time(text: str, zone: tzinfo | None, *, to_end: bool = False) -> datetime:
    """A moment, in `zone` unless it names its own. Raises ValueError.

    With `to_end`, a day or a minute stands for its last second, as it does in a deadline.
    """
    text = text.strip()
    if named := _ZONE_NAME.search(text[:_LONGEST]) or _LAST_OFFSET.search(text[:_LONGEST]):
        text, zone = text[: named.start()].strip(), parse_zone(named[1])
    early, late = (
        _parse(text, default) for default in (datetime(2000, 1, 1), datetime(2004, 3, 3, 23, 0, 59))
    )
    if early.date() != late.date():
        raise ValueError(f"'{text}' needs a year, a month and a day, as in 2031-03-04 23:59")
    moment = early
    if to_end:
        moment = late if late.hour == early.hour else late.replace(minute=59)
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _parse(text: str, default: datetime) -> datetime:
    from dateutil import parser

    plain = text
    if first := _YEAR_FIRST.match(text):
        plain = "{}-{:0>2}-{:0>2}".format(*first.groups()) + text[first.end() :]
    # dateutil reads UTC+8 the POSIX way, as eight hours west.
    plain = re.sub(r"(?i)\b(UTC|GMT)\s*(?=[+-]\d)", "", plain)
    try:
        if len(text) > _LONGEST:
            raise ValueError
        readings = {
            parser.parse(plain, default=default, dayfirst=day_first, tzinfos=_known_zone)
            for day_first in ((False,) if re.match(r"\d{4}", plain) else (False, True))
        }
    except LookupError as error:
        raise ValueError(
            f"{error.args[0]} names several time zones; write one such as America/Chicago"
        ) from None
    except (ValueError, OverflowError):
        raise ValueError(f"'{text[:_LONGEST]}' is not a time such as 2031-03-04 23:59") from None
    if len(readings) > 1:
        raise ValueError(f"'{text}' could be day first or month first; write it as 2031-03-04")
    return readings.pop()


def _known_zone(name: str | None, offset: int | None) -> Any:
    if name and offset is None:
        raise LookupError(name)
    return offset


def show_time(moment: datetime, zone: tzinfo | None) -> str:
    if moment.tzinfo is None:
        return f"{moment:%Y-%m-%d %H:%M}"
    return f"{moment.astimezone(zone or moment.tzinfo):%Y-%m-%d %H:%M %Z}".strip()
