"""Lets a pole weapon strike first, until its wielder is hit."""

from collections.abc import Hashable

from ledger.core.decision import Decision
from ledger.game.attack.attempts import ReachLost
from ledger.model.combatant import Combatant
from ledger.model.rulebook import D20Rules, Settings
from ledger.rulesets.d20.lookups import weapon_of
from ledger.rulesets.d20.special import Special
from ledger.rulesets.d20.swing import Swing


class Pole(Special):
    family = "pole"
    key = "pole_initiative"
    immune_traits = ("incorporeal", "magic-only")

    def in_force(self, settings: Settings) -> bool:
        return settings.pole_initiative

    def when_hit(self, decision: Decision, swing: Swing) -> None:
        attacker, wielder = swing.attacker, swing.target
        if attacker.side == wielder.side or wielder.reach_lost:
            return
        if swing.rules.settings.reach == "all":
            decision.emit(ReachLost(wielder.id))
        elif not swing.missile and attacker.id not in wielder.reach_lost_to:
            decision.emit(ReachLost(wielder.id, attacker.id))


SPECIAL = Pole()


def holds_pole(rules: D20Rules, one: Combatant) -> bool:
    weapon = weapon_of(rules, one.hands.main)
    return weapon is not None and weapon.family == SPECIAL.family


def reach(rules: D20Rules, one: Combatant) -> Hashable | None:
    """Return a key that is equal for wielders who outreach the same foes, or None if this one outreaches nobody."""
    if SPECIAL.in_force(rules.settings) and not one.reach_lost and holds_pole(rules, one):
        return one.side, one.rank, one.sheet.class_name is None, one.reach_lost_to
    return None


def outreaches(rules: D20Rules, one: Combatant, other: Combatant) -> bool:
    """Return True if `one` strikes before `other` because of a pole weapon."""
    return (
        one.side != other.side
        and reach(rules, one) is not None
        and other.id not in one.reach_lost_to
        and not holds_pole(rules, other)
        and not SPECIAL.gate(rules.settings, one, other)
    )
