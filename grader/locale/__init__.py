"""Every message that a person reads, and its translation.

Code builds a message with `msg` or `plural`. The English wording is the message's id, as usual with
gettext. It is translated only when shown, so one stored result serves readers of every language.
Each language is one file in this folder, such as `zh.po`.
"""

from grader.locale.catalog import DEFAULT_LOCALE, locales, translate
from grader.locale.message import Message, authored, clauses, joined, msg, plural

__all__ = [
    "DEFAULT_LOCALE",
    "Message",
    "authored",
    "clauses",
    "joined",
    "locales",
    "msg",
    "plural",
    "translate",
]
