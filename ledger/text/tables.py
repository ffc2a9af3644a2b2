"""Tables of results, and writing them as CSV or Markdown in which users' text stays plain text."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ledger.text.lines import printable

_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|(?<=:)/(?=/)")
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)] )")


class Table(NamedTuple):
    """Rows of cells under headings."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    has_bars: bool = False
    """True if the last column is a bar chart, drawn in text."""

    def records(self) -> list[dict[str, Any]]:
        """Return each row as a dict by heading."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def cell_text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:.2g}" if 0 < abs(cell) < 0.001 else f"{cell:.4f}".rstrip("0").rstrip(".")
    return "" if cell is None else str(cell)


def spreadsheet_safe(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip()[:1] in ("=", "+", "-", "@") else text


def csv_text(table: Table) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([spreadsheet_safe(cell) for cell in row] for row in (table.columns, *table.rows))
    return text.getvalue()


def markdown_safe(text: object) -> str:
    """Escape anything in the text that Markdown would treat as markup."""
    safe = _MARKUP.sub(lambda found: f"\\{found[0]}" if found[0] != "<" else "&lt;", printable(str(text)))
    return _LIST_NUMBER.sub(r"\1\\\2", safe)


def markdown_table(table: Table) -> list[str]:
    def row(cells: Sequence[object]) -> str:
        return f"| {' | '.join(markdown_safe(cell_text(cell)) for cell in cells)} |"

    return [row(table.columns), "|" + "---|" * len(table.columns), *map(row, table.rows)]
