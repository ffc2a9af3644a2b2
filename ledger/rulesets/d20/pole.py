"""Lets a pole weapon strike first, until its wielder is hit."""

from collections.abc import Hashable

from ledger.core.decision import Decision
from ledger.game.attack.attempts import ReachLost
from ledger.model.combatant import Combatant
from ledger.model.rulebook import D20Rules
from ledger.rulesets.d20.gate import gate
from ledger.rulesets.d20.lookups import weapon_of
from ledger.rulesets.d20.swing import Swing

FAMILY, KEY = "pole", "pole_initiative"
_UNREACHABLE = ("incorporeal", "magic-only")


def when_hit(decision: Decision, swing: Swing) -> None:
    """End the first strike of a wielder whom an attack roll has hit."""
    attacker, wielder, settings = swing.attacker, swing.target, swing.rules.settings
    if not (settings.pole_initiative and holds_pole(swing.rules, wielder)):
        return
    if attacker.side == wielder.side or wielder.reach_lost:
        return
    if settings.reach == "all":
        decision.emit(ReachLost(wielder.id))
    elif not swing.missile and attacker.id not in wielder.reach_lost_to:
        decision.emit(ReachLost(wielder.id, attacker.id))


def holds_pole(rules: D20Rules, one: Combatant) -> bool:
    weapon = weapon_of(rules, one.hands.main)
    return weapon is not None and weapon.family == FAMILY


def reach(rules: D20Rules, one: Combatant) -> Hashable | None:
    """Return a key that is equal for wielders who outreach the same foes, or None if this one outreaches nobody."""
    if rules.settings.pole_initiative and not one.reach_lost and holds_pole(rules, one):
        return one.side, one.rank, one.sheet.class_name is None, one.reach_lost_to
    return None


def outreaches(rules: D20Rules, one: Combatant, other: Combatant) -> bool:
    """Return True if `one` strikes before `other` because of a pole weapon."""
    return (
        one.side != other.side
        and reach(rules, one) is not None
        and other.id not in one.reach_lost_to
        and not holds_pole(rules, other)
        and not gate(rules.settings, one, other)
        and not any(trait in _UNREACHABLE for trait in other.sheet.traits)
    )
