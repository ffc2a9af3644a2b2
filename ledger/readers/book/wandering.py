"""Reads a wandering table's entry into figures, and builds from them a row for each total of its dice."""

import re

from ledger.core.games import ruleset_of
from ledger.dice.chances import spread
from ledger.dice.notation import parse, tidy
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Entry, RowMention, TableFigures, TableRowFigures, WanderingTable
from ledger.model.state import State
from ledger.model.words import listed, normalize, singular
from ledger.readers.book import mentions
from ledger.readers.book.meeting import words_for_monster
from ledger.readers.catalogue.entries import entries, lineage, without_bracket
from ledger.readers.effects import effects
from ledger.readers.words.matching import same_word
from ledger.readers.words.name_matching import by_whole_name
from ledger.readers.words.splitting import line_of
from ledger.readers.words.values import DASHES

_DICE = re.compile(r"(?i)([1-9]?d(?:[0-9]{1,3}|%)(?: ?[-+] ?[0-9]{1,2})?)(?::\s*(.*))?")
_NUMBERED = re.compile(r"([0-9]{1,3})(?: ?- ?([0-9]{1,3}))? ?[:.)=](?![0-9] ) *(.*)")
_INDEXED_ROW = r"[A-Z][^,()]*(?:, [A-Z][^,()]*)? \([0-9][^()]*\)"

# Reading


def figures_of(state: State, entry: Entry) -> TableFigures:
    """Return the entry's stored figures, or read its text if it has none."""
    if isinstance(entry.figures, TableFigures):
        return entry.figures
    dice, written = _dice_and_rows(entry.text)
    if not written or any(map(_NUMBERED.fullmatch, written)):
        return TableFigures(dice, _numbered_rows(written), replaces_all=False)
    first = min(_totals(dice)) if dice else 1
    rows = tuple(_row(total, total, text) for total, text in enumerate(written, first))
    return TableFigures(dice, rows, replaces_all=True)


def _dice_and_rows(text: str) -> tuple[str | None, list[str]]:
    """Split the text into its dice, if it states them, and its rows. Commas part rows only if nothing else does."""
    rows, dice = effects.clauses(text.translate(DASHES)), None
    if rows and (found := _DICE.fullmatch(rows[0])):
        dice, rows = tidy(found[1]), [*filter(None, [found[2]]), *rows[1:]]
    if len(rows) == 1:
        comma = r",(?![^()]*\))"
        if _NUMBERED.fullmatch(rows[0]):
            comma = r", *(?=[0-9]+(?: ?- ?[0-9]+)? ?:)"
        elif re.fullmatch(rf"{_INDEXED_ROW}(?:, {_INDEXED_ROW})*", rows[0]):
            comma = r"(?<=\)),"  # As in "Beetle, Tiger (1d4), Orc (2d4)".
        rows = [each.strip() for each in re.split(comma, rows[0]) if each.strip()]
    return dice, rows


def _numbered_rows(written: list[str]) -> tuple[TableRowFigures, ...]:
    rows = []
    taken: set[int] = set()
    for text in written:
        if not (found := _NUMBERED.fullmatch(text)) or not found[3]:
            raise Refusal(f'"{text[:80]}" is not a numbered row, as others are.', 'Write it as in "3-4: ghoul".')
        low, high = sorted(100 if each == "00" else int(each) for each in (found[1], found[2] or found[1]))
        if twice := taken.intersection(range(low, high + 1)):
            raise Refusal(f"It has two rows for {_any_of(twice)}.", "Give each number one row.")
        taken.update(range(low, high + 1))
        rows.append(_row(low, high, found[3]))
    return tuple(rows)


def _row(low: int, high: int, text: str) -> TableRowFigures:
    return TableRowFigures(low, high, text, mentions.of_whole(text), mentions.of_parts(text))


# Building


def table(state: State, entry: Entry) -> WanderingTable:
    """Build the whole table. Refuse one whose rows do not fit its dice."""
    dice, rows = None, dict[int, TableRowFigures]()
    for each in lineage(entry, entries(state.book, "wandering")):
        figures = figures_of(state, each)
        if figures.replaces_all:
            dice, rows = None, {}
        dice = figures.dice or dice
        rows |= {total: row for row in figures.rows for total in range(row.low, row.high + 1)}
    if not rows:
        raise Refusal("It has no rows.", 'Write them as in "1-2: 1d6 goblins; 3: ghoul; 4-6: giant rats".')
    limits.at_most(limits.TABLE_ROWS, len(rows), "rows in a table")
    dice = dice or _dice_for(min(rows), max(rows))
    totals = _totals(dice)
    if gaps := totals - rows.keys():
        hint = "Add what is missing, or state other dice first."
        raise Refusal(f"On {dice}, it has no row for {_any_of(gaps)}.", hint)
    if beyond := rows.keys() - totals:
        raise Refusal(f"{dice} never gives {_any_of(beyond)}.", "Number the rows anew, or state other dice first.")
    lines = {row: _meet_lines(state, row) for row in set(rows.values())}
    by_total = {str(total): rows[total] for total in sorted(rows)}
    texts = {total: _with_lines(row.text, lines[row]) for total, row in by_total.items()}
    return WanderingTable(entry.name, dice, texts, {total: lines[row] for total, row in by_total.items()})


def _dice_for(low: int, high: int) -> str:
    """Return the dice that a range of rows implies, such as 2d6 for 2 to 12, or else one die."""
    if high < 2:
        raise Refusal("It has only one row.", "Put a ; between rows.")
    several = 1 < low < high and not high % low and high // low in (4, 6, 8, 10, 12, 20)
    return f"{low}d{high // low}" if several else f"1d{high}"


def _totals(dice: str) -> set[int]:
    return set(spread(parse(dice))[0])


def _any_of(totals: set[int]) -> str:
    return listed([str(total) for total in sorted(totals)], "or", most=10)


def _with_lines(text: str, lines: tuple[str, ...]) -> str:
    return text.rstrip(".") + what_to_type(lines) if lines else text


def what_to_type(lines: tuple[str, ...]) -> str:
    """Return the ending of a row that those lines bring on."""
    return f". Type: {', then '.join(lines)}"


def _meet_lines(state: State, row: TableRowFigures) -> tuple[str, ...]:
    """Return the `meet` lines for the rooms and monsters that the row names."""
    if not ruleset_of(state.rules).has_book_monsters():
        return ()
    if row.whole and (whole := _meet_line(state, row.whole)):
        return (whole,)
    return tuple(line for part in row.parts if (line := _meet_line(state, part)))


def _meet_line(state: State, mention: RowMention) -> str | None:
    """Return the line that brings them on, if there is one. A plural with no count rolls the number appearing."""
    if room := same_word(mention.text, state.rooms):
        return line_of(["meet", room])
    known, name = entries(state.book, "monsters"), mention.name
    if mention.text == f"{name} ({mention.count})" and by_whole_name(mention.text, known):
        return line_of(["meet", mention.text])  # The 7 of "hydra (7)" is no count.
    kinds = {*known, *map(without_bracket, known)}
    if not by_whole_name(name, kinds):
        name = without_bracket(name)
    if not (names := by_whole_name(name, kinds)):
        return None
    words = ["meet", *words_for_monster(state, names[0] if "," in name else name)]
    if mention.count:
        words += ["--count", mention.count]
    elif normalize(name) != normalize(names[0]) and name != singular(name):
        words.append("--appearing")
    return line_of(words)
