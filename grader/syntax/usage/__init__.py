"""Which names and constructs a submission uses, and which of its functions may call which.

Each language has a file of queries, rules.scm. docs/rules.md lists its captures.
"""

from collections.abc import Sequence

from grader.syntax.isolated import call_in_child
from grader.syntax.usage.model import File, Path, Routine, Scoping, Usage, Use, reached

__all__ = ["File", "Path", "Routine", "Scoping", "Usage", "Use", "reached", "read_usage"]


def read_usage(files: Sequence[File], scoping: Scoping) -> Usage | None:
    """None when the parser crashes or passes a limit."""
    from grader.syntax.parsing import Parser
    from grader.syntax.usage.finding import Finder

    for file in files:
        Parser.of(file.grammar)  # here, so that it is kept for the next submission
    return call_in_child(lambda: Finder(files, scoping).usage())
