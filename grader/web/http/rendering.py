"""The pages' templates, beside those of the report."""

import base64
from datetime import datetime, tzinfo
from pathlib import Path

from jinja2 import FileSystemLoader

from grader.course.policy.dates import show_time
from grader.problem import localized
from grader.report.html.statement import statement_html
from grader.report.html.templating import environment
from grader.web.http.wording import reworded

_TEMPLATES = FileSystemLoader(Path(__file__).parents[1] / "templates")


def render(template: str, locale: str, **values: object) -> str:
    jinja = environment(locale, _TEMPLATES)
    if "moment" not in jinja.globals:
        show = jinja.finalize or str
        jinja.finalize = lambda value: show(reworded(value))
        jinja.globals.update(
            data_url=_data_url,
            statement_html=statement_html,
            localized=localized,
            moment=_moment,
        )
    return jinja.get_template(template).render(values)


def _moment(time: datetime, zone: tzinfo | None = None) -> str:
    return show_time(time, zone or time.astimezone().tzinfo)


def _data_url(content: bytes) -> str:
    """A download that lives in its page, for a file that the server does not keep."""
    return f"data:application/octet-stream;base64,{base64.b64encode(content).decode()}"
