"""What players see of who comes on, and of changes to them."""

from msgspec.structs import replace

from ledger.model import events as e
from ledger.views.audience import sight
from ledger.views.audience.public_events.table import on
from ledger.views.audience.seen import has_figures, only
from ledger.views.audience.witness import Witness


@on(e.Joined, e.Returned)
def came_on(witness: Witness, event: e.Joined | e.Returned) -> e.Event | None:
    """One who had only been prepared is as new to the players as one just added."""
    if (one := witness.after(event.who)) is None:
        return None
    return only(event, "who") if witness.before(event.who) else e.Joined(one.id, one.sheet, one.hands, one.hp)


@on(e.SheetRevised)
def sheet_revised(witness: Witness, event: e.SheetRevised) -> e.Event | None:
    old, new = witness.before(event.who), witness.after(event.who)
    return only(event, "who", sheet=new.sheet) if new and not (old and old.sheet == new.sheet) else None


@on(e.Revealed)
def revealed(witness: Witness, event: e.Revealed) -> e.Event | None:
    return only(event, "who name") if event.who in witness.sight.now.revealed else None


@on(e.Wielded)
def wielded(witness: Witness, event: e.Wielded) -> e.Event | None:
    old, new = witness.before(event.who), witness.after(event.who)
    return only(event, "who", hands=new.hands) if old and new and (has_figures(new) or old.hands != new.hands) else None


@on(e.HpRuled)
def hp_ruled(witness: Witness, event: e.HpRuled) -> e.Event | None:
    return only(event, "who change") if witness.before(event.who) and witness.knows(event.who) else None


@on(e.Counted)
def counted(witness: Witness, event: e.Counted) -> e.Event | None:
    if not witness.knows(event.who):
        return None
    change = witness.count(event.who, event.item, event.change)
    return only(event, "who item", change=change) if change or not event.change else None


@on(e.Marked)
def marked(witness: Witness, event: e.Marked) -> e.Event | None:
    """Players know the figures of what is laid on one of them, or by one of them."""
    felled_in_sight = event.condition.helpless and witness.knows(event.condition.by)
    if not (witness.sees(event.who) or felled_in_sight):
        return None
    known = witness.knows(event.who) or witness.knows(event.condition.by)
    witness.shows_durations |= known
    condition = replace(sight.condition(event.condition, known), by=witness.id(event.condition.by))
    return only(event, who=witness.id(event.who), condition=condition, rounds=event.rounds if known else None)


@on(e.Unmarked)
def unmarked(witness: Witness, event: e.Unmarked) -> e.Event | None:
    known = witness.sees(event.who) and witness.is_openly_marked(event.who, event.label)
    return only(event, "who label") if known else None
