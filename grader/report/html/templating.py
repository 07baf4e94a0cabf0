"""The Jinja environment, and the stylesheet and script, that every page is made with."""

import base64
import functools
import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import babel
import jinja2
from jinja2 import (
    BaseLoader,
    BytecodeCache,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
)
from jinja2.bccache import Bucket
from markupsafe import Markup

from grader import __version__, cache
from grader.locale import Message, joined, locales, msg, plural, translate
from grader.report.html import drawing, plot
from grader.report.html.highlight import highlight, project_files
from grader.report.html.stepping import stepping_data
from grader.report.view import tallies, units
from grader.report.view.feedback import feedback_blocks
from grader.report.view.marks import automatic_points, mark_entries, shown_comments
from grader.report.view.replay import replay_at_home
from grader.report.view.result import ResultView
from grader.report.view.trace import TraceView
from grader.result import Verdict
from grader.text import printable

_FOLDER = Path(__file__).parent
STATIC = _FOLDER / "static"

_HELPERS = (
    ResultView,
    TraceView,
    automatic_points,
    drawing.draw_graph,
    drawing.draw_grid,
    drawing.draw_nodes,
    feedback_blocks,
    highlight,
    locales,
    mark_entries,
    plot.plot_growth,
    project_files,
    replay_at_home,
    shown_comments,
    stepping_data,
    tallies.distribution,
    tallies.exercise_tallies,
    tallies.grid_cells,
    tallies.student_names,
    units.percent,
)


@functools.cache
def environment(locale: str = "en", extra: BaseLoader | None = None) -> Environment:
    """Our templates are `report/NAME.html`; `extra` loads a front end's own beside them."""
    ours = PrefixLoader({"report": FileSystemLoader(_FOLDER / "templates")})
    jinja = Environment(
        loader=ChoiceLoader([ours, extra]) if extra else ours,
        autoescape=True,
        finalize=functools.partial(_shown, locale),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(),
    )
    jinja.globals.update({helper.__name__: helper for helper in _HELPERS})
    jinja.globals.update(
        msg=msg,
        plural=plural,
        joined=joined,
        reused=_reused,
        locale=locale,
        Verdict=Verdict,
        language_name=_language_name,
        language_tag=_language_tag,
        version=__version__,
    )
    jinja.filters.update(
        anchor=_anchor,
        duration=units.duration,
        memory=units.memory,
        score=units.score,
        translate=_translated,
    )
    jinja.tests["verdict"] = lambda value: isinstance(value, Verdict)
    return jinja


def render_page(template: str, locale: str, **values: object) -> str:
    """A page that holds its stylesheet and script, and may load nothing else."""
    page = environment(locale).get_template(f"report/{template}")
    return page.render(inlined=_inlined, **values)


@dataclass(frozen=True)
class _Inlined:
    text: Markup
    policy: str  # what names this text, and no other, in a content security policy


@functools.cache
def _inlined(name: str) -> _Inlined:
    text = (STATIC / name).read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return _Inlined(Markup(text), f"'sha256-{digest}'")


@functools.lru_cache(maxsize=512)
def _reused(macro: Callable[..., str], *arguments: Hashable) -> str:
    """For the parts of a page that much of a class has in common."""
    return macro(*arguments)


def _anchor(problem: str) -> str:
    """The fragment of an exercise on a student's page."""
    return f"#exercise-{quote(printable(problem))}"


def _language_name(locale: str) -> str:
    """In that language itself."""
    return babel.Locale.parse(locale).display_name or locale


def _language_tag(locale: str) -> str:
    """For `lang`. It names a script other than Latin, by which a browser picks its fonts."""
    likely = babel.core.get_global("likely_subtags").get(locale, locale)
    script = babel.core.parse_locale(likely)[2]
    return locale.replace("_", "-") if script in (None, "Latn") else f"{locale}-{script}"


def _translated(text: str, locale: str) -> str:
    """As a plain string, so that it is not translated again on output."""
    return str.__str__(translate(text, locale))


def _shown(locale: str, value: object) -> object:
    if isinstance(value, Message):
        value = _translated(value, locale)
    # Escaping leaves control characters and direction overrides, which can disguise text.
    return printable(value) if type(value) is str and not value.isprintable() else value


class _CompiledTemplates(BytecodeCache):
    """Compiling takes longer than rendering a class. Jinja checks what it gets back from here."""

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := cache.load("templates", self._key(bucket)):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache.store("templates", self._key(bucket), bucket.bytecode_to_string())

    def _key(self, bucket: Bucket) -> str:
        return cache.digest(bucket.key, jinja2.__version__, Path(__file__).read_bytes())
