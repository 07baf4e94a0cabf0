"""The Jinja environment, and the stylesheet and script, that every page is made with."""

import base64
import functools
import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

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
from grader.report import cases, difference, drawing, plot, tallies, units, usage
from grader.report.highlight import highlight
from grader.report.replay import CASE_FILE, replay_at_home
from grader.report.words import Words
from grader.result import Verdict
from grader.text import counted, printable

_FOLDER = Path(__file__).parent
STATIC = _FOLDER / "static"

_HELPERS = (
    cases.case_rows,
    cases.crash_lines,
    cases.samples_to_show,
    counted,
    difference.as_lines,
    difference.mark_differences,
    difference.shorten,
    drawing.draw_graph,
    drawing.draw_grid,
    highlight,
    plot.plot_growth,
    replay_at_home,
    tallies.distribution,
    tallies.exercise_tallies,
    tallies.grid_cells,
    tallies.student_names,
    units.percent,
    usage.gauges,
)


@functools.cache
def environment(locale: str = "en", extra: BaseLoader | None = None) -> Environment:
    """Our templates are `report/NAME.html`; `extra` loads a front end's own beside them."""
    ours = PrefixLoader({"report": FileSystemLoader(_FOLDER / "templates")})
    jinja = Environment(
        loader=ChoiceLoader([ours, extra]) if extra else ours,
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(),
    )
    jinja.globals.update({helper.__name__: helper for helper in _HELPERS})
    jinja.globals.update(
        _=Words(locale),
        reused=_reused,
        locale=locale,
        Verdict=Verdict,
        CASE_FILE=CASE_FILE,
        version=__version__,
    )
    jinja.filters.update(
        anchor=_anchor, duration=units.duration, memory=units.memory, score=units.score
    )
    return jinja


def render_page(template: str, locale: str, **values: object) -> str:
    """A page that holds its stylesheet and script, and may load nothing else."""
    page = environment(locale).get_template(f"report/{template}")
    return page.render(style=_inlined("report.css"), script=_inlined("report.js"), **values)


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


def _printable(value: object) -> object:
    """Escaping leaves control characters and direction overrides, which can disguise text."""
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
