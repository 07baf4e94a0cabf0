"""Turning what compilers and runtimes print into what a student should read."""

import re
import unicodedata
from dataclasses import dataclass

from grader.languages.dialects import Dialect

MAX_CHARACTERS = 4000
_MAX_LINE = 400
_LONG_LINE = re.compile(r"^(.{700}).*(.{300})$", re.MULTILINE)
_LOOKALIKES = {"。": ".", "、": ",", "“": '"', "”": '"', "‘": "'", "’": "'", "【": "[", "】": "]"}
_LOOKALIKES |= {"《": "<", "》": ">", "—": "-", "–": "-", "−": "-", "\u200b": "", "\ufeff": ""}


@dataclass(frozen=True)
class Messages:
    dialect: Dialect
    text: str  # of the source
    own_name: str
    jail_name: str

    def compile_error(self, said: str) -> str:
        lines = (line[:_MAX_LINE] for line in self._tidy(shorten_lines(said)).splitlines())
        message = "\n".join(lines)
        if len(message) > MAX_CHARACTERS:
            message = message[:MAX_CHARACTERS].rpartition("\n")[0] + "\n… (more messages follow)"
        return "\n".join(filter(None, [self._hint(), message]))

    def stderr(self, said: str) -> str:
        text = self._tidy(said)
        if len(text) <= MAX_CHARACTERS:
            return text
        half = MAX_CHARACTERS // 2
        return f"{text[:half]}\n…\n{text[-half:]}"

    def exception(self, said: str) -> str | None:
        """Such as "raised IndexError at line 12". A program cannot put words of its own in it."""
        dialect = self.dialect
        names = re.findall(dialect.exception, said, re.MULTILINE) if dialect.exception else []
        if not names:
            return None
        at = 0 if dialect.innermost_first else -1
        name = names[at] if re.fullmatch(dialect.known_exceptions, names[at]) else "an exception"
        numbers = re.findall(rf'{self._jail_file}(?:", line |:)(\d{{1,7}})', said)
        known = numbers and 0 < int(numbers[at]) <= self.text.count("\n") + 1
        place = f" at line {int(numbers[at])}" if known else ""
        hints = dialect.exception_hints.items()
        hint = next(
            (f"; {hint}" for sign, hint in hints if re.search(sign, said, re.MULTILINE)), ""
        )
        return f"raised {name}{place}{hint}"

    def blames_source(self, said: str) -> bool:
        return bool(re.search(rf'{self._jail_file}(?:", line |:)\d', said))

    @property
    def _jail_file(self) -> str:
        return re.escape(self.jail_name.partition(".")[0]) + r"\.[\w+]{1,12}"

    def _tidy(self, said: str) -> str:
        if self.dialect.foreign_frame:
            said = re.sub(self.dialect.foreign_frame, "", said, flags=re.MULTILINE)
        path = rf"""(?<![^\s"'(`])(?:[^\s"'(`]{{0,300}}[/\\])?{self._jail_file}"""
        return re.sub(path, lambda _: self.own_name, said)

    def _hint(self) -> str | None:
        code = self.dialect.mask(self.text)
        for match in re.finditer(r"[^\w\x00-\x7f]", code) if self.dialect.noise else ():
            if advice := _about_character(match[0]):
                return f"line {code.count(chr(10), 0, match.start()) + 1} has {advice}"
        for pattern, hint in self.dialect.hints.items():
            if re.search(pattern, code, re.MULTILINE):
                return hint
        return None


def shorten_lines(text: str) -> str:
    """Patterns for messages may be slow on a long line, which a program is free to print."""
    return _LONG_LINE.sub(r"\1…\2", text)


def _about_character(character: str) -> str | None:
    plain = _LOOKALIKES.get(character, unicodedata.normalize("NFKC", character))
    if not plain.isascii():
        return None
    if not plain.strip():
        kind = "a full-width space" if character == "\u3000" else "an invisible character"
        return f"{kind} (U+{ord(character):04X}), often from pasting; retype the spaces there"
    return (
        f"the full-width or typographic punctuation {character} where the code needs {plain} ; "
        "switch the keyboard to English and retype it"
    )
