"""What the passing of days costs the party."""

from ledger.core import calendar
from ledger.core.decision import Decision
from ledger.game.passing_time import pass_time
from ledger.game.supplies import use_up
from ledger.model import limits
from ledger.model.combatant import PARTY, Combatant
from ledger.model.state import State
from ledger.model.tables import RATION


def spend_time(decision: Decision, rounds: int, on_rations: bool = True) -> None:
    """Let rounds pass. For each dawn among them, each of the party eats a ration, if theirs are counted."""
    today = calendar.day(decision.state)
    pass_time(decision, rounds)
    if on_rations and (days := calendar.day(decision.state) - today):
        for one in living_party(decision.state):
            _eat(decision, one, days)


def living_party(state: State) -> list[Combatant]:
    return [one for one in state.on_stage.values() if one.side == PARTY and not one.dead]


def _eat(decision: Decision, one: Combatant, days: int) -> None:
    """Use a ration for each day. Running out is refused, or overruled, only once."""
    if RATION not in one.items:
        return
    meals = min(days, one.items[RATION] + 1)
    limits.at_most(limits.DAYS_OF_REST, meals, "days of rations in one action")
    for _ in range(meals):
        use_up(decision, decision.who(one.id), RATION)
