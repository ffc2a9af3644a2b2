"""Gives axes +1 to hit against armoured targets, skeletons and zombies."""

from ledger.core.decision import Decision
from ledger.game.attack.attempts import PassedOver
from ledger.model.combatant import BRITTLE
from ledger.model.rulebook import Settings
from ledger.model.rulings import Modifier, modifiers
from ledger.rulesets.d20.special import Special
from ledger.rulesets.d20.swing import Swing


class Axe(Special):
    family = "axe"
    key = "axe_bonus"

    def in_force(self, settings: Settings) -> bool:
        return settings.axe_bonus

    def bar(self, swing: Swing) -> str | None:
        """Return the reason why the axe gets no bonus against this target, or None if it gets one."""
        target = swing.target
        brittle = any(trait in BRITTLE for trait in target.sheet.traits)
        if reason := self.gate(swing.rules.settings, swing.attacker, target, despite="undead" if brittle else None):
            return reason
        return None if brittle or swing.ac <= swing.rules.settings.axe_ac else "too_bare"

    def to_hit(self, swing: Swing) -> tuple[Modifier, ...]:
        return () if self.bar(swing) else modifiers(axe_bonus=1)

    def after_attack_roll(self, decision: Decision, swing: Swing) -> None:
        if reason := self.bar(swing):
            decision.emit(PassedOver(self.key, reason, swing.attacker.id, swing.target.id))


SPECIAL = Axe()
