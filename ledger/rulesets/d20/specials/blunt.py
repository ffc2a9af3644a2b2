"""Lets a blunt weapon knock its target out, on its highest damage roll and a failed save."""

from fractions import Fraction

from ledger.core.decision import Decision, amount_of
from ledger.dice.formula import Dice
from ledger.game.harm import KnockedOut
from ledger.game.saves import roll_save
from ledger.model.rulebook import Settings
from ledger.rulesets.d20 import saves
from ledger.rulesets.d20.special import Special, TopFaceSpecial
from ledger.rulesets.d20.swing import Swing

_TOO_HARD_FOR_WOOD = 5
_TURNS = Dice(1, 4)


class Blunt(TopFaceSpecial):
    family = "blunt"
    key = "knockout"
    immune_traits = (*Special.immune_traits, "plant", "construct", "many-headed")

    def in_force(self, settings: Settings) -> bool:
        return settings.knockout

    def bar(self, swing: Swing) -> str | None:
        if reason := super().bar(swing):
            return reason
        if swing.target.helpless:
            return "already_out"
        light = swing.weapon is not None and "light-blunt" in swing.weapon.traits
        return "too_armored" if light and swing.ac <= _TOO_HARD_FOR_WOOD else None

    def chance_of_effect(self, swing: Swing) -> Fraction:
        return 1 - saves.check(swing.rules, swing.target, "death").chance

    def take_effect(self, decision: Decision, swing: Swing) -> bool:
        if roll_save(decision, swing.target, "death", saves.check(swing.rules, swing.target, "death")).passed:
            return False
        turns = max(1, amount_of(decision.roll("duration", swing.attacker, _TURNS)))
        decision.emit(KnockedOut(swing.target.id, swing.attacker.id, turns * swing.rules.base.rounds_per_turn))
        return True


SPECIAL = Blunt()
