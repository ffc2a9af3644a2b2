"""Names a stat block's attacks, and finds the weapons that they are made with."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.model import limits
from ledger.model.combatant import Item
from ledger.model.rulebook import D20Rules
from ledger.model.words import normalize, singular
from ledger.readers.stat_lines.stat_block import PrintedAttack
from ledger.readers.words import gear
from ledger.readers.words.matching import spellings_of

UNNAMED = "attack"
WEAPON = "weapon"


def names_of(attacks: Sequence[PrintedAttack]) -> list[str]:
    """Return a name for each attack, by which --with can tell it from the others."""
    unnamed = [at for at, attack in enumerate(attacks) if not attack.name]
    names = []
    for at, attack in enumerate(attacks):
        name = attack.name
        if not name and attack.by_weapon:
            name = WEAPON
        elif not name:
            name = f"{UNNAMED}{unnamed.index(at) + 1}" if len(unnamed) > 1 else UNNAMED
        if attack.part and sum(other.name == name for other in attacks) > 1:
            name = f"{attack.part} {name}"[: limits.NAME]
        names.append(name)
    return names


def find_weapon(rules: D20Rules, name: str) -> Item | None:
    """Return the weapon with exactly this name, singular or plural, or None if there is none."""
    known = {normalize(spelling) for spelling, _ in spellings_of(rules.weapons)}
    found = next((each for each in (name, singular(name)) if normalize(each) in known), None)
    return gear.weapon(rules, found) if found else None


def enchanted(item: Item, damage: str | None, plus: int) -> Item:
    """Return the weapon with its printed damage and plus.

    The rules add the plus, so it is taken out of the damage. If the damage does not include it, the weapon is not
    magic.
    """
    if not plus or damage is None:
        return replace(item, damage=damage, plus=plus)
    found = re.fullmatch(r"(.*d\d+)([-+]\d+)", damage)
    if not found or not 0 < plus <= int(found[2]):
        return replace(item, damage=damage)
    rest = int(found[2]) - plus
    return replace(item, damage=f"{found[1]}{rest:+}" if rest else found[1], plus=plus)
