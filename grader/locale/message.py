"""English text that remembers how it was made, so that it can be translated later."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self


class Message(str):
    """Is its English text. String operations give a plain `str`, which cannot be translated."""

    id: str
    values: dict[str, "str | float"]
    translations: dict[str, str]  # by locale, for an author's text, which is in no catalog

    def __new__(
        cls,
        english: str,
        id: str = "",
        values: Mapping[str, str | float] = {},
        translations: Mapping[str, str] = {},
    ) -> Self:
        message = super().__new__(cls, english)
        message.id, message.values, message.translations = id, dict(values), dict(translations)
        return message

    def __str__(self) -> str:
        return self  # so that `str(error)` keeps the message that the error was raised with

    def map(self, change: Callable[[str], str]) -> "Message":
        """With `change`, such as escaping, applied to the English and to all that is filled in."""

        def apply(value: Any) -> Any:
            if isinstance(value, Message):
                return value.map(change)
            return change(value) if isinstance(value, str) else value

        return Message(
            change(str.__str__(self)),
            self.id,
            {name: apply(value) for name, value in self.values.items()},
            {locale: change(text) for locale, text in self.translations.items()},
        )


def msg(id: str, /, **values: object) -> Message:
    """`msg("{path}: no such file", path=path)`. A value may be another message, or an error."""
    filled = _storable(values)
    return Message(id.format(**filled), id, filled)


def plural(one: str, many: str, n: float, /, **values: object) -> Message:
    """`plural("{n} case", "{n} cases", count)`."""
    filled = _storable({**values, "n": n})
    return Message((one if n == 1 else many).format(**filled), one, filled)


def joined(separator: str, parts: Iterable[object]) -> Message:
    """Like `separator.join(parts)`, but the parts stay translatable. So may the separator."""
    values = _storable({f"p{at}": part for at, part in enumerate(parts)})
    layout = "{by}".join(f"{{{name}}}" for name in values)
    return msg(layout, by=separator, **values)


def clauses(parts: Iterable[object]) -> Message:
    """Joined by semicolons, as the reader's language writes them."""
    return joined(msg("; "), parts)


def authored(english: str, translations: Mapping[str, str]) -> Message:
    """Text that came with its own translations, such as the title of a problem."""
    return Message(english, translations=translations)


def _storable(values: Mapping[str, object]) -> dict[str, str | float]:
    return {
        name: value if isinstance(value, int | float) else str(value)
        for name, value in values.items()
    }
