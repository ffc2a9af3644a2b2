"""Which dice are asked for, and of whom."""

from collections.abc import Collection

from ledger.app.questions import Asking, ChoiceQuestion, Question
from ledger.app.seats.stored import Asks
from ledger.core.decision import PLAYERS_ROLLS, ROLLS_OF_A_BLOW
from ledger.core.dice_supply import Ask
from ledger.core.knowledge import Knowledge
from ledger.core.rolls import rolls_of
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.queries.audience.public_transitions import public_version
from ledger.standing.bearing import borne_at

_SEATS_ROLLS = PLAYERS_ROLLS | {"hp"}
"""A seat also rolls its own healing."""


def is_asked_for(asks: Asks, state: State, seated: Collection[Id], ask: Ask) -> bool:
    """Return True if the table makes that roll, and not Affray.

    Players' own dice always are. A button also asks for the dice of blows, and for the party's saves and checks.
    """
    if ask.own or asks == "all" or (ask.roller in seated and ask.purpose in _SEATS_ROLLS):
        return True
    roller = state.on_stage.get(ask.roller or "")
    is_the_partys = roller is not None and roller.side == PARTY and ask.purpose in ("save", "turning", "check")
    return asks == "blows" and (is_the_partys or ask.purpose in ROLLS_OF_A_BLOW)


def is_public(asking: Asking, question: Question, seen: State) -> bool:
    """Return True if a player may be asked: the log would show them that die, or they know of that rule."""
    one = seen.on_stage.get(question.who or "")
    if one is None or asking.is_secret():
        return False
    if isinstance(question, ChoiceQuestion):
        return any(borne.rule == question.rule for borne in borne_at(seen.rules, one, question.rule.when))
    try:
        step = asking.guess_the_rest(question)
    except Refusal:
        return False
    shown = {roll.id for roll in rolls_of(public_version(Knowledge(step.after.secrets), step))}
    alike = (roll for roll in rolls_of(step.version) if (roll.purpose, roll.roller) == (question.roll.purpose, one.id))
    return all(roll.id in shown for roll in alike)
