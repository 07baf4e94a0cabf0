import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *MANUAL]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text())


def links(page):
    """Each relative link or picture, as the file and the anchor that it points to."""
    for token in tokens(page):
        for child in token.children or ():
            url = urlsplit(child.attrs.get("href") or child.attrs.get("src") or "")
            if not url.scheme and (url.path or url.fragment):
                file = (page.parent / unquote(url.path)).resolve() if url.path else page
                yield file, unquote(url.fragment)


def anchors(page):
    """As GitHub makes them from the headings."""
    found = tokens(page)
    titles = [found[at + 1].content for at, t in enumerate(found) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    assert [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ] == []


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "README.md"
    assert set(MANUAL) - {file for file, _ in links(index)} == {index}
