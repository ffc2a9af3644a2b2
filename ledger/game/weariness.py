"""The penalty for going on without a rest, in the dungeon or on the road. It is a mark with standing rules."""

from msgspec.structs import replace

from ledger.core.decision import Decision
from ledger.core.event import GameEvent, not_told, public
from ledger.core.mark_rules import rules_for
from ledger.game.days import living_party
from ledger.game.effects.conditions import Marked, Unmarked
from ledger.model.standing import Condition
from ledger.model.state import State

WEARY = "weary"
FOOTSORE = "footsore"


class RestedFromTheRoad(GameEvent, frozen=True, tag="RestedFromTheRoad"):
    """The party spent a whole day without travelling."""

    for_players = public()
    tell = not_told

    def apply(self, state: State) -> State:
        return replace(state, exploring=replace(state.exploring, days_on_the_road=0, forced_march=False))


def tire(decision: Decision, label: str) -> None:
    """Put the penalty on each of the party who does not bear it yet."""
    if penalty := decision.tables().weary_penalty:
        tired = Condition(label, secret=decision.remarks.secret, rules=rules_for(mod=-penalty, damage_mod=-penalty))
        for one in living_party(decision.state):
            if all(mark.label != label for mark in one.marks):
                decision.emit(Marked(one.id, tired, None))


def refresh(decision: Decision, label: str) -> None:
    """Take the penalty off everyone on stage."""
    for one in decision.state.on_stage.values():
        if any(mark.label == label for mark in one.marks):
            decision.emit(Unmarked(one.id, label))


def rest_from_the_road(decision: Decision) -> None:
    """Start the count of days travelled afresh, and end the penalty for too many."""
    if decision.state.exploring.days_on_the_road:
        decision.emit(RestedFromTheRoad())
    refresh(decision, FOOTSORE)
