"""Builds a monster's attack routines, with its weapons in hand and its powers on the blows."""

from msgspec.structs import replace

from ledger.model.book import AttackFigures, BlowFigures
from ledger.model.combatant import Item, Strike
from ledger.model.words import plural
from ledger.readers.book.abilities import Abilities
from ledger.readers.sheets.sheet_fields import SheetDraft
from ledger.readers.sheets.strikes import UNNAMED, WEAPON, enchanted, find_weapon

_ANY_WEAPON_DAMAGE = "1d6"


def arm(draft: SheetDraft, attacks: AttackFigures, abilities: Abilities, wielding: bool) -> None:
    """Put the routines and their weapons on the draft. `wielding` says that --wield will replace the main weapon."""
    only_blow_is_wielded = wielding and [blow.name for blow in attacks.blows] == [UNNAMED]
    strikes: list[Strike] = []
    for number, routine in enumerate(attacks.routines):
        alternative = number > 0
        made = []
        for blow in (attacks.blows[position] for position in routine):
            strike = replace(_strike(blow, abilities), routine=number, alternative=alternative)
            weapon = _weapon(draft, blow, only_blow_is_wielded)
            if weapon and not alternative and "main" not in draft.grasp:
                draft.grasp["main"] = weapon
                if wielding and blow.damage and not (blow.by_weapon or any(each.by_weapon for each in blow.riders)):
                    draft.details["damage"] = weapon.damage
                strike = replace(strike, name=WEAPON, damage=None, armed=True)
            elif weapon and alternative and weapon == draft.grasp.get("main"):
                strike = replace(strike, damage=None, armed=True)
            elif weapon and alternative and len(routine) == strike.count == 1 and not strike.on_hit:
                # A weapon in hand is used in place of a routine that has none, so one that is only a choice is carried.
                if not (wielding and weapon.name == WEAPON):
                    draft.carry.append(weapon)
                continue
            elif weapon:
                known = draft.d20.weapons.get(weapon.name)
                strike = replace(strike, damage=strike.damage or (known.damage if known else _ANY_WEAPON_DAMAGE))
            made.append(strike)
        earlier = {each.name for each in strikes} | {
            held.name for held in [draft.grasp.get("main")] if held and strikes
        }
        if made and {each.name for each in made} <= earlier:
            # --with needs a name that tells this routine from the earlier ones.
            first = made[0]
            made[0] = replace(first, name=f"{first.count} {plural(first.name) if first.count > 1 else first.name}")
        strikes += made
    draft.sheet["strikes"] = strikes
    if bonus := next((rider.weapon_bonus for blow in attacks.blows for rider in blow.riders if rider.weapon_bonus), 0):
        draft.sheet["weapon_bonus"] = bonus


def apply_damage_option(draft: SheetDraft) -> None:
    """Give --damage to each usual blow, which keeps its powers, unless there is a weapon in hand to take it."""
    strikes = draft.sheet.get("strikes")
    if strikes and not draft.grasp.get("main") and (damage := draft.details.pop("damage", None)):
        draft.sheet["strikes"] = [each if each.alternative else replace(each, damage=damage) for each in strikes]


def _strike(blow: BlowFigures, abilities: Abilities) -> Strike:
    on_hit = abilities.on_hit(blow, [rider for rider in blow.riders if not rider.weapon_bonus])
    return Strike(blow.name, blow.damage, blow.count, element=blow.element, on_hit=on_hit)


def _weapon(draft: SheetDraft, blow: BlowFigures, wielded: bool) -> Item | None:
    """Return the weapon that a blow is struck with, or None for a natural attack."""
    weapon = find_weapon(draft.d20, blow.name)
    if weapon is None and (wielded or blow.by_weapon or blow.name == WEAPON):
        weapon = Item(WEAPON)
    if weapon is None:
        return None
    return enchanted(weapon, blow.damage or (_ANY_WEAPON_DAMAGE if weapon.name == WEAPON else None), blow.plus)
