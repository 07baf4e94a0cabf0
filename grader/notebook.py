"""A Jupyter notebook as a Python script, in which a comment starts each code cell."""

import json
import re
import warnings
from collections.abc import Iterator

from grader.locale import msg

EXTENSION = ".ipynb"

_HEADING = "# %% cell "  # languages/python/jailed/cells.py splits the script here
# A string, a comment, a bracket or a line's end. A string that is never closed ends with its line.
_TOKEN = re.compile(
    r"""(\"{3}|'{3})(?>\\.|(?!\1)[^\\])*+\1?|(["'])(?>\\.|(?!\2)[^\\\n])*+\2?"""
    r"|#[^\n]*|\\\n|[][(){}\n]",
    re.DOTALL,
)
_NOT_PYTHON = re.compile(
    r"([ \t]*+)(?:%time[ \t]++(?=\S)|((?:[%!?]|[\w., \t]++=[ \t]*+[%!]|[\w.*]++\?{1,2}[ \t]*+$"
    r"|(?:pip|conda) +\w|get_ipython\(\))(?>\\\n|.)*+))",
    re.MULTILINE,
)
_CELL_MAGIC = re.compile(r"\s*+%%(\w+)")
_RUN_AS_PYTHON = ("time", "capture", "prun")


def is_notebook(name: str) -> bool:
    return name.lower().endswith(EXTENSION)


def script(text: str) -> str:
    """Raises ValueError, with a clause that says what is wrong with the file."""
    import nbformat

    try:
        if json.loads(text)["nbformat"] > nbformat.current_nbformat:
            raise ValueError
        with warnings.catch_warnings(action="ignore"):
            # Not `nbformat.reads`: checking the outputs against its schema is slow, and needless.
            notebook = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
        language = str(notebook.metadata.get("kernelspec", {}).get("language") or "python")
        cells = [cell.source + "" for cell in notebook.cells if cell.cell_type == "code"]
    except Exception:  # nbformat raises whatever a missing or odd field leads to
        raise ValueError(msg("is not a notebook, or is damaged; save it again")) from None
    if "python" not in language.lower():
        raise ValueError(msg("is a notebook in another language than Python"))
    if not "".join(cells).strip():
        raise ValueError(msg("has no code in its cells; was it saved?"))
    parts = (f"{_HEADING}{number}\n{_python(cell)}\n\n" for number, cell in enumerate(cells, 1))
    return "".join(parts)[:-1].encode(errors="replace").decode()


def place(script: str, line: int) -> tuple[int, int]:
    """The code cell that a line of the script lies in, and the line in that cell. Both from 1."""
    lines = script.split("\n", line)[:line]
    starts = [at for at, text in enumerate(lines, 1) if text.startswith(_HEADING)] or [0]
    return len(starts), max(line - starts[-1], 1)


def _python(cell: str) -> str:
    """With the same lines, so that their numbers are those that Jupyter shows."""
    cell = re.sub(r"\r\n?", "\n", cell).rstrip().replace("\0", " ")
    if magic := _CELL_MAGIC.match(cell):
        head, *body = cell[magic.end() :].split("\n")
        hide = "" if magic[1] in _RUN_AS_PYTHON else "# "
        blank = "\n" * magic[0].count("\n")
        cell = "\n".join([f"{blank}# %%{magic[1]}{head}", *(hide + line for line in body)])
    indent = re.match(r"(?>[ \t]*+\n)*+([ \t]*)", cell)
    if indent and indent[1]:  # Jupyter allows a cell to be indented as a whole
        cell = re.sub(rf"(?m)^{indent[1]}", "", cell)
    return re.sub(rf"(?m)^{_HEADING}", "#  %% cell ", "".join(_statements(cell)))


def _statements(cell: str) -> Iterator[str]:
    """Only the start of a statement can be a magic: `% 2` may well start a continued line."""
    at = 0
    while at < len(cell):
        if magic := _NOT_PYTHON.match(cell, at):
            at = magic.end()
            yield magic[1] + ("pass  # " + magic[2].replace("\n", "\n# ") if magic[2] else "")
        depth, end = 0, len(cell)
        for token in _TOKEN.finditer(cell, at):
            depth += (token[0] in "([{") - (token[0] in ")]}")
            if token[0] == "\n" and depth <= 0:
                end = token.end()
                break
        yield cell[at:end]
        at = end
