"""Laying a result's view out as lines of text, painted for a terminal."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.locale import translate
from grader.report.text import picture
from grader.report.text.layout import INDENT, cells_wide, paint, prose, quoted, side_by_side, table
from grader.report.view import units
from grader.report.view.blocks import (
    Block,
    Comparison,
    Explanation,
    Measures,
    Pane,
    Points,
    Quotation,
    Remark,
    Replay,
    Table,
)
from grader.report.view.difference import Fault, Line
from grader.report.view.fault import FaultyLines, SourceLine
from grader.report.view.result import ResultView
from grader.result import Verdict

_USUAL_WIDTH = 80
_COLORS = {Verdict.AC: "green", Verdict.JE: "magenta"}

Paragraph = list[str]


@dataclass(frozen=True)
class TextRenderer:
    locale: str
    width: int | None = None  # None where no terminal sets one

    def lines(self, view: ResultView) -> list[str]:
        lines = self.heading(view)
        for block in view.blocks():
            if isinstance(block, Remark):
                lines += self._one_paragraph(block.text)
            else:
                lines += [line for part in self._paragraphs(block) for line in ("", *part)]
        return lines

    def heading(self, view: ResultView) -> list[str]:
        return [self._headline(view), *self._one_paragraph(view.what_was_judged)]

    def paint(self, text: str, color: str | None = None, *, bold: bool = False) -> str:
        return paint(translate(text, self.locale), color, bold=bold)

    def prose(self, text: str, indent: str = "") -> Paragraph:
        return prose(translate(text, self.locale), self.width, indent)

    def title(self, text: str) -> str:
        return self.paint(text, bold=True)

    def panes(self, *panes: Pane) -> Paragraph:
        def column(pane: Pane) -> Paragraph:
            lines = list(map(self._line, pane.lines)) or [self.paint(pane.empty)]
            if any(line.speaker for line in pane.lines):
                speakers = [self.paint(line.speaker, "cyan") for line in pane.lines]
                room = max(map(cells_wide, speakers))
                pairs = zip(speakers, lines, strict=True)
                lines = [f"{' ' * (room - cells_wide(who))}{who} | {line}" for who, line in pairs]
            return [self.title(pane.title), *lines]

        above = [INDENT + line for pane in panes if pane.wide for line in (*column(pane), "")]
        if all(pane.wide for pane in panes):
            return [*map(str.rstrip, above[:-1])]
        beside = side_by_side([column(pane) for pane in panes if not pane.wide], self._room)
        return [*map(str.rstrip, above), *beside]

    def table(self, content: Table) -> Paragraph:
        """A row's note stands beside it where all the notes fit, and otherwise under it."""
        cells = [list(map(self._cell, row.cells)) for row in content.rows]
        numbers = range(content.text_columns, len(content.header))
        header, *rows = table([list(map(self.title, content.header)), *cells], right=numbers)
        notes = [self.paint(row.note) for row in content.rows]
        start = max(map(cells_wide, [header, *rows])) + 3
        fits = self.width is None or start + max(map(cells_wide, ["", *notes])) <= self.width
        lines = [header]
        for row, note in zip(rows, notes, strict=True):
            if note and fits:
                lines.append(row + " " * (start - cells_wide(row)) + note)
            else:
                lines += [row, *self.prose(note, 2 * INDENT)] if note else [row]
        return lines

    def _headline(self, view: ResultView) -> str:
        if view.short_of_accepted:
            return self.title(view.short_of_accepted)
        verdict = view.result.verdict
        words = f"{verdict} {translate(verdict.words, self.locale)}"
        headline = paint(words, _COLORS.get(verdict, "red"), bold=True)
        if points := view.points:
            headline += "   " + self.title(" / ".join(map(units.score, points)))
        return headline

    def _one_paragraph(self, text: str) -> Paragraph:
        """With line breaks escaped, so that no quoted output can pass for a line of ours."""
        return self.prose(self.paint(text))

    def _paragraphs(self, block: Block) -> Iterator[Paragraph]:
        match block:
            case Quotation():
                yield [self.title(block.title), *quoted(translate(block.text, self.locale))]
            case Measures():
                if block.groups:
                    yield self.table(block.groups)
                if gauges := [[self.paint(g.name), self.paint(g.reading)] for g in block.gauges]:
                    yield table(gauges)
            case Comparison():
                verdict = f"   {self._cell(block.verdict)}" if block.verdict else ""
                yield [self.title(block.title) + verdict, *self.panes(*block.panes)]
                if block.stderr:
                    yield from self._paragraphs(block.stderr)
            case Explanation():
                yield from self._explanation(block)
            case FaultyLines():
                yield [f"{self.title(block.title)}   {paint(block.file)}", *_listing(block.lines)]
                yield [*self.prose(block.hint, INDENT), *self.prose(block.evidence, INDENT)]
                if block.fix:
                    yield [self.title(block.fix_title), *_listing(block.fix)]
            case Replay():
                steps = (block.save_command or block.instruction, block.command)
                yield [self.title(block.title), *(INDENT + self.paint(step) for step in steps)]

    def _explanation(self, block: Explanation) -> Iterator[Paragraph]:
        for each in block.pictures:
            if each.kind == "list":  # in a terminal it would only repeat the call or the answer
                continue
            drawing = picture.draw(each, self._room - len(INDENT))
            caption = self.prose(each.caption, INDENT) if each.caption else []
            yield [*(INDENT + self.paint(line) for line in drawing), *caption]
        if block.growth:
            yield [self.title(block.growth.title), *self.table(block.growth.table)]
        for entry in block.entries:
            yield [self.title(entry.title), *self.prose(entry.text, INDENT)]

    def _cell(self, cell: str | Points) -> str:
        if isinstance(cell, Points):
            return "/".join(map(units.score, cell))
        return self.paint(cell, _COLORS.get(cell, "red") if isinstance(cell, Verdict) else None)

    def _line(self, line: Line) -> str:
        if line.skipped:
            return self.paint(line.omission)
        if line.fault:
            color = "green" if line.fault is Fault.MISSING else "red"
            return paint(f"{line.text}  <- {translate(line.fault.words, self.locale)}", color)
        return line.text

    @property
    def _room(self) -> int:
        return self.width or _USUAL_WIDTH


def _listing(lines: tuple[SourceLine, ...]) -> Iterator[str]:
    width = max((len(line.label) for line in lines), default=0)
    for label, text, marked in lines:
        sign = ">" if marked and label.isdigit() else " "
        color = ("green" if label == "+" else "red") if marked else None
        yield INDENT + paint(f"{sign} {label:>{width}} | {text.expandtabs(4)}".rstrip(), color)
