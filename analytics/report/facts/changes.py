"""Finds whom a step changed. It compares the states, since a body is there for all to see even if the deed was not."""

from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.transition import GameTransition, involved_in
from ledger.game.effects.conditions import Marked
from ledger.game.harm import Collapsed, Died, KnockedOut
from ledger.kernel.events import Event
from ledger.model.combatant import Combatant
from ledger.model.redacted import SOMETHING


class CombatantChange(NamedTuple):
    """One combatant before and after a step."""

    was: Combatant
    now: Combatant


def changes(step: GameTransition) -> list[CombatantChange]:
    pairs = (
        (step.before.find(who), step.after.find(who))
        for who in dict.fromkeys((*step.before.on_stage, *involved_in(step.version)))
    )
    seen = [CombatantChange(was, now) for was, now in pairs if was and now and was is not now]
    # The unseen are in no state, so only the events tell of them.
    unseen = (
        _as_it_leaves_something(event) for event in step.version.events if getattr(event, "who", "") == SOMETHING.id
    )
    return seen + [CombatantChange(SOMETHING, now) for now in unseen if now]


def _as_it_leaves_something(event: Event) -> Combatant | None:
    """Return the unseen combatant as the event leaves it, or None if the event does not change it."""
    match event:
        case Died():
            return replace(SOMETHING, standing="dead")
        case Collapsed() | KnockedOut():
            return replace(SOMETHING, standing="unconscious")
        case Marked():
            return replace(SOMETHING, conditions=((event.condition, None),))
    return None


def someone(step: GameTransition, who: str | None) -> Combatant | None:
    """Find a combatant of the step by id, even the stand-in for those who are unseen."""
    return SOMETHING if who == SOMETHING.id else step.find(who)
