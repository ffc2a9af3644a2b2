"""What the passing of days costs the party."""

from ledger.core import calendar
from ledger.core.decision import Decision
from ledger.game.money.hirelings import is_partner
from ledger.game.passing_time import pass_time
from ledger.game.supplies import Counted
from ledger.model import limits
from ledger.model.combatant import PARTY, Combatant
from ledger.model.state import State
from ledger.model.tables import RATION
from ledger.model.words import listed
from ledger.text.quoting import quoted


def spend_time(decision: Decision, rounds: int, on_rations: bool = True) -> None:
    """Let rounds pass. For each dawn among them, each of the party eats a ration, if theirs are counted."""
    today = calendar.day(decision.state)
    pass_time(decision, rounds)
    if on_rations and (days := calendar.day(decision.state) - today):
        _note_the_unfed(decision)
        _eat(decision, today, days)


def living_party(state: State) -> list[Combatant]:
    return [one for one in state.on_stage.values() if one.side == PARTY and not one.dead]


def _note_the_unfed(decision: Decision) -> None:
    """Say who eats nothing, if others' rations are counted and theirs are not."""
    party = [one for one in living_party(decision.state) if is_partner(one)]
    unfed = [one.name for one in party if RATION not in one.items]
    note = f"No rations are counted for {listed(unfed, most=5)}, so none are used. To count them: give NAME N rations"
    if 0 < len(unfed) < len(party):
        decision.note(note)


def _eat(decision: Decision, today: int, days: int) -> None:
    """Use a ration of each one's for each day after today. Running out is refused, or overruled, once for each."""
    eaters = [one for one in living_party(decision.state) if RATION in one.items]
    for one in eaters:
        meals = min(days, one.items[RATION])
        limits.at_most(limits.DAYS_OF_REST, meals, "days of rations in one action")
        for _ in range(meals):
            decision.emit(Counted(one.id, RATION, -1))
        if meals < days:
            hungry = listed([each.name for each in eaters if each.items[RATION] <= meals], most=8)
            cause = f"On day {today + meals + 1} there would be no ration left for {hungry}."
            decision.forbid("supplies", one, cause, f"If there are more: give {quoted(one.name)} N rations.")
