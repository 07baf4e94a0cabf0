"""What holds for the page of a result, of a student and of the class alike."""

import dataclasses
import re
from dataclasses import replace
from enum import Enum

import pytest

from grader import report
from grader.result import FeedbackLevel, Verdict
from grader.source import Source
from tests.support.browser import PHONE, sideways_overflow
from tests.support.results import FEEDBACK, GRAPH, ISLANDS, SOURCE, result, small_class

OPEN_ALL = "document.querySelectorAll('details').forEach(details => details.open = true)"

# Text whose contrast with what lies behind it is under 4.5 to 1, as WCAG measures it.
FAINT_TEXT = """() => {
  const luminance = (color) => {
    const [r, g, b] = color.match(/[\\d.]+/g).map((v) => v / 255)
      .map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const behind = (node) => {
    const color = getComputedStyle(node).backgroundColor;
    return color === 'rgba(0, 0, 0, 0)' ? behind(node.parentElement) : color;
  };
  return [...document.body.querySelectorAll(':not(script)')]
    .filter((node) => [...node.childNodes].some((c) => c.nodeType === 3 && c.data.trim()))
    .filter((node) => {
      const [a, b] = [getComputedStyle(node).color, behind(node)].map(luminance);
      return (Math.max(a, b) + 0.05) / (Math.min(a, b) + 0.05) < 4.5;
    }).map((node) => node.outerHTML);
}"""


@pytest.fixture(params=["result", "student", "class"])
def render(request):
    def page(the_class, source=SOURCE):
        member = the_class.students[1]
        sources = {member.results[0].sha256: source}
        if request.param == "class":
            return report.class_page(the_class, sources, {member.id: member.id})
        if request.param == "student":
            return report.student_page(the_class, member, sources)
        level = FeedbackLevel.FULL
        return report.result_page(member.results[0], source, title=the_class.title, level=level)

    return page


def with_text(value, extra):
    """The same results, with `extra` added to every text in them."""
    if dataclasses.is_dataclass(value):
        fields = (field.name for field in dataclasses.fields(value) if field.name != "kind")
        return replace(value, **{name: with_text(getattr(value, name), extra) for name in fields})
    if isinstance(value, tuple):
        return tuple(with_text(item, extra) for item in value)
    return value + extra if isinstance(value, str) and not isinstance(value, Enum) else value


def test_it_is_recognizable_as_ours(render):
    assert b'<meta name="generator" content="grader">' in render(small_class()).encode()[:1024]


def test_it_loads_nothing_and_has_no_inline_style_or_handler(render, show, tab):
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    page = show(render(small_class()))
    assert requests == [page.url]
    names = page.evaluate("[...document.querySelectorAll('*')].flatMap(e => e.getAttributeNames())")
    assert not [name for name in names if name in ("style", "src") or name.startswith("on")]


def test_peoples_text_stays_text(render, show):
    evil = "\"'></title></textarea></pre></svg><u id=evil onclick=1>{{7*7}}\u202e\x1b\udc80"
    source = Source("main.py", f"# {evil[:-1]}\nx = '{evil[:-1]}'\n".encode())
    html = render(with_text(small_class(), evil), source)
    assert not re.search("[\u202e\x1b\udc80]", html)
    page = show(html)
    assert page.locator("u, [onclick]").count() == 0
    assert "<u id=evil onclick=1>{{7*7}}\\u202e" in page.locator("h1").inner_text()
    assert "<u id=evil" in page.locator(".listing").first.text_content()


@pytest.mark.parametrize("extra", ["", "W" * 90], ids=["usual", "long words"])
def test_it_fits_a_phone(render, show, tab, extra):
    tab.set_viewport_size(PHONE)
    page = show(render(with_text(small_class(), extra), Source("main.py", b"x" * 300)))
    page.evaluate(OPEN_ALL)
    assert sideways_overflow(page) == 0


@pytest.mark.parametrize(("scheme", "bright"), [("light", True), ("dark", False)])
def test_it_is_readable_in_light_and_dark(render, show, tab, scheme, bright):
    tab.emulate_media(color_scheme=scheme)
    page = show(render(small_class()))
    page.evaluate(OPEN_ALL)
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (int(re.findall(r"\d+", background)[0]) > 128) == bright
    assert page.evaluate(FAINT_TEXT) == []


def test_it_prints_dark_on_white_with_the_source_unfolded(render, show, tab):
    tab.emulate_media(color_scheme="dark", media="print")
    page = show(render(small_class()))
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert page.locator(".listing").first.is_visible()
    assert page.locator("button.copy:visible").count() == 0


@pytest.mark.parametrize(("picture", "count"), [(ISLANDS, 300), (GRAPH, 60)], ids=["grid", "graph"])
def test_the_largest_pictures_are_legible_on_a_phone(show, tab, picture, count):
    tab.set_viewport_size(PHONE)
    judged = result(Verdict.WA, feedback=replace(FEEDBACK, picture=picture))
    page = show(report.result_page(judged, SOURCE, title="T", level=FeedbackLevel.FULL))
    boxes = page.locator(".glyph").evaluate_all(
        "glyphs => glyphs.map(glyph => glyph.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) == count
    assert min(box["height"] for box in boxes) >= 10
    assert not any(
        a["left"] < b["right"]
        and b["left"] < a["right"]
        and a["top"] < b["bottom"]
        and b["top"] < a["bottom"]
        for n, a in enumerate(boxes)
        for b in boxes[:n]
    )
