"""What the passing of days costs the party."""

from msgspec.structs import replace

from ledger.core import calendar
from ledger.core.decision import Decision
from ledger.game.effects.conditions import Marked, Unmarked
from ledger.game.money.hirelings import is_partner
from ledger.game.passing_time import pass_time
from ledger.game.rounds import RoundBegan
from ledger.game.supplies import Counted
from ledger.model import limits
from ledger.model.combatant import PARTY, Combatant
from ledger.model.standing import Condition
from ledger.model.state import State
from ledger.model.tables import RATION
from ledger.model.words import listed
from ledger.text.quoting import quoted

HUNGRY = "hungry"
"""The mark that counts the days since someone last ate."""


def spend_time(decision: Decision, rounds: int, on_rations: bool = True) -> None:
    """Let rounds pass, and feed the party for each dawn among them."""
    today = calendar.day(decision.state)
    pass_time(decision, rounds)
    if days := calendar.day(decision.state) - today:
        for one in living_party(decision.state):
            feed(decision, one, days, on_rations)


def feed(decision: Decision, one: Combatant, days: int, on_rations: bool) -> None:
    """Feed someone for the days that have just begun. Running out of rations is refused, unless it is forced."""
    if not on_rations:
        _end_hunger(decision, one)
        return
    if (meals := one.items.get(RATION, days)) < days:
        party = living_party(decision.state)
        # Those before them have eaten already.
        hungry = [each.name for each in party if each.joined >= one.joined and each.items.get(RATION, days) <= meals]
        first_day = calendar.day(decision.state) - days + meals + 1
        cause = f"On day {first_day} there would be no ration left for {listed(hungry, most=8)}."
        decision.forbid("supplies", one, cause, f"If there are more: give {quoted(one.name)} N rations.")
    _eat(decision, one, days)


def eat_at_a_dawn_in_a_fight(decision: Decision, before: State) -> None:
    """Use the day's rations if a round has begun a new day. A round is not refused for lack of them."""
    began_a_round = any(isinstance(event, RoundBegan) for event in decision.events)
    if began_a_round and (days := calendar.day(decision.state) - calendar.day(before)):
        for one in living_party(decision.state):
            _eat(decision, one, days)


def living_party(state: State) -> list[Combatant]:
    return [one for one in state.on_stage.values() if one.side == PARTY and not one.dead]


def _note_the_unfed(decision: Decision) -> None:
    """Say who eats nothing, if others' rations are counted and theirs are not."""
    party = [one for one in living_party(decision.state) if is_partner(one)]
    unfed = [one.name for one in party if RATION not in one.items]
    note = f"No rations are counted for {listed(unfed, most=5)}, so none are used. To count them: give NAME N rations"
    if 0 < len(unfed) < len(party):
        decision.note(note)


def _eat(decision: Decision, one: Combatant, days: int) -> None:
    """Use a ration for each day, if theirs are counted, and count the days for which they have none."""
    if RATION not in one.items:
        _note_the_unfed(decision)
        return
    meals = min(days, one.items[RATION])
    limits.at_most(limits.DAYS_OF_REST, meals, "days of rations in one action")
    for _ in range(meals):
        decision.emit(Counted(one.id, RATION, -1))
    if meals:
        _end_hunger(decision, one)
    if meals < days:
        _go_hungry(decision, decision.who(one.id), days - meals)


def _go_hungry(decision: Decision, one: Combatant, days: int) -> None:
    """Add days to someone's count. A mark that the GM gave them keeps its rules."""
    mark = next((mark for mark in one.marks if mark.label == HUNGRY), Condition(HUNGRY, secret=decision.remarks.secret))
    decision.emit(Marked(one.id, replace(mark, count=mark.count + days), None))


def _end_hunger(decision: Decision, one: Combatant) -> None:
    if any(mark.label == HUNGRY and mark.count for mark in one.marks):
        decision.emit(Unmarked(one.id, HUNGRY))
