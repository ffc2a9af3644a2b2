"""Reads rosters, which are tables in which each row is an `add`."""

import re
from pathlib import Path

from msgspec.structs import replace

from ledger.dice.notation import tidy
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import PARTY
from ledger.model.details import Newcomer
from ledger.model.rulebook import D20Rules
from ledger.model.state import State
from ledger.model.words import counted
from ledger.readers.book.bringing import read_newcomers
from ledger.readers.files import formats, roster_kit, text_files, workbooks
from ledger.readers.files.decoding import decode
from ledger.readers.files.tables import ATTACKS_HEADINGS, BLANKS, columns_in, read_table
from ledger.readers.sheets.sheet_fields import SheetDraft, earned, field_spellings
from ledger.readers.sheets.trying import TryAdding
from ledger.readers.words import values

_COLUMNS = {
    "count": ("number", "no", "qty", "quantity"),
    "stat_line": ("stats", "stat block"),
    "damage": ("dam", "damage/attack"),
    "xp": ("exp", "experience points"),
    "total_xp": ("xp total",),
    "xp_value": ("xp worth", "xp each"),
    "cha": ("char", "chr"),
    **roster_kit.COLUMNS,
}
_REPEATING = ("trait", "carry", "training", "equipment", "spells")
_OVERLAPPING_COLUMNS = (("class", "level"), ("hp", "max_hp"))
_SCORES = ("int", "wis", "con", "cha")
_XP = ("xp", "xp_value", "total_xp")
_MOST_LISTED = 50


def read_roster(
    state: State,
    path: Path,
    encoding: str | None,
    common: list[tuple[str, str]],
    notes: list[str],
    try_adding: TryAdding,
) -> list[Newcomer]:
    """Read a roster file. A refusal repeats any note about its encoding, which may be the real cause."""
    about_encoding: list[str] = []
    data = text_files.contents(path, limits.ROSTER_BYTES)
    if workbooks.is_workbook(data):
        text = _sheet_of_names(state, workbooks.sheets(data, path.name, limits.ROSTER_BYTES, notes), notes)
    else:
        text = decode(data, str(path), encoding, about_encoding)
        formats.refuse_markup(text, path.name, "Save it as CSV or .xlsx, with a Name column.")
    notes += about_encoding
    try:
        return roster_in(state, text, path.name, common, notes, try_adding)
    except Refusal as refusal:
        raise Refusal(refusal.cause, " ".join([refusal.hint, *about_encoding])) from None


def _sheet_of_names(state: State, sheets: list[workbooks.SheetText], notes: list[str]) -> str:
    """Return the text of the first sheet that has a Name column, and note the others."""
    spellings = _spellings(state)
    named = (each for each in sheets if "name" in columns_in(each.text.replace("\n", ","), spellings))
    chosen = next(named, sheets[0] if sheets else workbooks.SheetText("", ""))
    for other in sheets:
        if other is not chosen:
            notes.append(f'The sheet "{other.title}" was left out. Only "{chosen.title}" was read.')
    return chosen.text


def roster_in(
    state: State, text: str, name: str, common: list[tuple[str, str]], notes: list[str], try_adding: TryAdding
) -> list[Newcomer]:
    """Return the newcomers in a roster's text, or refuse it with a list of every bad row.

    The `common` options apply to every row that does not say otherwise.
    """
    table = read_table(text, name, _spellings(state), notes, _REPEATING)
    limits.at_most(limits.CAST, len(table.rows), f"rows in {name}")
    if {"shield", "offhand"} <= {*table.columns}:
        raise Refusal(f"{name} has two columns for offhand.", "Remove or rename one.")
    found: list[Newcomer] = []
    faults: list[str] = []
    for row in table.rows:
        try:
            newcomers = _newcomers(state, table.cells_of(row), common, notes)
            # The rules have their say now, so that their refusals are listed with the rest.
            state = try_adding(state, newcomers, row.line)
            found += newcomers
        except Refusal as refusal:
            faults.append(f"line {row.line}: {refusal}")
    if faults:
        cause = "\n".join(
            [f"{name} has {counted(len(faults), 'bad row')}, so nobody was added.", *faults[:_MOST_LISTED]]
        )
        raise Refusal(cause, "Mend those rows and try again.")
    if not found:
        raise Refusal(f"{name} has a header but no rows.", "Give each combatant a row below it.")
    return found


def _spellings(state: State) -> list[tuple[str, str]]:
    """Return each heading that a roster may have, with the column that it stands for."""
    own = [(spelling, column) for column, others in _COLUMNS.items() for spelling in (column, *others)]
    attacks = [(spelling, "attacks") for spelling in ATTACKS_HEADINGS if isinstance(state.rules, D20Rules)]
    unused = () if isinstance(state.rules, D20Rules) else ("int", "wis", "con", "save_mod")
    shared = [
        each
        for each in field_spellings()
        if each[0] not in ("xp value", "total xp", "gear", "equipment") and each[1] not in unused
    ]
    return [*shared, *own, *attacks, ("shield", "shield")]


def _newcomers(
    state: State, cells: list[tuple[str, str]], common: list[tuple[str, str]], notes: list[str]
) -> list[Newcomer]:
    """Return the newcomers of one row."""
    filled = [
        (column, _one_line(column, cell))
        for column, cell in cells
        if cell.lower() not in BLANKS or (column == "name" and cell)
    ]
    row = dict(filled)
    _refuse_contradictions(state, row)
    stat_line, own = row.get("stat_line", ""), {"name", "count", "stat_line", "attacks", *roster_kit.COLUMNS}
    if routine := _routine(state, row):
        stat_line = ", ".join(filter(None, [stat_line, *routine]))
        own.add("damage")
    if "damage" in own and "damage" in row:
        common = [(field, text) for field, text in common if field != "damage"]
    fields = [_shield(cell) if column == "shield" else (column, cell) for column, cell in filled if column not in own]
    name, count = row.get("name", ""), row.get("count")
    partial = "stat_line" not in row
    for column in _SCORES:
        # As a monster's Intelligence may be "Low", or Char a character's name.
        if column in row and not re.search("[0-9]", row[column]):
            fields.remove((column, row[column]))
            notes.append(f'For {name}, the {column.upper()} "{row[column]}" is not a score, and was left out.')
    if any(column in row for column in _XP):
        fields = [each for each in fields if each[0] not in _XP]
        first = read_newcomers(state, name, count, stat_line, [*common, *fields], [], partial)[0]
        fields += _experience(row, first.details.sheet.get("side") == PARTY, notes)
    newcomers = read_newcomers(state, name, count, stat_line, [*common, *fields], notes, partial)
    return [replace(each, details=roster_kit.with_kit(state, each.details, row, notes)) for each in newcomers]


def _experience(row: dict[str, str], in_party: bool, notes: list[str]) -> list[tuple[str, str]]:
    """Return the fields for a row's XP, which is what a party member has earned or what a foe is worth.

    Columns that mean the same must agree.
    """
    same = [column for column in (("xp", "total_xp", "earned") if in_party else ("xp", "xp_value")) if column in row]
    if len(same) > 1 and len({earned(row[column]) for column in same}) > 1:
        figures = " and ".join(row[column] for column in same)
        hint = 'Keep one, or head the columns "Earned" and "XP Value".'
        raise Refusal(f"Its XP {'earned' if in_party else 'value'} is given as {figures}.", hint)
    if "total_xp" in row and not in_party:
        notes.append(f"For {row.get('name')}, the total XP was left out. A foe's XP column is what each is worth.")
    worth = [("xp_value", row["xp_value"])] if "xp_value" in row else []
    return worth + [("earned" if in_party else "xp", row[column]) for column in same]


def _one_line(column: str, cell: str) -> str:
    """Put a cell on one line. In a list, a line break becomes a comma. A stat block keeps its lines."""
    if column in (*_REPEATING, "attacks", "damage"):
        return re.sub(r"[,;\s]*\n\s*", ", ", re.sub(r"\s*\n\s*(?=\(|or\b)|(?<=\bor)\s*\n", " ", cell))
    return cell if column == "stat_line" else cell.replace("\n", " ")


def _refuse_contradictions(state: State, row: dict[str, str]) -> None:
    """Refuse a row that gives one figure two values, such as "Fighter 3" and a Level of 4."""
    for whole, part in _OVERLAPPING_COLUMNS:
        if whole in row and part in row:
            draft = SheetDraft(state)
            draft.take(part, row[part])
            alone = draft.sheet[part]
            draft.take(whole, row[whole])
            if draft.sheet[part] != alone:
                raise Refusal(f'Its {whole} is "{row[whole]}", but its {part} is {row[part]}.', "Keep one.")


def _routine(state: State, row: dict[str, str]) -> list[str]:
    """Return the row's attacks and damage as parts of a stat line, or nothing if it has only plain damage dice."""
    attacks, damage = row.get("attacks"), row.get("damage")
    if not isinstance(state.rules, D20Rules) or not (attacks or (damage and not _is_dice(damage))):
        return []
    # On a character sheet, "Atk +2" is the bonus to hit.
    label = "AB" if attacks and re.fullmatch(r"[-+][0-9]+", attacks) else "Att"
    return [f"{label} {cell}" for label, cell in ((label, attacks), ("Dmg", damage)) if cell]


def _is_dice(text: str) -> bool:
    try:
        tidy(text)
    except Refusal:
        return False
    return True


def _shield(cell: str) -> tuple[str, str]:
    """Return the field for a Shield column, which may hold a kind of shield or just a tick."""
    try:
        return "offhand", "shield" if values.switch(cell, "") else "none"
    except Refusal:
        return "offhand", cell
