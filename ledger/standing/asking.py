"""Answers the words of `if` that take more than a line. `words.py` says what each means."""

from typing import TypeAlias

from msgspec import to_builtins

from ledger.core import wards
from ledger.core.blow import UNARMED
from ledger.core.daily_uses import daily_uses_left
from ledger.core.decision import Swung
from ledger.core.phrases.rules_in_force import spoken
from ledger.core.sorts import is_of_sort
from ledger.dice.chances import top_face
from ledger.dice.notation import parse
from ledger.model import limits
from ledger.model.combatant import PARTY, Combatant, Item
from ledger.model.ids import Id
from ledger.model.rulebook import SHIELDS
from ledger.model.state import State
from ledger.model.things import items_of
from ledger.model.words import normalize
from ledger.standing.situation import Situation

Names: TypeAlias = tuple[str, ...]
FAMILY, TRAIT = "family:", "trait:"
"""Go before a name that stands for every weapon of that family, or with that trait."""


# Someone


def ability(now: Situation, one: Combatant, names: Names) -> int:
    score: int = getattr(one.sheet, names[0])
    return score


def ability_bonus(now: Situation, one: Combatant, names: Names) -> int:
    return now.ruleset.ability_bonus(ability(now, one, names))


def ac(now: Situation, one: Combatant, names: Names) -> int | None:
    if not (now.blow and now.blow.target.id == one.id):
        return now.ruleset.armor_class(one)
    return now.ruleset.armor_class_against(now.blow) if now.ac is None else now.ac


def count(now: Situation, one: Combatant, names: Names) -> int:
    return sum(mark.count for mark, _ in one.conditions if normalize(mark.label) == normalize(names[0]))


def is_marked(now: Situation, one: Combatant, names: Names) -> bool:
    return any(normalize(mark.label) == normalize(name) for mark, _ in one.conditions for name in names)


def is_in_circumstance(now: Situation, one: Combatant, names: Names) -> bool:
    return any(name in now.given or name in one.circumstances or name in now.state.circumstances for name in names)


def is_of_class(now: Situation, one: Combatant, names: Names) -> bool:
    """Return True if they have one of those classes. A GM's class that is like a fighter counts as one."""
    return (
        one.sheet.class_name in names
        or one.sheet.kind in names
        or ("fighter" in names and now.ruleset.is_fighter(one.sheet))
    )


def is_of_any_sort(now: Situation, one: Combatant, names: Names) -> bool:
    return any(is_of_sort(one, name) for name in names)


def is_player_character(one: Combatant) -> bool:
    return (one.side == PARTY or one.sheet.player is not None) and not one.sheet.hireling and not one.sheet.kind


def is_immune(now: Situation, one: Combatant, names: Names) -> bool:
    return any(wards.is_immune(one.sheet, name, magic=False) for name in names)


def friends(state: State, one: Combatant) -> list[Combatant]:
    return [each for each in state.on_stage.values() if each.side == one.side and each.id != one.id and each.fighting]


def kin(state: State, one: Combatant) -> list[Combatant]:
    """Return those on their side who are of their kind, with themselves and the fallen, in the order of joining."""
    alike = (each for each in state.on_stage.values() if (each.side, each.sheet.kind) == (one.side, one.sheet.kind))
    return sorted(alike, key=lambda each: each.joined) if one.sheet.kind else [one]


def place(now: Situation, one: Combatant, names: Names) -> int:
    return 1 + sum(each.joined < one.joined for each in kin(now.state, one))


def uses_left(now: Situation, one: Combatant, names: Names) -> int | None:
    power = next((each for each in one.sheet.powers if each.name == names[0]), None)
    if power is None:
        return None
    return limits.RULE_NUMBER if power.a_day is None else daily_uses_left(now.state, one, power)


def rounds_dead(now: Situation, one: Combatant, names: Names) -> int | None:
    return now.state.clock - one.died_at if one.dead else None


def days_dead(now: Situation, one: Combatant, names: Names) -> int | None:
    rounds = rounds_dead(now, one, names)
    return None if rounds is None else rounds // now.state.rounds_in_a_day


# Their gear


def shield(now: Situation, one: Combatant) -> Item | None:
    held = one.hands.offhand
    row = now.state.rules.offhand.get(held.name) if held else None
    return held if row and getattr(row, "kind", "shield") in SHIELDS else None


def shield_plus(now: Situation, one: Combatant, names: Names) -> int | None:
    held = shield(now, one)
    return held.plus if held else None


def has_gear(now: Situation, one: Combatant, names: Names) -> bool:
    charged = (item for item in items_of(one) if not (item.magic and item.magic.charges == 0))
    worn = (name for item in charged for name in (item.name, str(item)))
    had = {normalize(name) for name in (*worn, *(name for name, number in one.items.items() if number > 0))}
    return any(normalize(name) in had for name in names)


def has_two_weapons(now: Situation, one: Combatant, names: Names) -> bool:
    return all(item and item.name in now.state.rules.weapons for item in (one.hands.main, one.hands.offhand))


def weapon_count(now: Situation, one: Combatant, names: Names) -> int:
    held = now.weapon_of(one)
    return dict(held.item.counts).get(names[0], 0) if held else 0


def wields(now: Situation, one: Combatant, names: Names) -> bool:
    return _is_named(now, one.hands.main, names)


def _is_named(now: Situation, item: Item | None, names: Names) -> bool:
    if item is None:
        return False
    if item.name in names:
        return True
    row = now.row_of(item)
    return row is not None and (FAMILY + row.family in names or any(TRAIT + each in names for each in row.traits))


# The blow


def weapon_is(now: Situation, one: Combatant, names: Names) -> bool:
    strike = now.blow and now.blow.arm.strike
    return strike.name in names if strike else _is_named(now, now.weapon, names)


def weapon_top(now: Situation) -> int | None:
    item = now.weapon
    row = now.state.rules.weapons.get(item.name) if item else None
    dice = item and (item.damage or (row and row.damage))
    top = top_face(parse(dice)) if dice else None
    return top and top[0]


def top_damage(now: Situation, one: Combatant, names: Names) -> int | None:
    top = now.plan and now.plan.top()
    return now.plan.amount(top[0]) if now.plan and top else None


def is_bare_handed(now: Situation) -> bool:
    return now.blow.arm.name == UNARMED if now.blow else now.bearer.hands.main is None


def is_in_two_hands(now: Situation) -> bool:
    if now.blow and now.blow.arm.hand != "main":
        return now.ruleset.needs_two_hands(now.weapon)
    return now.weapon is not None and (now.blow.attacker if now.blow else now.bearer).hands.two_hands


def is_slow(now: Situation) -> bool:
    row = now.row_of(now.weapon)
    return row is not None and ("slow" in row.traits or (row.hands == 2 and row.use != "missile"))


def is_silver(now: Situation) -> bool:
    return now.weapon is not None and (now.weapon.silver or _is_named(now, now.weapon, (f"{TRAIT}silver",)))


def is_magic(now: Situation) -> bool:
    if now.moment in ("check", "healed"):
        return now.magic
    enchanted = now.blow is not None and any(change.figure == "magic" for change in now.blow.changes)
    return now.magic or (now.weapon is not None and (now.weapon.plus > 0 or enchanted))


def is_missile(now: Situation) -> bool:
    return now.blow is not None and now.ruleset.is_missile(now.blow)


def is_melee(now: Situation) -> bool:
    """Return True for a blow that is no missile. The AC on a sheet is the one in melee, so it is true there too."""
    return not is_missile(now) if now.blow else now.moment == "attacked"


def is_of_kind(now: Situation, one: Combatant, names: Names) -> bool:
    return (now.kind or (now.blow and now.blow.element)) in names


def _own_blows(now: Situation) -> list[Swung]:
    """Return the attacker's blows in this action, with the one in hand if its die has been rolled."""
    return [each for each in now.blows if now.blow and each.who == now.blow.attacker.id]


def blow_number(now: Situation, one: Combatant, names: Names) -> int | None:
    return len(_own_blows(now)) + (now.rolls.hit is None) if now.blow else None


def attackers(now: Situation) -> list[Id]:
    """Return those who make the attack together, leaving out any who cannot fight."""
    named = now.blow.command.attackers if now.blow else ()
    return [who for who in named if (one := now.state.on_stage.get(who)) and one.fighting]


def place_in_the_attack(now: Situation, one: Combatant, names: Names) -> int:
    group = attackers(now)
    return group.index(one.id) + 1 if one.id in group else 1


def hits(now: Situation, one: Combatant, names: Names) -> int:
    return sum(each.hit for each in _own_blows(now) if now.blow and each.target == now.blow.target.id)


def like_hits(now: Situation, one: Combatant, names: Names) -> int:
    blow = now.blow
    return sum(
        each.hit for each in _own_blows(now) if blow and (each.target, each.weapon) == (blow.target.id, blow.arm.name)
    )


# Anything else


def is_save(now: Situation, one: Combatant, names: Names) -> bool:
    return now.check == "save" and (not names or now.category in names)


def setting(now: Situation, one: Combatant, names: Names) -> int | None:
    value: int | None = getattr(now.ruleset.settings(), names[0], None)
    return value


def setting_is(now: Situation, one: Combatant, names: Names) -> bool:
    settings = to_builtins(now.ruleset.settings() or {})
    return any(spoken(settings.get(name)) == value for name, _, value in (each.partition("=") for each in names))
