"""Putting an explanation into words."""

from collections.abc import Callable
from typing import Any

from .answers import Difference, spaced
from .message import authored, msg
from .pictures import Data


def translated(en: str, **translations: str) -> str:
    """Text with its translations by locale, as in `translated("The board", zh="棋盘")`."""
    return authored(en, translations)


def say(en: str, zh: str = "", picture: Data | None = None) -> Data:
    """`zh` is short for `translated(en, zh=zh)`."""
    return {"en": en, "zh": zh, "picture": picture}


def say_what_is_absent(
    found: Difference,
    total: int,
    noun: str | tuple[str, str],
    show: Callable[[Any], str] = spaced,
    draw: Callable[[Any, str], Data] | None = None,
) -> Data | None:
    """Names a missing answer and a repeated one. `noun` may be a pair of English and Chinese."""
    if not isinstance(noun, str):
        noun = translated(noun[0], zh=noun[1])
    if found.missing:
        answer, caption = found.missing[0], msg("A missing {noun}", noun=noun)
        text = _missing(len(found.missing), total, noun, show(answer))
        if found.repeated:
            text = msg(
                "{first} {second}", first=text, second=_repeated(noun, show(found.repeated[0]))
            )
    elif found.repeated:
        answer, caption = found.repeated[0], msg("A repeated {noun}", noun=noun)
        text = _repeated(noun, show(answer))
    else:
        return None
    return say(text, picture=draw(answer, caption) if draw else None)


def _missing(count: int, total: int, noun: str, example: str) -> str:
    if count == 1:
        return msg("The {noun} {example} is missing.", noun=noun, example=example)
    return msg(
        "{count:,} of the {total:,} {noun}s are missing, such as {example}.",
        count=count,
        total=total,
        noun=noun,
        example=example,
    )


def _repeated(noun: str, example: str) -> str:
    return msg("The {noun} {example} comes more than once.", noun=noun, example=example)
