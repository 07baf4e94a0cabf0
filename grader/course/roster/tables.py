"""CSV, TSV and xlsx files as spreadsheets save them, and writing one back in the same form."""

import codecs
import csv
import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader.errors import InputError
from grader.files import MIB
from grader.locale import msg
from grader.text import decode

MAX_MIB = 32
MAX_ROWS = 100_000
MAX_COLUMNS = 2_000
MAX_CELLS = 4_000_000
HEADER_WITHIN_ROWS = 30

Row = tuple[str, ...]
HeaderScore = Callable[[Row], int]  # how much a row looks like the header; 0 for not at all

_DELIMITERS = ",;\t|"
_NUMBER = re.compile(r"-?\d[\d.,' ]*")
_EXPONENT = re.compile(r"\d([.,]\d+)?[eE][+-]?\d\d?")
_FRACTION = re.compile(r"-?[\d.,]*\d([.,])\d\d?")
_ENCODINGS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    *((b"", name) for name in ("utf-8", "utf-16-le", "utf-16-be", "gb18030", "cp1252")),
)


@dataclass(frozen=True)
class TextForm:
    bom: bytes
    encoding: str
    delimiter: str
    newline: str
    quote_all: bool


@dataclass(frozen=True)
class Table:
    name: str
    header: Row  # blank cells when no row looks like one
    rows: tuple[Row, ...]  # as wide as the header, without the empty ones
    lines: tuple[int, ...]  # of each row in the file
    form: TextForm | None  # None for xlsx

    def at_row(self, row: int, message: str) -> str:
        return msg("{file}: row {row}: {what}", file=self.name, row=self.lines[row], what=message)

    def error(self, row: int, message: str) -> InputError:
        return InputError(self.at_row(row, message))

    def decimal_mark(self) -> str:
        cells = (cell.strip() for row in self.rows[:200] for cell in row)
        marks = [number[1] for cell in cells if (number := _FRACTION.fullmatch(cell))]
        if marks:
            return max(".,", key=marks.count)
        return "," if self.form and self.form.delimiter == ";" else "."

    def write(self, rows: Iterable[Sequence[str | float]]) -> bytes:
        if self.form is None:
            return _write_xlsx(rows)
        text, mark = io.StringIO(), self.decimal_mark()
        csv.writer(
            text,
            delimiter=self.form.delimiter,
            lineterminator=self.form.newline,
            quoting=csv.QUOTE_ALL if self.form.quote_all else csv.QUOTE_MINIMAL,
        ).writerows(
            [cell if isinstance(cell, str) else str(cell).replace(".", mark) for cell in row]
            for row in rows
        )
        return self.form.bom + text.getvalue().encode(self.form.encoding)


def read_number(cell: str, mark: str) -> float | None:
    """`mark` settles whether 1,000 is one or a thousand."""
    cell = unicodedata.normalize("NFKC", cell).strip()
    if _EXPONENT.fullmatch(cell):
        return float(cell.replace(",", "."))
    if not _NUMBER.fullmatch(cell):
        return None
    *groups, last = re.split("[.,]", re.sub(r"[^\d.,-]", "", cell))
    if groups and (len(last) != 3 or cell[-4] == mark):
        last = "." + last
    return float("".join(groups) + last)


def parse_table(name: str, data: bytes, score: HeaderScore) -> Table:
    if len(data) > MAX_MIB * MIB:
        raise InputError(
            msg("{file}: is larger than the limit of {limit} MiB", file=name, limit=MAX_MIB)
        )
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            msg("{file}: is an old or locked Excel file; save it as .xlsx or CSV", file=name)
        )
    if data.startswith(b"PK\x03\x04"):
        return _table(name, _read_xlsx(name, data, score), score, None)
    text = decode(data)
    if text is None:
        raise InputError(
            msg("{file}: is a binary file; a table must be CSV, TSV or xlsx", file=name)
        )
    try:
        delimiter = max(_DELIMITERS, key=lambda each: _fit(_split(text, each), score))
        return _table(name, _split(text, delimiter), score, _form(data, text, delimiter))
    except csv.Error as error:
        raise InputError(
            msg("{file}: is not a table ({why}); is a quote left open?", file=name, why=error)
        ) from None


def _split(text: str, delimiter: str) -> Iterator[Row]:
    return map(tuple, csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def _fit(rows: Iterable[Row], score: HeaderScore) -> tuple[int, int]:
    try:
        top = list(itertools.islice(rows, HEADER_WITHIN_ROWS))
    except csv.Error:
        return -1, 0
    return max(map(score, top), default=0), sum(len(row) > 1 for row in top)


def _form(data: bytes, text: str, delimiter: str) -> TextForm:
    bom, encoding = next(
        (pair for pair in _ENCODINGS if pair[0] + text.encode(pair[1], "replace") == data),
        _ENCODINGS[0],
    )
    quote_all = f'"{delimiter}"' in text.partition("\n")[0] and text.startswith('"')
    return TextForm(bom, encoding, delimiter, "\r\n" if "\r\n" in text else "\n", quote_all)


def _table(name: str, rows: Iterable[Row], score: HeaderScore, form: TextForm | None) -> Table:
    filled: list[tuple[int, Row]] = []
    width = 0
    for line, row in enumerate(rows, 1):
        if any(cell.strip() for cell in row):
            filled.append((line, row))
            width = max(width, len(row))
        if len(filled) > MAX_ROWS or width > MAX_COLUMNS or len(filled) * width > MAX_CELLS:
            raise InputError(
                msg(
                    "{file}: has more than {rows:,} rows, {columns:,} columns or {cells:,} cells",
                    file=name,
                    rows=MAX_ROWS,
                    columns=MAX_COLUMNS,
                    cells=MAX_CELLS,
                )
            )
    if not filled:
        raise InputError(msg("{file}: is empty", file=name))
    scores = [score(row) for _, row in filled[:HEADER_WITHIN_ROWS]]
    at = scores.index(max(scores)) if max(scores) else -1
    header = filled[at][1] if at >= 0 else ()
    body = [(line, row) for line, row in filled[at + 1 :] if row != header]

    def padded(row: Row) -> Row:
        return row + ("",) * (width - len(row))

    lines = tuple(line for line, _ in body)
    if form and body and (cell := body[-1][1][-1]).endswith("\n") and form.delimiter in cell:
        raise InputError(
            msg("{file}: row {row}: a quote is opened and never closed", file=name, row=lines[-1])
        )
    return Table(name, padded(header), tuple(padded(row) for _, row in body), lines, form)


def _read_xlsx(name: str, data: bytes, score: HeaderScore) -> Iterator[Row]:
    """The rows of the open sheet, or else of the first that has a header."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if sum(part.file_size for part in package.infolist()) > 4 * MAX_MIB * MIB:
                raise InputError(
                    msg("{file}: unpacks to more than {limit} MiB", file=name, limit=4 * MAX_MIB)
                )
        with warnings.catch_warnings(action="ignore"):  # about styles that it drops
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
        chosen = next((each for each in sheets if _fit(_cells(each), score)[0]), sheets[0])
        yield from _cells(chosen)
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise InputError(
            msg("{file}: is not a readable .xlsx file; save it as .xlsx or CSV", file=name)
        ) from None


def _cells(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record a wrong size
    for row in sheet.iter_rows():
        cells = [_shown(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        yield tuple(cells)


def _shown(cell: Any) -> str:
    if cell.value is None:
        return ""
    if isinstance(cell.value, int | float) and float(cell.value).is_integer():
        zeros = cell.number_format if set(cell.number_format) == {"0"} else ""
        return str(int(cell.value)).zfill(len(zeros))
    return str(cell.value)


def _write_xlsx(rows: Iterable[Sequence[str | float]]) -> bytes:
    import openpyxl

    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(line, column, value)
            if isinstance(value, str):
                cell.data_type = "s"  # never a formula
    book.save(file)
    return file.getvalue()
