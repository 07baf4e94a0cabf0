import pytest

from tests.support.browser import browser, tab  # noqa: F401


@pytest.fixture
def show(tab, tmp_path):  # noqa: F811
    """Open HTML from a file, as its reader does."""

    def open_page(html):
        path = tmp_path / "page.html"
        path.write_text(html, encoding="utf-8")
        tab.goto(path.as_uri())
        return tab

    return open_page
