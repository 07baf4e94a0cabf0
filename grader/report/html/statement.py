"""A problem's statement as HTML."""

from markdown_it import MarkdownIt
from markupsafe import Markup

from grader.problem.model import Problem
from grader.problem.statement import full_statement

# With no raw HTML and no images, a statement can neither run a script nor fetch anything.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def statement_html(problem: Problem, locale: str = "en") -> Markup:
    tokens = _MARKDOWN.parse(full_statement(problem, locale))
    for token in tokens:
        # A column's alignment comes as an inline style, which the pages' policy forbids.
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).removeprefix("text-align:"))
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
