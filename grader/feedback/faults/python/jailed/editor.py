"""Lists the edits that are worth trying. It parses the student's code, and never runs it."""

import contextlib
import marshal
import sys
from collections.abc import Mapping, Sequence

from grader.feedback.faults.python.jailed.borrowing import Borrower
from grader.feedback.faults.python.jailed.expressions import expression_edits
from grader.feedback.faults.python.jailed.listing import LOOPS, Edit, Listing, Splice, spliced
from grader.feedback.faults.python.jailed.statements import statement_edits

_MOST_EDITS = 5000


def list_edits(
    data: bytes, references: Sequence[bytes], types: Mapping[str, list[str]], lines: set[int]
) -> tuple[list[Edit], list[tuple[int, Splice]]]:
    """The cheapest first, and how to take out each loop. Only `lines` are looked at."""
    listing = Listing(data, types)
    listing.focus(lines)
    edits = [*expression_edits(listing), *statement_edits(listing)]
    for reference in references:
        with contextlib.suppress(SyntaxError):
            edits += Borrower(listing, Listing(reference)).edits()
    distinct = {data: None}
    kept = []
    for edit in sorted(edits, key=lambda edit: edit.cost):
        if (text := spliced(data, edit.splices)) not in distinct and len(kept) < _MOST_EDITS:
            distinct[text] = None
            kept.append(edit)
    loops = [n for n in listing.statements if isinstance(n, LOOPS) and not listing.loop(n)]
    return kept, [(loop.lineno, (*listing.span(loop), b"pass")) for loop in loops]


def main() -> None:
    edits, loops = list_edits(*marshal.loads(sys.stdin.buffer.read()))
    sys.stdout.buffer.write(marshal.dumps((list(map(tuple, edits)), loops)))
