"""Lets a sword or dagger open a bleeding wound, on its highest damage roll."""

from ledger.core.decision import Decision
from ledger.game.bleeding import WoundOpened, WoundsClosed
from ledger.game.harm import Damaged
from ledger.model.combatant import Combatant
from ledger.model.rulebook import Settings
from ledger.rulesets.d20.damage import suffer
from ledger.rulesets.d20.special import Special, TopFaceSpecial
from ledger.rulesets.d20.swing import Swing


class Sword(TopFaceSpecial):
    family = "sword"
    key = "bleed"
    immune_traits = (*Special.immune_traits, "plant", "construct", "regenerates")

    def in_force(self, settings: Settings) -> bool:
        return settings.bleeding != "off"

    def take_effect(self, decision: Decision, swing: Swing) -> bool:
        decision.emit(WoundOpened(swing.target.id, swing.attacker.id))
        return True


def bleed(decision: Decision, settings: Settings, victim: Combatant) -> None:
    """Take 1 hp for each open wound as a round begins. Under any setting but `tick`, close the wounds instead."""
    if settings.bleeding != "tick":
        decision.emit(WoundsClosed(victim.id, "lost round" if settings.bleeding == "lose-round" else "rules"))
        return
    for by in victim.wounds[: victim.hp]:
        suffer(decision, Damaged(victim.id, 1, "bleeding", by))


SPECIAL = Sword()
