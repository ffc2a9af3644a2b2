"""What open wounds do as a round begins."""

from ledger.core.decision import Decision
from ledger.game.bleeding import WoundsClosed
from ledger.game.harm import Damaged
from ledger.game.suffering import suffer
from ledger.model.combatant import Combatant
from ledger.model.rulebook import Settings


def bleed(decision: Decision, settings: Settings, victim: Combatant) -> None:
    """Take 1 hp for each open wound. Under any setting but `tick`, close the wounds instead."""
    if settings.bleeding != "tick":
        decision.emit(WoundsClosed(victim.id, "lost round" if settings.bleeding == "lose-round" else "rules"))
        return
    for by in victim.wounds[: victim.hp]:
        if not decision.who(victim.id).dead:
            suffer(decision, Damaged(victim.id, 1, "bleeding", by))
