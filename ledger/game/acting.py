"""Spending one's round on something other than an attack."""

from ledger.core import turns
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, hidden, not_told
from ledger.core.state_changes import with_turn_taken
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.state import State


class RoundSpent(GameEvent, frozen=True, tag="RoundSpent"):
    """Someone acted this round, other than by an attack."""

    who: Id

    for_players = hidden
    tell = not_told

    def apply(self, state: State) -> State:
        return with_turn_taken(state, self.who)


def check_able(decision: Decision, one: Combatant, deed: str) -> None:
    """Refuse, unless forced, if the combatant cannot act. `deed` ends the sentence "X is in no state to"."""
    if not turns.can_act(decision.state, one):
        decision.forbid("fallen", one, f"{one.name} is in no state to {deed}.", "Check the name with `status`.")


def spend_round(decision: Decision, who: Id | None) -> Combatant | None:
    """Record that someone has used up their round, and return them. Return None if nobody is named."""
    if who is None:
        return None
    one = decision.who(who)
    if decision.state.round.number and who not in decision.state.round.acted:
        decision.emit(RoundSpent(who))
    return one
