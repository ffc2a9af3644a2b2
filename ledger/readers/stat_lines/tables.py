"""Turns a pasted table, with bars or tabs between its cells, into lines of "label: value"."""

import re
from itertools import zip_longest

from ledger.kernel.refusal import Refusal
from ledger.readers.stat_lines.labels import ONE_AT_A_TIME, kind_of

_RULE = re.compile(r"\|?(?: *:?-{2,}:? *\|| *:-: *\|)+(?: *:?-{2,}:? *$)?", re.MULTILINE)


def as_lines(text: str) -> list[str]:
    """Return the text as lines, with each cell of a table beside its heading."""
    rows = [row for row in _rows(text) if any(row)]
    lines: list[str] = []
    heads: list[str] = []
    for row, below in zip_longest(rows, rows[1:], fillvalue=[""]):
        if _is_heading(row, below):
            heads = row
        elif heads and len(row) > 1:
            pairs = zip_longest(heads, row, fillvalue="")
            lines += [f"{head}: {cell}".strip(": ") for head, cell in pairs if cell or not kind_of(head)]
        else:
            heads = []
            lines += _across([cell for cell in row if cell])
    return lines


def _rows(text: str) -> list[list[str]]:
    if "\n" not in text.strip():
        text = _broken_into_rows(text.strip())
    lines = [line for line in text.split("\n") if not _RULE.fullmatch(line.strip())]
    return [[cell.strip() for cell in re.split(r"[|\t]", re.sub(r"^\s*\||\| *$", "", line))] for line in lines]


def _broken_into_rows(line: str) -> str:
    """Put line breaks back into a table that was pasted on one line.

    The ruled row under its heading, if there is one, gives the number of cells in a row.
    """
    rule = _RULE.search(line)
    if not rule or not line.endswith("|"):
        return re.sub(r"\| ?\|", "|\n|", line)
    row = rf"\|(?:[^|]*\|){{{len(re.findall('-+', rule[0]))}}}"
    return "\n".join(re.sub(row, r"\n\g<0>\n", part) for part in (line[: rule.start()], line[rule.end() :]))


def _is_heading(row: list[str], below: list[str]) -> bool:
    figures = [cell for cell in row if re.search(r"\d", cell) and not kind_of(cell)]
    labels = [cell for cell in row if kind_of(cell) not in (None, "special")]
    return len(labels) > 1 and not figures and len(below) > 1 and not kind_of(below[0])


def _across(cells: list[str]) -> list[str]:
    """Return the lines for a row in which each label has its value in the next cell."""
    if len(cells) > 2 and kind_of(cells[0]) in ("ac", "hd") and all(cell[0] in "-0123456789" for cell in cells[1:]):
        raise Refusal(f"The table gives {cells[0].strip(': ')} for {len(cells) - 1} monsters.", ONE_AT_A_TIME)
    lines: list[str] = []
    while cells:
        cell, *cells = cells
        if cells and (kind_of(cell) or (len(cells) % 2 and not re.search(r"\d", cell))):
            cell = f"{cell.rstrip(': ')}: {cells.pop(0)}"
        lines.append(cell)
    return lines
