"""Turning people's bytes into text, and text into something safe to show."""

import re

from grader.locale import Message, msg

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252", "latin_1"]
# Control characters but tab and line feed, direction overrides, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str | None:
    """The text of a file as a person saved it, without its BOM; None if it is not text."""
    from charset_normalizer import from_bytes

    # No reading is dropped for looking odd, as code does; and valid UTF-8 is never an accident.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    text = str(min(readings, key=lambda reading: (reading.encoding != "utf_8", reading)))
    return None if "\0" in text else text


def printable(text: str) -> str:
    """The text with whatever could steer a terminal written out as an escape."""
    if isinstance(text, Message):
        return text.map(printable)
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def excerpt(data: bytes, limit: int = 4000) -> str:
    """What a program read or wrote, printable and cut to `limit` bytes."""
    text = printable(data[:limit].decode(errors="replace"))
    rest = len(data) - limit
    return msg("{text}… ({rest:,} more bytes)", text=text, rest=rest) if rest > 0 else text
