"""Turns a stat block's routines into the strikes and weapons that are stored."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.model import limits
from ledger.model.combatant import Item, Strike
from ledger.model.rulebook import D20Rules
from ledger.model.words import normalize, singular
from ledger.readers.sheets.sheet_fields import SheetDraft
from ledger.readers.stat_lines.attacks.damage import extra_dice, with_extras
from ledger.readers.stat_lines.stat_block import PrintedAttack, Routine
from ledger.readers.words import gear
from ledger.readers.words.matching import spellings_of

UNNAMED = "attack"
WEAPON = "weapon"


def arm(draft: SheetDraft, routines: Sequence[Routine], wielding: bool) -> list[str]:
    """Put the strikes and weapons on the draft, and return the words that could not be stored with them.

    An attack named "weapon", or after a weapon, is made with one. `wielding` says that an option names the weapon in
    hand.
    """
    flat = _flattened(routines)
    lone = wielding and [strike.name for strike, _ in flat] == [UNNAMED]
    fights_without = any(attack.damage for attack in routines[0])
    stored: list[Strike] = []
    kept: list[str] = []
    for strike, plus in flat:
        known = find_weapon(draft.d20, strike.name)
        item = known or (Item(WEAPON) if lone or strike.armed else None)
        if item is None:
            effects = [f"{plus:+}" if plus else "", strike.effect]
            stored.append(replace(strike, effect=" + ".join(filter(None, effects))))
            continue
        item = enchanted(item, strike.damage, plus)
        if not known and strike.name != UNNAMED:
            kept.append(strike.name)
        if plus != item.plus:
            kept.append(f"{plus:+} {strike.name}")
        if strike.effect:
            kept.append(strike.effect)
        # A weapon in hand is used in place of a routine that has none, so one that is only a choice is carried.
        if "main" in draft.grasp or (strike.alternative and fights_without and not wielding):
            draft.carry.append(item)
            if not strike.alternative:
                stored.append(replace(strike, armed=False))
            elif strike.count > 1:
                kept.append(f"or {strike.count} x {strike.name}")
            continue
        draft.grasp["main"] = item
        stored.append(Strike(WEAPON, None, strike.count, True, strike.alternative))
        if wielding and strike.damage and not strike.armed:
            draft.rest["damage"] = item.damage
    draft.sheet["strikes"] = stored
    return kept


def _flattened(routines: Sequence[Routine]) -> list[tuple[Strike, int]]:
    """Return the usual routine's strikes and then the alternatives, each with its weapon's plus."""
    attacks = [*{id(attack): attack for routine in routines for attack in routine}.values()]
    limits.at_most(limits.ROUTINE, sum(attack.count for attack in attacks), "attacks in a routine")
    flat = []
    for at, (attack, name) in enumerate(zip(attacks, names_of(attacks), strict=True)):
        damage, effects = _dealt(attack)
        if attack.part and name != f"{attack.part} {attack.name}"[: limits.NAME]:
            effects.insert(0, attack.part)
        strike = Strike(name, damage, attack.count, attack.by_weapon, at >= len(routines[0]), " + ".join(effects))
        flat.append((strike, attack.plus))
    return flat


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


def _dealt(attack: PrintedAttack) -> tuple[str | None, list[str]]:
    """Return an attack's damage and its other effects. Dice that come with every hit are added to the damage."""
    if attack.damage is None:
        return None, [*attack.riders]
    extras = [extra_dice(rider) for rider in attack.riders]
    effects = [extra[1] if extra else rider for rider, extra in zip(attack.riders, extras, strict=True)]
    return with_extras(attack.damage, [extra[0] for extra in extras if extra]), [*filter(None, effects)]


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
