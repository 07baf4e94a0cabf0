"""Dates as people type them and as course systems write them."""

import contextlib
import functools
import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from grader.errors import suggest
from grader.locale import msg

_ZONE_NAME = re.compile(r"\[?\b([A-Za-z_]+(?:/[A-Za-z_+-]+){1,2})\]?$")
_LAST_OFFSET = re.compile(r"\s(UTC|GMT|(?:UTC|GMT)?\s*[+-]\d\d?(?::?\d\d)?)$", re.IGNORECASE)
_OFFSET = re.compile(r"(?:UTC|GMT)?\s*([+-])(\d\d?)(?::?(\d\d))?", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"\D*(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)日?")
_NUMERIC_DATE = re.compile(r"(?<![\d:])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_STATED_OFFSET = re.compile(r"(UTC|GMT|Z|[+-]\d\d?(:?\d\d)?)$")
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
    hint = suggest(name, places) or msg("; write one such as Asia/Shanghai or +08:00")
    raise ValueError(msg("'{name}' is not a time zone{hint}", name=name, hint=hint))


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
        raise ValueError(
            msg("'{text}' needs a year, a month and a day, as in 2031-03-04 23:59", text=text)
        )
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
            msg(
                "{name} names several time zones; write one such as America/Chicago",
                name=error.args[0],
            )
        ) from None
    except (ValueError, OverflowError):
        raise ValueError(
            msg("'{text}' is not a time such as 2031-03-04 23:59", text=text[:_LONGEST])
        ) from None
    if len(readings) > 1:
        raise ValueError(
            msg("'{text}' could be day first or month first; write it as 2031-03-04", text=text)
        )
    return readings.pop()


def _known_zone(name: str | None, offset: int | None) -> Any:
    if name and offset is None:
        raise LookupError(name)
    return offset


def read_exported_times(texts: Iterable[str]) -> dict[str, datetime]:
    """The times of one download or worksheet, in any language. Unclear ones are left out.

    They are read together because one 13/03/2031 shows that 04/03/2031 is day first too.
    """
    plain = {text: unicodedata.normalize("NFKC", text) for text in texts if len(text) <= _LONGEST}
    numeric = {text: _with_iso_date(each) for text, each in plain.items()}
    shared = {"DMY", "MDY", "YMD"}.intersection(*filter(None, numeric.values()))
    times = {}
    for text, by_order in numeric.items():
        # Where no order fits every date, as after Excel has converted some, each stands alone.
        readings = {by_order[order] for order in by_order.keys() & shared or by_order}
        if len(readings) < 2 and (time := _exported_time(min(readings, default=plain[text]))):
            times[text] = time
    return times


def _with_iso_date(text: str) -> dict[str, str]:
    """For a date such as 04/03/31: the text with that date rewritten, by each order that fits."""
    found = _NUMERIC_DATE.search(text)
    if found is None:
        return {}
    first, second, third = int(found[1]), int(found[3]), int(found[4])
    orders = {"DMY": (third, second, first)}
    if found[2] != ".":  # dots are always day first
        orders |= {"MDY": (third, first, second), "YMD": (first, second, third)}
    rewritten = {}
    for order, (year, month, day) in orders.items():
        with contextlib.suppress(ValueError):
            iso = date(year if year > 99 else 2000 + year, month, day)
            rewritten[order] = f"{iso} {text[: found.start()]} {text[found.end() :]}"
    return rewritten


def _exported_time(text: str) -> datetime | None:
    read = _date_parser("YMD" if re.match(r"\D*\d{4}", text) else "DMY").get_date_data(text)
    time: datetime | None = read.date_obj
    # Not trusted: a day without its hour, another calendar's year, and a zone such as CST.
    if time is None or read.period != "time" or not 2000 <= time.year < 2100:
        return None
    return None if time.tzinfo and not _STATED_OFFSET.search(text) else time


@functools.cache
def _date_parser(order: str) -> Any:
    from dateparser.date import DateDataParser

    return DateDataParser(
        settings={
            "DATE_ORDER": order,
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "RETURN_TIME_AS_PERIOD": True,
        }
    )


def show_time(moment: datetime, zone: tzinfo | None) -> str:
    if moment.tzinfo is None:
        return f"{moment:%Y-%m-%d %H:%M}"
    # By its offset: CST is the name of the time in both Shanghai and Chicago.
    local = moment.astimezone(zone or moment.tzinfo)
    offset = f"{local:%z}"
    hours, minutes = int(offset[1:3]), offset[3:5]
    shift = f"{offset[0]}{hours}:{minutes}".removesuffix(":00") if local.utcoffset() else ""
    return f"{local:%Y-%m-%d %H:%M} UTC{shift}"
