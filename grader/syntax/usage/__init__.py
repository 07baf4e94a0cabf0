"""Which names and constructs a submission uses, and which of its functions may call which.

Each language has a file of queries, rules.scm. Captures in brackets describe the one before them.

@function (@name @parameters @body), @class (@name), @scope: each starts a scope
@block: a body of statements. @first: one that must stay first. @unwatched: it cannot be probed
@header: what must stay at the top of the file
@bind (@value @type @property): a name or a pattern that is declared. With it, @outer declares at
    the top level, @leaks outside a comprehension, and @static marks a field that is global
@member: a field or a method. @namespace: a module's name
@changed (@value): what is assigned to. @element: `a[i]`, which declares nothing
@access (@object @property), @called (@arguments). @builtin: a value such as a list
@import (@alias @wildcard @package @using), in a @group (@prefix); @load (@module @loader)
@macro (@name @parameters @value), @disabled (@name); @tokens: text that has no tree
@ignore: a name that is no use. @skip: a part that holds none
@for @while @comprehensions @globals @lambdas @classes: the constructs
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
