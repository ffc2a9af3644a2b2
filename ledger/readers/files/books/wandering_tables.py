"""Reads wandering tables from a spreadsheet, a Markdown table or a numbered list, and writes each as an entry."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ledger.model.book import Entry
from ledger.readers.files.books import markdown
from ledger.readers.files.books.found import EntryAtLine, EntryOrFault, FaultAtLine
from ledger.readers.files.tables import BLANKS, SpreadsheetRow, cells_in, rows_below
from ledger.readers.words.values import DASHES

_DICE_PATTERN = r"(?<!\w)[1-9]?d(?:[0-9]{1,3}|%)(?: ?\+ ?[0-9]{1,2})?(?!\w)"
_DICE = re.compile(_DICE_PATTERN, re.IGNORECASE)
_ROLL = re.compile(rf"(?i)(?:(?:die |dice )?roll|die|dice)? ?\(?(?:{_DICE_PATTERN})?\)?(?: roll)?")
_NUMBER = re.compile(r"(?i)(?:no\.?|num(?:ber)?|#)(?: (?:app(?:earing)?|enc(?:ountered)?)\.?)?|na|count|qty|appearing")
_ONE_OF_SEVERAL = re.compile(r"(?i).*\b[0-9].*|day(?:time)?|night(?:time)?")
_WHO = re.compile(r"(?i)(?:wandering )?(?:monster|encounter|creature|name|result|event)s?")
_FIGURES = re.compile(r"(?i)a?ac|hd|hit dice|armou?r class|stats|stat (?:line|block)")
_ABOUT_WANDERING = re.compile(r"(?i)wander|encounter")
_ABOUT_OTHER_THINGS = re.compile(r"(?i)rumou?r|treasure|loot|trinket|trait|weather|hook|\bnames\b|reaction|spell")
_TOTALS = re.compile(r"[0-9]{1,3}(?: ?- ?[0-9]{1,3})?")
_LISTED_ROW = re.compile(rf"\s*(?:[-*] )?({_TOTALS.pattern})(?:[.:)]\s*|\s+)(\S.*)")
_MOST_WORDS_IN_A_TITLE = 8


class _Columns(NamedTuple):
    """The columns of one table in a grid, which may hold several side by side."""

    title: str
    roll: int
    who: int
    number: int | None
    others: tuple[int, ...]


def is_header(line: str) -> bool:
    """Return True if the line heads a table that is rolled on. One that gives AC or HD is a table of monsters."""
    cells = [markdown.unmarked(cell) for cell in cells_in(line) if cell.strip()]
    # In "Damage | 1d6" the dice are a figure, and in "1d6 | 12" too.
    rolled = any(map(_ROLL.fullmatch, cells if any(map(_WHO.fullmatch, cells)) else cells[:1]))
    headings = all(len(cell.split()) <= 4 and re.search(r"[^\W\d]|#", cell) for cell in cells)
    return len(cells) > 1 and rolled and headings and not any(map(_FIGURES.fullmatch, cells))


def is_about_other_things(title: str, header: str) -> bool:
    """Return True for a table of rumours, treasure or the like."""
    words = " ".join([title, *[cell for cell in cells_in(header) if cell.strip()][:2]])
    return bool(_ABOUT_OTHER_THINGS.search(words)) and not _ABOUT_WANDERING.search(words)


def from_grid(lines: list[str], title: str, name: str, above: int) -> Iterator[EntryOrFault]:
    """Yield the tables in lines that start with a header. `above` is the number of lines before them in the file."""
    first, *rows = rows_below(lines, name)
    header = [markdown.unmarked(cell) for cell in first.cells]
    named = next((at for at, cell in enumerate(header) if cell.lower() in ("table", "level", "area")), None)
    tables: dict[str, list[str]] = {}
    for columns in _columns(header, named):
        dice, own_title = _DICE.search(f"{header[columns.roll]} {title}"), ""
        for row in rows:
            roll, who = _cell(row, columns.roll).translate(DASHES), _cell(row, columns.who)
            own_title = _cell(row, named) or own_title
            if not (roll or who):
                continue
            if not _TOTALS.fullmatch(roll):
                hint = "A spreadsheet makes a date of 1-3: format the column as text."
                yield FaultAtLine(above + row.line, f'Its roll is "{roll}", which is no number or range. {hint}')
                continue
            group = f"{header[named]} {own_title}" if named is not None and own_title.isdigit() else own_title
            written = tables.setdefault(
                " ".join(filter(None, [group, columns.title])) or _without_dice(title), [dice[0]] if dice else []
            )
            written.append(f"{roll}: {_row_text(row, columns, header)}")
    for each, written in tables.items():
        yield EntryAtLine(above + 1, Entry("wandering", each, "\n".join(written)))


def _columns(header: list[str], named: int | None) -> Iterator[_Columns]:
    """Yield each run of roll, monster and number. A heading such as "Level 2" or "Night" starts a table of its own."""
    rolls = [at for at, cell in enumerate(header) if cell and _ROLL.fullmatch(cell)]
    for roll, end in zip(rolls, [*rolls[1:], len(header)], strict=True):
        rest = [at for at in range(roll if len(rolls) > 1 else 0, end) if header[at] and at not in (roll, named)]
        texts = [at for at in rest if not _NUMBER.fullmatch(header[at])]
        plain = [at for at in texts if _WHO.fullmatch(header[at])]
        several = [at for at in texts if _ONE_OF_SEVERAL.fullmatch(header[at])]
        starts = plain[:1] or (several if len(several) > 1 else texts)
        for who, stop in zip(starts, [*starts[1:], end], strict=False):
            own = [at for at in rest if at != who and (len(starts) == 1 or who < at < stop)]
            number = next((at for at in own if at not in texts), None)
            title = header[who] if len(starts) > 1 or (len(rolls) > 1 and not plain) else ""
            yield _Columns(title, roll, who, number, tuple(at for at in own if at != number))


def _cell(row: SpreadsheetRow, at: int | None) -> str:
    cell = " ".join(markdown.unmarked(row.cells[at]).split()) if at is not None and at < len(row.cells) else ""
    # A semicolon would end the row.
    return "" if cell.lower() in BLANKS else re.sub(r"^'|(?<=[0-9])\.0+$", "", cell).replace(";", ",")


def _row_text(row: SpreadsheetRow, columns: _Columns, header: list[str]) -> str:
    who, number = _cell(row, columns.who) or "nothing", _cell(row, columns.number)
    others = [f"{header[at]}: {cell}" for at in columns.others if (cell := _cell(row, at))]
    return ". ".join([f"{who} ({number})" if number else who, *others])


def _without_dice(title: str) -> str:
    return re.sub(rf"(?i)\(?(?:roll )?{_DICE_PATTERN}\)?", "", title).strip(" :,-") or title


def from_list(lines: list[str], at: int) -> tuple[EntryAtLine, int] | None:
    """Return the numbered list under a title such as "Wandering monsters (d6)", and how many lines the two take."""
    title = markdown.bare(lines[at])
    if not _ABOUT_WANDERING.search(title) or len(title.split()) > _MOST_WORDS_IN_A_TITLE or title.endswith("."):
        return None
    start = at + 1 + len([*takewhile(markdown.RULED.fullmatch, lines[at + 1 : at + 4])])
    rows = [*takewhile(bool, (_LISTED_ROW.fullmatch(line.translate(DASHES)) for line in lines[start:]))]
    if len(rows) < 2 or _LISTED_ROW.fullmatch(lines[at].lstrip("# ")):
        return None
    written = [f"{row[1]}: {markdown.unmarked(row[2]).replace(';', ',')}" for row in rows if row]
    text = "\n".join([*_DICE.findall(title)[:1], *written])
    return EntryAtLine(at + 1, Entry("wandering", _without_dice(title.rstrip(":")), text)), start + len(rows) - at
