"""`grader cache`."""

import json
from collections import Counter
from typing import Annotated

from typer import Option

from grader.cache import eviction, root
from grader.cli.options import JsonOption, Locale, LocaleOption
from grader.files import MIB
from grader.locale import msg, translate
from grader.text import printable


def cache(
    clear: Annotated[bool, Option("--clear", help="Remove everything. It is made again.")] = False,
    trim: Annotated[bool, Option("--trim", help="Bring it within its size limit now.")] = False,
    as_json: JsonOption = False,
    locale: LocaleOption = Locale.EN,
) -> None:
    """Show where the cache is and how large, or empty it."""
    folder, limit = root(), eviction.limit_bytes()
    if clear:
        eviction.clear(folder)
    elif trim:
        eviction.trim(folder)
    sizes: Counter[str] = Counter()
    for entry in eviction.entries(folder):
        sizes[entry.kind] += entry.size
    if as_json:
        print(json.dumps({"path": str(folder), "bytes": sizes.total(), "limit_bytes": limit}))
        return
    headline = msg(
        "{folder} holds {size:,.1f} MiB. The limit is {limit:,} MiB; GRADER_CACHE_LIMIT sets it.",
        folder=folder,
        size=sizes.total() / MIB,
        limit=limit // MIB,
    )
    print(printable(translate(headline, locale)))
    for kind, size in sizes.most_common():
        print(f"{size / MIB:10,.1f} MiB  {printable(kind)}")
