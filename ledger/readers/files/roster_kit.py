"""Reads what a roster says that a character has: the Equipment, Gold and Spells columns."""

import re

from msgspec import UNSET
from msgspec.structs import replace

from ledger.core.patches import as_json
from ledger.core.presets import tables_of
from ledger.model import limits
from ledger.model.combatant import Item
from ledger.model.details import Details, Grasp, Kit
from ledger.model.effects import Spell
from ledger.model.rulebook import Armor, OldeWeapon, Rulebook
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.readers.book.belongings import count_and_name, thing_meant
from ledger.readers.book.spells import versions
from ledger.readers.catalogue.entries import entries
from ledger.readers.words import money
from ledger.readers.words.name_matching import find_titles_in_line

COLUMNS = {
    "equipment": ("items", "gear", "inventory", "possessions"),
    "gold": ("gp", "money", "gold pieces"),
    "spells": ("spells prepared", "prepared spells", "memorised", "memorized"),
}
_BETWEEN = re.compile(r"(?:[;|]|,(?![0-9]{3}\b))(?![^()]*\))")
_COUNT_AFTER = re.compile(r"(?i)(.+?)\s*(?:\(\s*[x×]?\s*([0-9]+)\s*\)|\s[x×]\s*([0-9]+))")
_MEASURE = re.compile(r"(?i)[0-9]+\s*(?:['’]|ft\b|feet\b|foot\b)")


def with_kit(state: State, details: Details, row: dict[str, str], notes: list[str]) -> Details:
    """Return the details with the row's kit. Other columns, such as Armour and Weapon, win over it."""
    kit = [_read(state, part) for part in _parts(row.get("equipment", ""))]
    limits.at_most(limits.CAST, len(kit), "things in one row")
    kit = [each for each in kit if each.count]
    if "gold" in row:
        kit += [Kit(coin, count) for coin, count in money.amount(row["gold"], "Gold").items()]
    details = _armed(state.rules, details, [each.thing for each in kit if isinstance(each.thing, Item)])
    in_use = [details.grasp.main, details.grasp.offhand]
    for at, each in enumerate(kit):
        if each.thing in in_use:
            in_use.remove(each.thing)
        elif as_json(each.thing) != details.sheet.get("armor") or each.thing in (one.thing for one in kit[:at]):
            continue
        kit[at] = replace(each, count=each.count - 1)
    return replace(details, kit=tuple(each for each in kit if each.count), spells=_spells(state, details, row, notes))


def _spells(state: State, details: Details, row: dict[str, str], notes: list[str]) -> tuple[Spell, ...]:
    """Return the row's spells. Any that the book does not have for their class are left out, with a note."""
    known, chosen = entries(state.book, "spells"), list[Spell]()
    career = tables_of(state.rules).classes.get(details.sheet.get("class_name") or "")
    for part in _parts(row.get("spells", "")):
        count, name = _counted(state, part)
        found = [each for title in find_titles_in_line(name, known) for each in versions(state, known[title])]
        found = [each for each in found if career and each.list == career.spells]
        if len(found) == 1:
            limits.at_most(limits.PREPARED, len(chosen) + count, "spells in a list")
            chosen += found * count
        else:
            notes.append(
                f'For {row.get("name")}, "{part[: limits.NAME]}" is not one spell of their class, and was left out.'
            )
    return tuple(chosen)


def _parts(cell: str) -> list[str]:
    parts = (part.strip().removesuffix(".") for part in _BETWEEN.split(cell))
    return [part for part in parts if normalize(part) not in ("", "none")]


def _read(state: State, text: str) -> Kit:
    count, name = _counted(state, text)
    meant = thing_meant(state, name)
    return Kit(meant.thing, count, meant.charges)


def _counted(state: State, text: str) -> tuple[int, str]:
    """Read "2 torches", "torches (6)" or "arrows x20". The 50 of "50 ft rope" is no count."""
    if found := _COUNT_AFTER.fullmatch(text):
        text = f"{found[2] or found[3]} {found[1]}"
    return (1, text) if _MEASURE.match(text) or text[0] in "+-" else count_and_name(state, text)


def _armed(rules: Rulebook, details: Details, items: list[Item]) -> Details:
    """Return the details with the best armour worn, and the first weapon and a shield held."""
    suits = [item for item in items if item.name in rules.armor]
    if suits and "armor" not in details.sheet:
        best = max(suits, key=lambda suit: _protection(rules, suit))
        details = replace(details, sheet=details.sheet | {"armor": as_json(best)})
    main, offhand = details.grasp.main, details.grasp.offhand
    if main is UNSET:
        main = next((item for item in items if item.name in rules.weapons), UNSET)
    if offhand is UNSET and not (details.grasp.two_hands or (main and _takes_both_hands(rules, main))):
        offhand = next((item for item in items if item.name in rules.offhand), UNSET)
    return replace(details, grasp=Grasp(main, offhand, details.grasp.two_hands))


def _protection(rules: Rulebook, suit: Item) -> int:
    row = rules.armor[suit.name]
    return suit.plus + (-row.ac if isinstance(row, Armor) else row.value)


def _takes_both_hands(rules: Rulebook, weapon: Item) -> bool:
    row = rules.weapons.get(weapon.name)
    return row is not None and not isinstance(row, OldeWeapon) and row.hands == 2
