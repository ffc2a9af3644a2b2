"""Whom a step changed. It is read from the states, since a body is there for all to see even if the deed was not."""

from typing import NamedTuple

from msgspec.structs import replace

from ledger.history.fold import Step
from ledger.model.combatant import Combatant
from ledger.model.events import Collapsed, Died, Event, KnockedOut, Marked
from ledger.views.audience.seen import SOMETHING


class Change(NamedTuple):
    was: Combatant
    now: Combatant


def changes(step: Step) -> list[Change]:
    pairs = (
        (step.before.find(who), step.after.find(who))
        for who in dict.fromkeys((*step.before.cast, *step.version.involved))
    )
    seen = [Change(was, now) for was, now in pairs if was and now and was is not now]
    # The unseen are in no state, so only the events tell of them.
    unseen = (
        _as_it_leaves_something(event) for event in step.version.events if getattr(event, "who", "") == SOMETHING.id
    )
    return seen + [Change(SOMETHING, now) for now in unseen if now]


def _as_it_leaves_something(event: Event) -> Combatant | None:
    match event:
        case Died():
            return replace(SOMETHING, standing="dead")
        case Collapsed() | KnockedOut():
            return replace(SOMETHING, standing="unconscious")
        case Marked():
            return replace(SOMETHING, conditions=((event.condition, None),))
    return None


def someone(step: Step, who: str | None) -> Combatant | None:
    return SOMETHING if who == SOMETHING.id else step.find(who)
