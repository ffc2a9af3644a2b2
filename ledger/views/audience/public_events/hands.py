"""What players see of weapons that are dropped, broken and picked up."""

from ledger.model import events as e
from ledger.views.audience.public_events.table import on
from ledger.views.audience.seen import only
from ledger.views.audience.witness import Witness


@on(e.WeaponDropped)
def weapon_dropped(witness: Witness, event: e.WeaponDropped) -> e.Event | None:
    if not (event.how == "disarmed" or witness.sees(event.who)):
        return None
    weapon = witness.weapon(event.who, event.item)
    return only(event, "how direction distance", who=witness.id(event.who), item=weapon)


@on(e.WeaponBroke)
def weapon_broke(witness: Witness, event: e.WeaponBroke) -> e.Event:
    return only(event, who=witness.id(event.who), item=witness.weapon(event.who, event.item))


@on(e.WeaponNeared)
def weapon_neared(witness: Witness, event: e.WeaponNeared) -> e.Event | None:
    return only(event, "who feet", item=witness.weapon(event.who, event.item)) if witness.sees(event.who) else None


@on(e.PickedUp)
def picked_up(witness: Witness, event: e.PickedUp) -> e.Event | None:
    return only(event, "who", item=witness.weapon(event.who, event.item)) if witness.sees(event.who) else None
