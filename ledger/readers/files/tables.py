"""Reads tables as spreadsheets save them. The caller decides what the columns mean."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from ledger.kernel.refusal import Refusal
from ledger.model.words import normalize

BLANKS = ("", "-", "–", "—", "n/a")
"""People put these in a cell to say that it is empty."""
BREAK_IN_A_CELL = "\u2028"
"""Stands for a line break inside a cell, so that each row can keep to one line."""
ATTACKS_HEADINGS = ("attacks", "attack", "atk", "atks", "att", "at", "no of attacks", "number of attacks")

_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 30
_MISSPELLING = 0.82
"""An unknown heading gets a hint only if it is this like a known one, since most are the GM's own columns."""
_NO_MISSPELLINGS = ("age", "status", "states", "init")
_TOTALS = ("total", "totals", "sum")
_FULL_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}([-/.])[0-9]{1,2}\1[0-9]{4}")
_COMMENT = re.compile(r"#(?![0-9]+$)|```")


class SpreadsheetRow(NamedTuple):
    """One row of a table."""

    line: int
    """The line of the file on which the row begins."""
    cells: list[str]


class Spreadsheet(NamedTuple):
    """A table's headings and its rows of data."""

    header: list[str]
    columns: list[str | None]
    """Gives the column that each heading stands for, or None for a heading that is not known."""
    rows: list[SpreadsheetRow]

    def cells_of(self, row: SpreadsheetRow) -> list[tuple[str, str]]:
        """Return each known column with the row's cell in it."""
        if any(row.cells[len(self.columns) :]):
            raise Refusal("It has more cells than the header.", "Put quotes round a cell that holds the separator.")
        for heading, column, cell in zip(self.header, self.columns, row.cells, strict=False):
            if column and column != "notes" and _FULL_DATE.fullmatch(cell):
                raise turned_into_a_date(heading, cell)
        return [(column, cell) for column, cell in zip(self.columns, row.cells, strict=False) if column]


def turned_into_a_date(column: str, cell: str) -> Refusal:
    """Return the refusal of a figure that a spreadsheet has turned into a date."""
    hint = "A spreadsheet makes one of 1/2 or 1-6. Format the column as text, and type it again."
    return Refusal(f'Its {column} is "{cell}", which is a date.', hint)


def read_table(
    text: str,
    name: str,
    spellings: Iterable[tuple[str, str]],
    notes: list[str],
    repeating: Collection[str] = (),
    example: str = "Name,Class,Level,HP,Weapon",
) -> Spreadsheet:
    """Find the header and the separator, and return the table without its blank, comment and total rows.

    `spellings` pairs each heading with the column that it stands for. There must be a column "name". Only the
    `repeating` columns may appear twice.
    """
    headings = dict(spellings)
    known = {_plain(heading): column for heading, column in headings.items()}
    lines = [f"{line}\n" for line in text.split("\n")]
    start, separator = _find_header(lines, known, name, example)
    (_, header), *rows = _rows(lines, start, separator, name)
    columns = [known.get(_plain(cell)) for cell in header]
    for cell, column in zip(header, columns, strict=True):
        if column is None and cell:
            notes.append(f'The column "{cell}" is not one that Affray knows, and was left out.{_hint(cell, headings)}')
        elif column and column not in repeating and columns.count(column) > 1:
            raise Refusal(f"{name} has two columns for {column}.", "Remove or rename one.")
    rows = [row for row in rows if _holds_data(row.cells, header)]
    if len(rows) > 1 and _plain(next(filter(None, rows[-1].cells))) in _TOTALS:
        notes.append(f"Line {rows.pop().line} of {name} is a row of totals, and was left out.")
    return Spreadsheet(header, columns, rows)


def columns_in(line: str, spellings: Iterable[tuple[str, str]]) -> set[str]:
    """Return the known columns that a line would head, whatever its separator."""
    cells = {_plain(cell.replace('"', "")) for cell in re.split(f"[{_SEPARATORS}]", line)}
    return {column for heading, column in spellings if _plain(heading) in cells}


def cells_in(line: str) -> list[str]:
    """Return the cells of a header, whatever its separator."""
    return [cell.strip('" ') for cell in line.split(_separator_of(line))]


def rows_below(lines: list[str], name: str) -> list[SpreadsheetRow]:
    """Return the header on the first line, and then each row of data."""
    # In Markdown, a link may hold a bar.
    lines = [re.sub(r"\[\[[^\[\]|]*\|", "[[", line) + "\n" for line in lines]
    header, *rows = _rows(lines, 0, _separator_of(lines[0]), name)
    return [header, *(row for row in rows if _holds_data(row.cells, header.cells))]


def _separator_of(header: str) -> str:
    return max(reversed(_SEPARATORS), key=header.count)


def _plain(heading: str) -> str:
    return normalize(re.sub(r"[.:*#]", "", heading))


def _hint(cell: str, headings: Iterable[str]) -> str:
    close = get_close_matches(cell.lower()[:100], headings, n=1, cutoff=_MISSPELLING)
    return f' Did you mean "{close[0]}"?' if close and cell.lower() not in _NO_MISSPELLINGS else ""


def _find_header(lines: list[str], known: dict[str, str], name: str, example: str) -> tuple[int, str]:
    """Return the line and the separator that give the most known columns, one of which must be the name."""
    scores: dict[tuple[int, str], int] = {}
    for start in range(min(len(lines), _MOST_TITLE_ROWS)):
        for separator in _SEPARATORS:
            with suppress(csv.Error):
                cells = next(csv.reader(lines[start:], delimiter=separator, skipinitialspace=True))
                if "name" in (columns := {known.get(_plain(cell)) for cell in cells} - {None}):
                    scores[start, separator] = len(columns)
    if not scores:
        raise Refusal(f"{name} has no header row with a Name column.", f"Begin it with, say: {example}")
    return max(scores, key=scores.__getitem__)


def _rows(lines: list[str], start: int, separator: str, name: str) -> Iterator[SpreadsheetRow]:
    reader, at = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True), start
    try:
        for cells in reader:
            end = start + reader.line_num
            if any("\n" in cell for cell in cells):
                # A quote that is left open would swallow the rows below it, which only a strict reading notices.
                record = [re.sub(f'" +(?=[{separator}\n])', '"', line) for line in lines[at:end]]
                next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            yield SpreadsheetRow(at + 1, [_without_bold(cell.replace(BREAK_IN_A_CELL, "\n").strip()) for cell in cells])
            at = end
    except csv.Error:
        cause = f"{name} cannot be read from line {at + 1}: a quote is not closed, or a cell is far too long."
        raise Refusal(cause, "Mend that line, or save it again as CSV.") from None


def _without_bold(cell: str) -> str:
    """Remove Markdown's stars from around a cell that is wholly in bold."""
    return re.sub(r"^\*\*([^*]+)\*\*$", r"\1", cell)


def _holds_data(cells: list[str], header: list[str]) -> bool:
    """Return False for a blank row, a ruled line, a comment, a Markdown fence or a repeat of the header."""
    blank = not any(cell.strip("-: ") for cell in cells)
    return not (blank or _COMMENT.match(cells[0]) or [*map(normalize, cells)] == [*map(normalize, header)])
