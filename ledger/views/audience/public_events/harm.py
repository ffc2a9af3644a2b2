"""What players see of harm and recovery."""

from msgspec.structs import replace

from ledger.model import events as e
from ledger.views.audience.public_events.table import on
from ledger.views.audience.seen import only
from ledger.views.audience.witness import Witness

_BLOWS = ("attack", "offhand")
_MAGIC = ("spell", "power", "item", "turning", "poison")


@on(e.Damaged)
def damaged(witness: Witness, event: e.Damaged) -> e.Event | None:
    if not (event.cause in _BLOWS or witness.sees(event.who)):
        return None
    if event.cause == "condition" and not witness.is_openly_marked(event.who, event.weapon):
        return only(event, "who amount cause")
    if event.cause in _BLOWS:
        weapon = witness.weapon_name(event.by, event.weapon)
    else:
        weapon = event.weapon if event.cause == "condition" or witness.sees(event.by) else None
    seen = only(event, "amount cause element", who=witness.id(event.who), by=witness.id(event.by), weapon=weapon)
    # A foe's dice beside the damage would tell its bonuses, and what its armour stopped would tell its armour.
    own = event.by is None or event.roll is None or witness.can_add_up(event.by, of="damage_mod")
    if event.cause == "condition" and event.by is None:
        own = witness.knows(event.who)
    if not own or (event.soaked and not witness.knows(event.who)):
        return seen
    return replace(
        seen, roll=witness.show(event.roll), modifiers=event.modifiers, times=event.times, soaked=event.soaked
    )


@on(e.Died, e.Collapsed)
def fell(witness: Witness, event: e.Died | e.Collapsed) -> e.Event | None:
    felled_in_sight = event.cause in _BLOWS or (event.cause in _MAGIC and witness.sees(event.by))
    if not (felled_in_sight or witness.sees(event.who)):
        return None
    secretly = event.cause == "condition" and any(mark.secret and mark.each_round for mark in witness.marks(event.who))
    return only(event, "cause", who=witness.id(event.who), by=None if secretly else witness.id(event.by))


@on(e.KnockedOut)
def knocked_out(witness: Witness, event: e.KnockedOut) -> e.Event:
    witness.shows_durations = True
    return only(event, "rounds", who=witness.id(event.who), by=witness.id(event.by))


@on(e.WoundOpened)
def wound_opened(witness: Witness, event: e.WoundOpened) -> e.Event:
    return only(event, who=witness.id(event.who), by=witness.id(event.by))


@on(e.Healed)
def healed(witness: Witness, event: e.Healed) -> e.Event | None:
    """How much a foe got back would tell how much it had lost."""
    if witness.knows(event.who):
        own = event.by is None or witness.knows(event.by)
        return only(event, "who amount", by=witness.id(event.by), roll=witness.show(event.roll) if own else None)
    return only(event, "who", by=witness.id(event.by), amount=0) if witness.sees(event.who) else None
