"""One step, with only what is public in it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ledger.history.fold import Beat, Step
from ledger.model import events as e
from ledger.model.commands import Attack, Cast, Command
from ledger.model.record import Version
from ledger.model.state import Round, State
from ledger.model.value import Id
from ledger.views.audience.public_events import public_events
from ledger.views.audience.seen import SOMETHING, PublicStep, only
from ledger.views.audience.sight import Sight
from ledger.views.audience.witness import Witness

_LASTING = (e.Joined, e.SheetRevised)
"""A secret action is not told, but who it leaves on stage is there for all to see."""
_WHAT_WAS_STRUCK = ("hp", "duration")
"""These dice would tell what a struck action was."""


def public_step(sight: Sight, step: Step) -> PublicStep:
    version, told, unseen = _cut(sight, step)
    before, after = (sight.state(state, step.version.place) for state in (step.before, step.after))
    return PublicStep(
        version,
        before,
        after,
        step.struck,
        step.changes,
        public_beats=partial(_beats, sight, step, told, after.round),
        unseen=frozenset(SOMETHING.id if who in sight.now.names else who for who in unseen),
    )


def public_version(sight: Sight, step: Step) -> Version:
    return _cut(sight, step)[0]


def _cut(sight: Sight, step: Step) -> tuple[Version, dict[int, e.Event], set[Id]]:
    """Return the public version, the events to be told by their true positions, and whom "something" stands for."""
    version, declared, witness = step.version, step.version.declared, Witness(sight, step)
    told = public_events(witness)
    command, remarks, events = Command(), e.Remarks(), [*told.values()]
    if step.struck:
        rolls = (each for each in events if isinstance(each, e.Rolled) and each.purpose not in _WHAT_WAS_STRUCK)
        events, told = [replace(roll, roller=None) for roll in rolls], {}
    elif declared.remarks.secret or all(isinstance(each, e.Rolled) and each.purpose != "roll" for each in events):
        events, told = [each for each in events if isinstance(each, _LASTING)], {}
    else:
        command = _public_command(witness, declared.command)
        remarks = only(declared.remarks, "answers" if _is_about_the_unseen(witness) else "answers label reason")
    public = only(declared, "place", line="", command=command, remarks=remarks)
    return only(version, "action version played", declared=public, events=tuple(events)), told, witness.unseen


def _public_command(witness: Witness, command: Command) -> Command:
    """Return the kind of command, with only the parts that its telling needs and that players know."""
    if isinstance(command, Cast) and witness.knows(command.who):
        return only(command, spell=only(command.spell, "name list level effect on_a_foe missiles"))
    return only(command, "kind" if isinstance(command, Attack) else "")


def _is_about_the_unseen(witness: Witness) -> bool:
    """The GM's own words would then give them away."""
    step, version = witness.step, witness.step.version
    words = " ".join(filter(None, (version.declared.remarks.label, version.declared.remarks.reason)))
    return bool(words) and (
        bool(witness.unseen)
        or (bool(version.involved) and not any(map(witness.sees, version.involved)))
        or witness.sight.is_named_in(words, step.after, version.place)
    )


def _beats(sight: Sight, step: Step, told: dict[int, e.Event], round_: Round) -> Iterator[Beat]:
    """Secrets and the order of play are reckoned an action at a time, so beats have them as the action leaves them."""
    if not told:
        return
    place, state = step.version.place, replace(step.before, secrets=step.after.secrets)
    seen = replace(sight.state(state, place), round=round_)

    def see(new: State) -> State:
        nonlocal seen, state
        if new is not state:
            seen, state = sight.moved_on(seen, new, place), new
        return seen

    for at, beat in enumerate(replace(step, before=state).beats()):
        if at in told:
            yield Beat(told[at], see(beat.before), see(beat.after))
