"""Lists the edits that are worth trying. It parses the student's code, and never runs it."""

import contextlib
import marshal
import math
import sys
from collections import Counter
from collections.abc import Mapping, Sequence

from grader.feedback.faults.python.jailed.borrowing import Borrower
from grader.feedback.faults.python.jailed.expressions import expression_edits
from grader.feedback.faults.python.jailed.listing import LOOPS, Edit, Listing, Splice, spliced
from grader.feedback.faults.python.jailed.statements import statement_edits

_MOST_EDITS = 5000


def list_edits(
    data: bytes, references: Sequence[bytes], types: Mapping[str, list[str]], lines: set[int]
) -> tuple[list[Edit], list[list[Splice]]]:
    """The edits, and two ways to take out the loops. Only `lines` were seen to run."""
    listing = Listing(data, types)
    listing.focus(lines)
    edits = [*expression_edits(listing), *statement_edits(listing)]
    for reference in references:
        with contextlib.suppress(SyntaxError):
            edits += Borrower(listing, Listing(reference)).edits()
    distinct = {data}
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit.cost):
        if (text := spliced(data, edit.splices)) not in distinct and len(kept) < _MOST_EDITS:
            distinct.add(text)
            kept.append(edit)
    # Where a line allows many edits of one kind, each of them is the less likely.
    alike = Counter((edit.change, edit.lines, round(edit.cost)) for edit in kept)
    kept = [
        e._replace(cost=e.cost + math.log(alike[e.change, e.lines, round(e.cost)]) / 3)
        for e in kept
    ]
    loops = [n for n in listing.statements if isinstance(n, LOOPS) and not listing.loop(n)]
    loops = [loop for loop in loops if loop.lineno in lines]
    bodies = [statement for loop in loops for statement in loop.body]
    return kept, [[(*listing.span(n), b"pass") for n in nodes] for nodes in (loops, bodies)]


def main() -> None:
    edits, gaps = list_edits(*marshal.loads(sys.stdin.buffer.read()))
    sys.stdout.buffer.write(marshal.dumps((list(map(tuple, edits)), gaps)))
