"""The pages' templates, beside those of the report."""

import base64
from datetime import datetime, tzinfo
from pathlib import Path

from jinja2 import FileSystemLoader

from grader.course.dates import show_time
from grader.problem import translate
from grader.report.statement import statement_html
from grader.report.templating import environment
from grader.report.words import Words
from grader.text import excerpt
from grader.web.chinese import CHINESE

LOCALES = ("en", "zh")
_TEMPLATES = FileSystemLoader(Path(__file__).parent / "templates")


class WebWords(Words):
    def __call__(self, text: str, **values: object) -> str:
        if self.locale == "zh":
            text = CHINESE.get(text, text)
        return super().__call__(text, **values)


def render(template: str, locale: str, **values: object) -> str:
    jinja = environment(locale, _TEMPLATES)
    if "moment" not in jinja.globals:
        jinja.globals.update(
            _=WebWords(locale),
            data_url=_data_url,
            excerpt=excerpt,
            statement_html=statement_html,
            translate=translate,
            moment=_moment,
        )
    return jinja.get_template(template).render(values)


def _moment(time: datetime, zone: tzinfo | None = None) -> str:
    return show_time(time, zone or time.astimezone().tzinfo)


def _data_url(content: bytes) -> str:
    """A download that lives in its page, for a file that the server does not keep."""
    return f"data:application/octet-stream;base64,{base64.b64encode(content).decode()}"
