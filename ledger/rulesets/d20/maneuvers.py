"""Disarms a foe or breaks their weapon. Either is tried after a melee hit, in place of damage."""

from ledger.core.checks import Check
from ledger.core.decision import Decision, amount_of
from ledger.core.objection import Objection
from ledger.core.sorts import size_of
from ledger.dice.formula import D20, Dice
from ledger.game.attack.attempts import ManeuverTried
from ledger.game.hands.losing import WeaponBroke, WeaponDropped, lose_weapon
from ledger.model.attack import Aim, Maneuver
from ledger.model.combatant import Combatant, Item
from ledger.model.rulebook import Settings, Weapon
from ledger.model.rulings import Modifier, modifiers
from ledger.rulesets.d20.lookups import weapon_of
from ledger.rulesets.d20.swing import Swing

_TWO_HANDS = -4
_WEIGHT_SIGN = {"lighter": 1, "heavier": -1, "off": 0}


def in_force(settings: Settings, maneuver: Maneuver) -> bool:
    """Return True if the campaign's settings allow the manoeuvre."""
    return settings.disarm if maneuver == "disarm" else settings.break_


def aimed_at(swing: Swing, aim: Aim) -> Item | None:
    """Return what the target holds in the hand that is aimed at."""
    return swing.target.hands.main if aim == "main" else swing.target.hands.offhand


def bar(swing: Swing, maneuver: Maneuver, aim: Aim) -> str | None:
    """Return the reason why the manoeuvre cannot be tried against that hand, or None if it can."""
    if swing.missile:
        return "missile"
    if swing.weapon is None:
        return "no_weapon"
    held = weapon_of(swing.rules, aimed_at(swing, aim))
    if held is None:
        return "nothing_held"
    if maneuver == "break" and not swing.weapon.breaker:
        return "not_a_breaker"
    if maneuver == "break" and not held.wooden_haft:
        return "no_wooden_haft"
    return None if in_force(swing.rules.settings, maneuver) else "off"


def bar_either_hand(swing: Swing, maneuver: Maneuver) -> str | None:
    """Return None if the manoeuvre can be tried against either hand, or else the main hand's reason."""
    reason = bar(swing, maneuver, "main")
    return None if reason and swing.target.hands.offhand and not bar(swing, maneuver, "offhand") else reason


def objection(swing: Swing, maneuver: Maneuver, aim: Aim) -> Objection | None:
    """Return the objection to show the GM if the manoeuvre cannot be tried."""
    target, mine, theirs = swing.target.name, swing.arm.name, aimed_at(swing, aim)
    match bar(swing, maneuver, aim):
        case "missile":
            return Objection(None, f"A missile cannot {maneuver} a weapon.", "Only a melee hit can.")
        case "no_weapon":
            return Objection(None, f"{swing.attacker.name} needs a weapon in hand to {maneuver}.", "Roll damage.")
        case "nothing_held":
            hand = "off hand" if aim == "offhand" else "hand"
            return Objection(None, f"{target} has no weapon in {hand} to {maneuver}.", "Roll damage.")
        case "not_a_breaker":
            return Objection(
                maneuver, f"The {mine} is not made for breaking weapons.", "`rules weapons` shows which are."
            )
        case "no_wooden_haft":
            return Objection(maneuver, f"{target}'s {theirs} has no wooden haft to break.")
        case "off":
            return Objection(maneuver, f"The {maneuver} rule is off.", f"Turn it on with: rules set {maneuver}=on.")
    return None


def check(swing: Swing, maneuver: Maneuver, aim: Aim, mod: int) -> Check:
    """Return the d20 check for the manoeuvre. `mod` is the GM's own modifier."""
    settings, mine, theirs = swing.rules.settings, swing.weapon, weapon_of(swing.rules, aimed_at(swing, aim))
    assert mine is not None and theirs is not None
    terms, lighter_by = modifiers(hp_step=-(swing.target.hp // settings.hp_step)), theirs.weight_lb - mine.weight_lb
    if maneuver == "break" and settings.break_weight != "same":
        sign = _WEIGHT_SIGN[settings.break_weight]
        terms += modifiers(break_weight=sign * lighter_by)
    else:
        sign = _WEIGHT_SIGN[settings.weight]
        terms += modifiers(weight=sign * lighter_by)
    if sign:
        # Even where the lighter weapon is favoured: a giant's club is no clumsier for him than a man's is for a man.
        own = _extra_pounds(swing.attacker, swing.arm.item, mine)
        terms += modifiers(big_weapon=own - _extra_pounds(swing.target, aimed_at(swing, aim), theirs))
    if maneuver == "break":
        terms += modifiers(breaking_weapon=mine.break_bonus, gm=mod)
        return Check(D20, terms, (Modifier("break", settings.break_target),))
    gripped = aim == "main" and swing.target.hands.two_hands
    terms += modifiers(disarming_weapon=mine.disarm_bonus, two_hands=_TWO_HANDS if gripped else 0, gm=mod)
    return Check(D20, terms, (Modifier("disarm", settings.disarm_target),))


def _extra_pounds(wielder: Combatant, item: Item | None, row: Weapon) -> int:
    """Return how much more than its row a big monster's own weapon weighs. It is the row's times half the hit dice."""
    if item is None or item.damage is None or size_of(wielder) != "big":
        return 0
    return row.weight_lb * max(0, wielder.rank // 2 - 1)


def attempt(decision: Decision, swing: Swing, maneuver: Maneuver) -> None:
    """Roll for the manoeuvre, and record the weapon as broken or dropped if it succeeds."""
    aim, attacker, target = swing.command.aim, swing.attacker, swing.target
    item = aimed_at(swing, aim)
    assert item is not None
    roll = decision.roll("maneuver", attacker, D20, judged=True)
    ruling = check(swing, maneuver, aim, swing.command.maneuver_mod).judge(roll)
    decision.emit(ManeuverTried(maneuver, attacker.id, target.id, swing.arm.name, item, ruling))
    if not ruling.passed:
        return
    if maneuver == "break":
        lose_weapon(decision, WeaponBroke(target.id, item, aim))
    else:
        direction = amount_of(decision.roll("direction", attacker, Dice(1, 12)))
        distance = amount_of(decision.roll("distance", attacker, D20))
        lose_weapon(decision, WeaponDropped(target.id, item, aim, "disarmed", direction, distance))
