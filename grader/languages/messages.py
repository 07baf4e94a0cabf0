"""Turning what compilers and runtimes print into what a student should read."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from grader import notebook
from grader.languages.dialect import Code
from grader.languages.places import Places
from grader.languages.versions import require_version
from grader.locale import Message, joined, msg
from grader.syntax import blanked

MAX_CHARACTERS = 4000
_MAX_LINE = 400
_LONG_LINE = re.compile(r"^(.{700}).*(.{300})$", re.MULTILINE)
_NO_MAIN = re.compile(r"(?i)reference to .main|main.* (?:not found|undeclared)")
_LOOKALIKES = {"。": ".", "、": ",", "“": '"', "”": '"', "‘": "'", "’": "'", "【": "[", "】": "]"}
_LOOKALIKES |= {"《": "<", "》": ">", "—": "-", "–": "-", "−": "-", "\u200b": "", "\ufeff": ""}


@dataclass(frozen=True)
class Messages:
    code: Code

    def compile_error(self, said: str) -> str:
        """Like `exception`, it raises JudgeError where the toolchain is too old for the code."""
        require_version(self.code, shorten_lines(said))
        hint = self._hint(said)
        if not isinstance(said, Message):  # the compiler's words, not ours
            lines = self._tidy(shorten_lines(said)).splitlines()
            said = "\n".join(line[:_MAX_LINE] for line in lines)
        parts = [hint, said]
        if len(said) > MAX_CHARACTERS:
            parts = [
                hint,
                said[:MAX_CHARACTERS].rpartition("\n")[0],
                msg("… (more messages follow)"),
            ]
        return joined("\n", filter(None, parts))

    def stderr(self, said: str) -> str:
        text = self._tidy(said)
        if len(text) <= MAX_CHARACTERS:
            return text
        half = MAX_CHARACTERS // 2
        return f"{text[:half]}\n…\n{text[-half:]}"

    def exception(self, said: str) -> str | None:
        """Such as "raised IndexError at line 12". A program cannot put words of its own in it."""
        require_version(self.code, said)
        dialect = self.code.dialect
        names = re.findall(dialect.exception, said, re.MULTILINE) if dialect.exception else []
        if not names:
            return None
        at = 0 if dialect.innermost_first else -1
        known = re.fullmatch(dialect.known_exceptions, names[at])
        name = names[at] if known else msg("an exception")
        words: str = msg("raised {name}", name=name)
        places = list(self._places.lines(said))
        # The student can mend only their own files.
        if places := [each for each in places if not each[0].is_provided] or places:
            words = self._raised(name, *places[at]) or words
        hint = _first_hint(dialect.exception_hints, said)
        return msg("{event}; {hint}", event=words, hint=hint) if hint else words

    def _raised(self, name: str, file: Code, line: int) -> str | None:
        if not 0 < line <= file.text.count("\n") + 1:
            return None
        path = file.file.name
        if notebook.is_notebook(path):
            cell, line = notebook.place(file.text, line)
            return msg("raised {name} in cell {cell}, line {line}", name=name, cell=cell, line=line)
        if file.submission.is_project:
            return msg("raised {name} at line {line} of {file}", name=name, line=line, file=path)
        return msg("raised {name} at line {line}", name=name, line=line)

    def blames_source(self, said: str) -> bool:
        return any(self._places.lines(said))

    @cached_property
    def _places(self) -> Places:
        return Places(self.code)

    def _tidy(self, said: str) -> str:
        if self.code.dialect.foreign_frame:
            said = re.sub(self.code.dialect.foreign_frame, "", said, flags=re.MULTILINE)
        return self._places.with_own_paths(said)

    def _hint(self, said: str) -> str | None:
        code, dialect = self.code, self.code.dialect
        if dialect.grammar is None or not code.outline.readable:
            return None
        blamed = {file.file.name: file for file, _ in self._places.lines(said)}
        if why := next(filter(None, map(_odd_character, blamed.values() or [code])), None):
            return why
        hint = _first_hint(dialect.compile_hints, shorten_lines(said))
        if hint or not (dialect.needs_main and _NO_MAIN.search(said)):
            return hint
        if "main" in blanked(code.text, code.outline["text"]):
            return None
        if code.submission.is_project:
            return msg("no file has a main function")
        return msg("this file has no main function")


def _odd_character(file: Code) -> str | None:
    code = blanked(file.text, file.outline["text"])
    for match in re.finditer(r"[^\w\x00-\x7f]", code):
        if (plain := _plain_form(match[0])).isascii():
            why = _about_character(match[0], plain, code.count("\n", 0, match.start()) + 1)
            is_lone = not file.submission.is_project
            return why if is_lone else msg("{file}: {why}", file=file.file.name, why=why)
    return None


def _first_hint(hints: Iterable[tuple[str, str]], said: str) -> str | None:
    return next((hint for sign, hint in hints if re.search(sign, said, re.MULTILINE)), None)


def shorten_lines(text: str) -> str:
    """Patterns for messages may be slow on a long line, which a program is free to print."""
    return _LONG_LINE.sub(r"\1…\2", text)


def _plain_form(character: str) -> str:
    return _LOOKALIKES.get(character, unicodedata.normalize("NFKC", character))


def _about_character(character: str, plain: str, line: int) -> str:
    if plain.strip():
        return msg(
            "line {line} has the full-width or typographic punctuation {character} where the code "
            "needs {plain} ; switch the keyboard to English and retype it",
            line=line,
            character=character,
            plain=plain,
        )
    return msg(
        "line {line} has {kind} ({number}), often from pasting; retype the spaces there",
        line=line,
        kind=msg("a full-width space") if character == "\u3000" else msg("an invisible character"),
        number=f"U+{ord(character):04X}",
    )
