"""Reads a table of monsters, one to a row, by joining each row's cells into a stat line."""

import re
from collections.abc import Iterator

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Entry
from ledger.readers.files.books.found import EntryAtLine, EntryOrFault, FaultAtLine
from ledger.readers.files.tables import ATTACKS_HEADINGS, BLANKS, columns_in, read_table, turned_into_a_date

_SAVES = {
    "death": ("poison", "death/poison"),
    "wands": ("wand",),
    "paralysis": ("paralysis/petrify", "petrification"),
    "breath": (),
    "spells": (),
}
# Each key is a stat line's label, with the other headings for its column. They go into the line in this order.
_FIGURES = {
    "AC": ("armor class", "dac"),
    "AAC": ("ascending ac",),
    "HD": ("hit dice",),
    "hp": ("hit points", "fixed hp"),
    "Att": ATTACKS_HEADINGS,
    "Dmg": ("damage", "dam", "damage/attack"),
    "THAC0": ("thaco",),
    "AB": ("attack bonus",),
    "MV": ("move", "movement", "move ft", "speed"),
    "SV": ("save", "saves", "save as", "saving throws"),
    "ML": ("morale",),
    "AL": ("alignment",),
    "XP": ("xp value", "experience"),
    "NA": ("appearing", "no appearing", "number appearing"),
    "TT": ("treasure", "treasure type"),
}
_OTHERS = {
    "name": ("monster", "creature", "monster name"),
    "like": ("based on", "variant of"),
    "stat line": ("stats", "stat block", "statistics"),
    "stars": (),
    "traits": ("trait",),
    "harmed only by": (),
    "immune": ("immune to", "immunities"),
    "special": ("specials", "powers", "abilities", "special abilities", "special attacks", "special defenses"),
    "notes": ("note", "remarks"),
}
_SPELLINGS = [(each, column) for column, others in (_FIGURES | _SAVES | _OTHERS).items() for each in (column, *others)]
# A power's figures may be given by key, as in "poison onset_turns=1d6".
_KEYED = {
    "turns": ", for {} turns",
    "onset_turns": ", onset {} turns",
    "save_mod": ", {} to save",
    "spares": ", spares {}",
    "by": " by {}",
    "levels": ", {} levels",
    "xp": ", to {}",
    "kind": ", {}",
    "damage": ", {}",
    "a_day": ", {} a day",
    "hp": ", {} a round",
    "delay": ", after {} rounds",
    "except": ", not {}",
    "rises_after_rounds": ", rises in {} rounds",
}
_ITEM = re.compile(
    r"(?i)(?:(?:ordinary|normal|non-?magical|energy|level) )?\S+(?: (?:weapons?|attacks?|spells?|damage))?"
)
_MANGLED = re.compile(r"(?i)[0-9.,]+[-−]|\([0-9.,]+\)|-?[0-9.,]+e[-+][0-9]+")
_DATE = re.compile(
    r"(?i)[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}|[0-9]{1,2}[- ](?:jan|feb|mar|apr)\w*|(?:jan|feb)\w*[- ][0-9]+"
)


def is_header(line: str) -> bool:
    """Return True if the line heads a table of monsters: it has a name column and another that is known."""
    if not re.search(r"(?i)name|monster|creature", line) or re.search("[1-9]", line):
        return False
    columns = columns_in(line, _SPELLINGS)
    return "name" in columns and len(columns) > 1


def read(text: str, name: str, notes: list[str], above: int = 0) -> Iterator[EntryOrFault]:
    """Yield an entry or a fault for each row. `above` is the number of lines in the file before this text."""
    table = read_table(text, name, _SPELLINGS, notes, ("special", "traits", "notes"), "Name,AC,HD,Attacks,Morale")
    limits.at_most(limits.BOOK_ENTRIES, len(table.rows), f"rows in {name}")
    for row in table.rows:
        try:
            yield EntryAtLine(above + row.line, _entry(table.cells_of(row)))
        except Refusal as refusal:
            yield FaultAtLine(above + row.line, str(refusal))


def _entry(cells: list[tuple[str, str]]) -> Entry:
    row: dict[str, str] = {}
    for column, cell in cells:
        if cell.lower() not in BLANKS:
            row[column] = "; ".join(filter(None, [row.get(column), _tidied(column, cell)]))
    if "stars" in row and "HD" in row:
        if not re.fullmatch(r"[0-9]|\*+", row["stars"]):
            raise Refusal(f'Its stars are "{row["stars"]}".', "Give a number from 0 to 9.")
        stars = int(row["stars"]) if row["stars"].isdigit() else len(row["stars"])
        row["HD"] = row["HD"].rstrip("*") + "*" * stars
    if saves := [f"{kind[0].upper()}{row[kind]}" for kind in _SAVES if kind in row]:
        if len(saves) < len(_SAVES) or "SV" in row:
            raise Refusal("Its saves are incomplete, or given twice.", f"Fill in Save, or all of {', '.join(_SAVES)}.")
        row["SV"] = " ".join(saves)
    figures = [row.get("stat line"), *(f"{label} {row[label]}" for label in _FIGURES if label in row)]
    parts = [", ".join(filter(None, figures))]
    if special := "; ".join(_phrases(row)):
        parts.append(f"Special: {special}")
    if row.get("notes"):
        parts.append(f"Notes: {row['notes']}")
    return Entry("monsters", row.get("name", ""), "; ".join(filter(None, parts)), row.get("like"))


def _tidied(column: str, cell: str) -> str:
    """Undo a spreadsheet's formatting of a cell, or refuse it if the figure is lost. Its lines become a list."""
    if column in ("HD", "Dmg", "NA") and _DATE.fullmatch(cell):
        raise turned_into_a_date(column, cell)
    if column in (*_FIGURES, *_SAVES, "stars"):
        cell = re.sub(r"^'?([-+]?[0-9]+)(?:[.,]0{1,2})?$", r"\1", cell)
    if column in (*_FIGURES, *_SAVES) and _MANGLED.fullmatch(cell):
        raise Refusal(f'Its {column} is "{cell}".', "Format the column as plain numbers, such as -1 or 1200.")
    if column in ("name", "like"):
        cell = re.sub(r"^(\*{1,3}|_{1,2}|`)(.+)\1$", r"\2", cell)
    if column == "XP":
        cell = re.sub(r"(?<=[0-9])[.,'’\s](?=[0-9]{3}\b)", "", cell)
    if column == "stat line":
        return cell
    lines = [" ".join(line.split()) for line in cell.split("\n") if line.strip()]
    return {"Att": ", ", "Dmg": ", ", "special": "; ", "traits": ", "}.get(column, " ").join(lines)


def _phrases(row: dict[str, str]) -> Iterator[str]:
    """Yield the row's traits, defences and powers, as a stat line has them after "Special"."""
    if "traits" in row:
        yield from _words(row["traits"])
    if "harmed only by" in row:
        yield f"harmed only by {' or '.join(_words(row['harmed only by']))}"
    if "immune" in row:
        yield f"immune to {', '.join(_words(row['immune']))}"
    if "special" in row:
        yield re.sub(
            r" (\w+)=([^\s;]+)", _in_words, row["special"].replace(" delay=0", "").replace(" kills=yes", ", kills")
        )


def _in_words(figure: re.Match[str]) -> str:
    """Reword a figure that is given by key, so that " turns=1d4" becomes ", for 1d4 turns"."""
    value = figure[2].replace("own-hp", "equal to hp").replace(",", " and ").replace("-than-", " than ")
    return _KEYED[figure[1]].format(value) if figure[1] in _KEYED else figure[0]


def _words(cell: str) -> list[str]:
    """Split a list at its commas, or else at spaces. "Ordinary fire" and "fire (nonmagical)" are each one item."""
    cell = re.sub(r"(?i)(\w+) ?\((?:non-?magical|ordinary)\)", r"ordinary \1", cell)
    parted = re.split(r"\s*(?:[,;]|\bor\b|\band\b)\s*", cell)
    return [*filter(None, parted)] if len(parted) > 1 else _ITEM.findall(cell)
