"""Hiding whose work a page shows, also where the student has signed their code."""

import re
from collections.abc import Callable, Iterable

from markupsafe import Markup, escape

from grader.web.storage.tables import User

_TEXT = re.compile(r"(?:^|(?<=>))[^<]+")  # between tags


def masker(users: Iterable[User], file_names: Iterable[str] = ()) -> Callable[[str], Markup]:
    """A single name is hidden only as it is spelled, so that Max's code keeps its max()."""
    exact, folded = set(), {re.escape(escape(name)) for name in file_names}
    for user in users:
        parts = re.findall(r"\w+", user.name)
        exact |= {part for part in parts if len(part) > 2 or not part.isascii()}
        ids = (*user.ids, user.email, user.email.partition("@")[0])
        folded |= {re.escape(escape(id)) for id in ids if len(id) > 2 + id.isdecimal()}
        if len(parts) > 1:
            folded |= {"[ _.,-]{0,2}".join(order) for order in (parts, parts[::-1])}
    either = [f"(?i:{each})" for each in sorted(folded, key=len, reverse=True)] + sorted(exact)
    names = re.compile(rf"(?<![A-Za-z0-9&#])(?:{'|'.join(either) or '(?!)'})(?![A-Za-z0-9])")
    return lambda html: Markup(_TEXT.sub(lambda text: names.sub("███", text[0]), escape(html)))
