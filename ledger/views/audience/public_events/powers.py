"""What players see of powers and spells."""

from ledger.model import events as e
from ledger.views.audience.public_events.table import UNHARMED, on
from ledger.views.audience.seen import only
from ledger.views.audience.witness import Witness


@on(e.SpellCast)
def spell_cast(witness: Witness, event: e.SpellCast) -> e.Event | None:
    if witness.knows(event.who):
        return only(event, "who spell spell_level caster_level paid_with lost")
    seen = only(event, "who spell lost", paid_with="nothing")
    return seen if witness.sees(event.who) else None


@on(e.TurningTried)
def turning_tried(witness: Witness, event: e.TurningTried) -> e.Event | None:
    """They see the dice, and then who flees. The number needed would tell hit dice."""
    if not witness.sees(event.who, event.target):
        return None
    roll = event.ruling.roll if witness.show_if_plain(event.ruling.roll, event.who) else None
    return only(
        event, "who target", destroys=False, ruling=only(event.ruling, roll=roll, modifiers=(), basis=(), passed=False)
    )


@on(e.PowerUsed)
def power_used(witness: Witness, event: e.PowerUsed) -> e.Event | None:
    if not witness.sees(event.who):
        return None
    return only(event, "who power", counted=event.counted and witness.knows(event.who))


@on(e.PowerTried)
def power_tried(witness: Witness, event: e.PowerTried) -> e.Event | None:
    if not witness.sees(event.target):
        return None
    chance = event.chance if witness.can_add_up(event.target, of="save_mod") else None
    return only(event, "power target succeeded", who=witness.id(event.who), chance=chance)


@on(e.Spared)
def spared(witness: Witness, event: e.Spared) -> e.Event | None:
    """An elf does not learn from a ghoul's claw what it would have done to anyone else."""
    if not witness.sees(event.who) or not (event.by is None or witness.knows(event.by)):
        return None
    return only(event, "who by what", because=event.because if witness.knows(event.who) else UNHARMED)


@on(e.Drained)
def drained(witness: Witness, event: e.Drained) -> e.Event | None:
    if witness.knows(event.who):
        return only(event, "who levels hp", by=witness.id(event.by))
    return only(event, "who", by=witness.id(event.by), levels=0, hp=0) if witness.sees(event.who) else None


@on(e.Regenerated)
def regenerated(witness: Witness, event: e.Regenerated) -> e.Event | None:
    return only(event, "who", amount=event.amount * witness.knows(event.who)) if witness.sees(event.who) else None
