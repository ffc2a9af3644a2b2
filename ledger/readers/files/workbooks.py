"""Turns each sheet of an Excel workbook into CSV, which is then read like any other."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple
from zipfile import ZipFile

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.readers.files.formats import ZIP
from ledger.readers.files.tables import BREAK_IN_A_CELL

_MERGED_DOWNWARDS = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):\1([0-9]{1,7})"')


class SheetText(NamedTuple):
    """One sheet of a workbook, with a line for each row."""

    title: str
    text: str


def is_workbook(data: bytes) -> bool:
    """Return True if the bytes are those of an .xlsx file."""
    return data.startswith(ZIP) and b"xl/workbook.xml" in data


def sheets(data: bytes, name: str, most_characters: int, notes: list[str]) -> list[SheetText]:
    """Return the sheets that are shown and hold anything. A formula gives the value that was last saved for it."""
    try:
        with ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            # No part is ever unpacked beyond the size that it declares.
            unpacked = sum(part.file_size for part in archive.infolist())
            limits.at_most(limits.WORKBOOK_BYTES, unpacked, f"bytes in {name} once it is unpacked")
            return list(_Workbook(name, archive, most_characters).sheets(data, notes))
    except Refusal:
        raise
    except Exception:  # The libraries for zip, XML and Excel each have their own errors for a damaged file.
        raise Refusal(f"{name} is a damaged Excel workbook.", "Save it again, or save it as CSV.") from None


class _Workbook:
    """Reads a workbook's sheets, and counts their size against the limits as it goes."""

    def __init__(self, name: str, archive: ZipFile, most_characters: int) -> None:
        self.name, self.archive, self.most_characters = name, archive, most_characters
        self.cells = self.characters = 0

    def sheets(self, data: bytes, notes: list[str]) -> Iterator[SheetText]:
        from openpyxl import load_workbook

        with (
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
            closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
        ):
            limits.at_most(limits.SHEETS, len(values.worksheets), f"sheets in {self.name}")
            for sheet, as_typed in zip(values.worksheets, formulas.worksheets, strict=True):
                if sheet.sheet_state != "visible":
                    notes.append(f'The sheet "{sheet.title}" is hidden, and was left out.')
                elif rows := self._rows(sheet, as_typed):
                    self._fill_merged_cells(sheet, rows)
                    yield SheetText(sheet.title, _as_csv(rows))

    def _rows(self, sheet: Any, as_typed: Any) -> dict[int, list[str]]:
        """Return each row that holds anything, by its number."""
        # Some programs state a sheet's size wrongly, and the rest would be lost.
        sheet.reset_dimensions()
        as_typed.reset_dimensions()
        rows = {}
        for number, (cells, typed) in enumerate(zip(sheet.rows, as_typed.rows, strict=True), 1):
            texts = [self._text(sheet.title, cell, formula) for cell, formula in zip(cells, typed, strict=True)]
            self._count(texts)
            if any(texts):
                limits.at_most(limits.BOOK_LINES, number, f"rows in {self.name}")
                rows[number] = texts
        return rows

    def _count(self, texts: list[str]) -> None:
        self.cells += len(texts) or 1
        self.characters += sum(map(len, texts))
        limits.at_most(limits.WORKBOOK_CELLS, self.cells, f"cells in {self.name}", "Copy the table to a new workbook.")
        limits.at_most(self.most_characters, self.characters, f"characters in {self.name}")

    def _text(self, title: str, cell: Any, as_typed: Any) -> str:
        value = cell.value
        if cell.data_type == "e" or (as_typed.data_type == "f" and value is None and cell.data_type == "n"):
            cause = f'In {self.name}, cell {as_typed.coordinate} of "{title}" is {value or "a formula with no value"}.'
            raise Refusal(cause, "Open it in a spreadsheet, see that the cell shows a figure, and save it.")
        if cell.is_date:
            return str(value).removesuffix(" 00:00:00")
        if isinstance(value, float):
            return f"{value:.12g}"
        return "" if value is None else BREAK_IN_A_CELL.join(str(value).splitlines())

    def _fill_merged_cells(self, sheet: Any, rows: dict[int, list[str]]) -> None:
        """Give a cell that is merged down a column to each of its rows. openpyxl does not, when it only reads."""
        from openpyxl.utils import column_index_from_string

        for letters, top, bottom in _MERGED_DOWNWARDS.findall(self.archive.read(sheet._worksheet_path)):
            column = column_index_from_string(letters.decode())
            shared = rows.get(int(top), [])[column - 1 : column]
            for number in range(int(top) + 1, int(bottom) + 1):
                self._count(shared)
                if shared and (row := rows.get(number)):
                    self._count(padding := [""] * (column - len(row)))
                    row += padding
                    row[column - 1] = shared[0]


def _as_csv(rows: dict[int, list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows.get(number, []) for number in range(1, max(rows) + 1))
    return text.getvalue()
