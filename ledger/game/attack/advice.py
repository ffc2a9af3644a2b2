"""Notes on an attack that the rules allow, but that the GM may not have meant."""

from collections.abc import Sequence

from ledger.core.blow import Blow
from ledger.core.decision import Decision
from ledger.game.combatants.names import a_few_names
from ledger.model.combatant import Combatant
from ledger.model.words import counted


def note_spare_targets(decision: Decision, blows: Sequence[Blow], targets: Sequence[Combatant]) -> None:
    """Tell the GM if a lone attacker had fewer blows than targets."""
    attacker = blows[0].attacker
    reached = {attacker.id, *(blow.target for blow in decision.trail.blows)}
    if spare := [one for one in targets if one.id not in reached]:
        so_many = counted(len(blows), "blow")
        decision.note(f"{attacker.name} has only {so_many}, so none was aimed at {a_few_names(spare)}.")
