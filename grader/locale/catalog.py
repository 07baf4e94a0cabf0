"""Looking messages up in a language's catalog."""

import contextlib
import functools
import gettext
import io
import re
import zlib
from pathlib import Path

from grader.locale.message import Message

DEFAULT_LOCALE = "en"
FOLDER = Path(__file__).parent
_JOINED = re.compile(r"(\{(by|p\d+)\})+")


@functools.cache
def locales() -> tuple[str, ...]:
    return (DEFAULT_LOCALE, *sorted(path.stem for path in FOLDER.glob("*.po")))


def translate(text: str, locale: str) -> str:
    """Plain text comes back as it is, and so does a message that the catalog lacks."""
    if locale == DEFAULT_LOCALE or not isinstance(text, Message):
        return text
    if not text.id:
        return text.translations.get(locale) or text
    wording = _wording(text, locale)
    if wording is None:
        return text
    values = {
        name: translate(value, locale) if isinstance(value, Message) else value
        for name, value in text.values.items()
    }
    try:
        return wording.format(**values)
    except (KeyError, ValueError):  # stored by a release that filled in other values
        return text


def _wording(message: Message, locale: str) -> str | None:
    if _JOINED.fullmatch(message.id):
        return message.id
    catalog, count = _catalog(locale), message.values.get("n")
    if isinstance(count, int | float) and (found := catalog.ngettext(message.id, "", int(count))):
        return found
    return catalog.gettext(message.id) or None


class _Missing(gettext.NullTranslations):
    """Tells a missing translation from one that is spelled like the English."""

    def gettext(self, message: str) -> str:
        return ""

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return ""


@functools.cache
def _catalog(locale: str) -> gettext.NullTranslations:
    if locale not in locales():
        return _Missing()
    catalog = gettext.GNUTranslations(io.BytesIO(_compiled(locale)))
    catalog.add_fallback(_Missing())
    return catalog


def _compiled(locale: str) -> bytes:
    """Parsing takes longer than judging a file, so the result is kept as Python keeps bytecode."""
    source = (FOLDER / f"{locale}.po").read_bytes()
    kept = FOLDER / "__pycache__" / f"{locale}.mo"
    with contextlib.suppress(OSError, zlib.error):
        checksum, _, compiled = zlib.decompress(kept.read_bytes()).partition(b" ")
        if checksum == b"%d" % zlib.crc32(source):
            return compiled
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    output = io.BytesIO()
    write_mo(output, read_po(io.BytesIO(source)), use_fuzzy=False)
    with contextlib.suppress(OSError):  # compressed, so that a half-written file is noticed
        kept.write_bytes(zlib.compress(b"%d %b" % (zlib.crc32(source), output.getvalue()), 1))
    return output.getvalue()
