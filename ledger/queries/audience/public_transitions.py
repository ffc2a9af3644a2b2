"""Cuts one action down to what players may know of it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.event import GameEvent
from ledger.core.knowledge import Knowledge
from ledger.core.redactor import Redactor
from ledger.core.rolls import Rolled
from ledger.core.transition import AppliedEvent, GameTransition, PublicTransition, involved_in
from ledger.game.combatants.joining import Joined, SheetRevised
from ledger.kernel.events import Corrected, Event, Remarks
from ledger.kernel.records import Version
from ledger.model.ids import Id
from ledger.model.redacted import SOMETHING, only
from ledger.model.state import Round, State

_LASTING = (Joined, SheetRevised)
"""A secret action is not told, but who it leaves on stage is there for all to see."""
_WHAT_WAS_STRUCK = ("hp", "duration")
"""These dice would tell what a struck action was."""


def public_transition(knowledge: Knowledge, step: GameTransition) -> PublicTransition:
    """Return a transition with only its public events, between the states as players knew them."""
    version, told, unseen = _cut(knowledge, step)
    before, after = (knowledge.state(state, step.version.order_key) for state in (step.before, step.after))
    return PublicTransition(
        version,
        before,
        after,
        step.struck,
        step.changes,
        step.disputes,
        public_events=partial(_applied_events, knowledge, step, told, after.round),
        unseen=frozenset(SOMETHING.id if who in knowledge.now.names else who for who in unseen),
    )


def public_version(knowledge: Knowledge, step: GameTransition) -> Version:
    """Return the public part of a transition's version, without working out its states."""
    return _cut(knowledge, step)[0]


def _cut(knowledge: Knowledge, step: GameTransition) -> tuple[Version, dict[int, Event], set[Id]]:
    """Return the public version, the events to be told by their true positions, and whom "something" stands for."""
    version, declared, redactor = step.version, step.version.declared, Redactor(knowledge, step)
    told = public_events(redactor)
    command, remarks, events = GameCommand(), Remarks(), [*told.values()]
    if step.struck:
        rolls = (each for each in events if isinstance(each, Rolled) and each.purpose not in _WHAT_WAS_STRUCK)
        events, told = [replace(roll, roller=None, entered_by=None) for roll in rolls], {}
    elif declared.remarks.secret or all(isinstance(each, Rolled) and each.purpose != "roll" for each in events):
        events, told = [each for each in events if isinstance(each, _LASTING)], {}
    else:
        command = step.command.for_players(redactor)
        remarks = only(declared.remarks, "answers" if _is_about_the_unseen(redactor) else "answers label reason")
    public = only(declared, "place", line="", command=command, remarks=remarks)
    return only(version, "action version played", declared=public, events=tuple(events)), told, redactor.unseen


def public_events(redactor: Redactor) -> dict[int, Event]:
    """Return what players may see of each event, in order, by the position of the event that it was made from."""
    events = list(enumerate(redactor.step.version.events))
    # Rolls come last, since a roll is shown only if something that it was for has shown it.
    events.sort(key=lambda each: isinstance(each[1], Rolled))
    seen = {at: _public_event(redactor, event) for at, event in events}
    return {at: event for at in sorted(seen) if (event := seen[at])}


def _public_event(redactor: Redactor, event: Event) -> Event | None:
    if isinstance(event, GameEvent):
        return event.for_players(redactor)
    return _public_correction(event) if isinstance(event, Corrected) else None


def _is_about_the_unseen(redactor: Redactor) -> bool:
    """Return True if the action's label or reason could give away someone unseen."""
    step, version = redactor.step, redactor.step.version
    words = " ".join(filter(None, (version.declared.remarks.label, version.declared.remarks.reason)))
    return bool(words) and (
        bool(redactor.unseen)
        or (bool(involved_in(version)) and not any(map(redactor.sees, involved_in(version))))
        or redactor.knowledge.is_named_in(words, step.after, version.order_key)
    )


def _applied_events(
    knowledge: Knowledge, step: GameTransition, told: dict[int, Event], round_: Round
) -> Iterator[AppliedEvent]:
    """Yield each public event with the players' states on either side of it.

    Secrets and the order of play are worked out for a whole action, so each event sees them as the action leaves them.
    """
    if not told:
        return
    place, state = step.version.order_key, replace(step.before, secrets=step.after.secrets)
    seen = replace(knowledge.state(state, place), round=round_)

    def see(new: State) -> State:
        nonlocal seen, state
        if new is not state:
            seen, state = knowledge.moved_on(seen, new, place), new
        return seen

    for at, applied in enumerate(replace(step, before=state).applied_events()):
        if at in told:
            yield AppliedEvent(told[at], see(applied.before), see(applied.after))


def _public_correction(event: Corrected) -> Event:
    """Return a correction that names only its own subject. Which later actions it changed can depend on a secret."""
    strike, restore = (
        tuple({(event.of, 1) for action, _ in keys if action == event.of}) for keys in (event.strike, event.restore)
    )
    return only(event, "kind of", strike=strike, restore=restore, typos=())
