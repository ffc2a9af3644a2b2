"""What players see of attacks, saves and other rulings."""

from typing import Any

from ledger.model import events as e
from ledger.model.value import Id
from ledger.views.audience.public_events.table import UNHARMED, on
from ledger.views.audience.seen import only
from ledger.views.audience.witness import Witness

_HARMS = ("damage", "offhand")
_PLAIN_TO_SEE = ("damage", "offhand", "disarm", "break", "breakage", "bypass", "olde_armor")
"""Rules that are passed over for reasons that tell of nobody's figures."""


def _between(witness: Witness, event: Any, names: str = "", **changed: Any) -> e.Event:
    """A deed of one against another. The weapon of someone unseen is unseen too."""
    weapon = witness.weapon_name(event.who, event.weapon) or ""
    seen: e.Event = only(
        event, names, who=witness.id(event.who), target=witness.id(event.target), weapon=weapon, **changed
    )
    return seen


@on(e.Attacked)
def attacked(witness: Witness, event: e.Attacked) -> e.Event:
    return _between(witness, event, "missile", ruling=witness.contest(event.ruling, event.who, event.target))


@on(e.OpeningFound)
def opening_found(witness: Witness, event: e.OpeningFound) -> e.Event | None:
    return _between(witness, event, "maneuvers") if witness.sees(event.who, event.target) else None


@on(e.ManeuverTried)
def maneuver_tried(witness: Witness, event: e.ManeuverTried) -> e.Event:
    return _between(witness, event, "maneuver", ruling=witness.contest(event.ruling, event.who, event.target))


@on(e.BreakageTested)
def breakage_tested(witness: Witness, event: e.BreakageTested) -> e.Event | None:
    """A foe's is shown only if the weapon breaks, since a weapon that is never tested is magic."""
    if not (witness.knows(event.who) or (event.ruling.passed and witness.sees(event.who))):
        return None
    if witness.can_add_up(event.target):
        return _between(witness, event, "length_in weight_lb hardness", ruling=witness.whole(event.ruling))
    return _between(
        witness, event, "length_in weight_lb", ruling=witness.contest(event.ruling, event.who, event.target)
    )


@on(e.SpecialTried)
def special_tried(witness: Witness, event: e.SpecialTried) -> e.Event | None:
    if witness.can_add_up(event.who, event.target):
        return _between(witness, event, "special chance succeeded")
    if event.succeeded:
        return _between(witness, event, "special succeeded")
    return _came_to_nothing(witness, event.special, event.who, event.target)


@on(e.PassedOver)
def passed_over(witness: Witness, event: e.PassedOver) -> e.Event | None:
    if event.rule == "breakage" and not witness.knows(event.who):
        return None
    if event.rule in _HARMS and event.because != "face_unknown" and not witness.knows(event.target):
        seen = witness.sees(event.who, event.target)
        return only(event, "rule who target", because=UNHARMED) if seen else None
    if witness.can_add_up(event.who, event.target) or (
        event.rule in _PLAIN_TO_SEE and witness.sees(event.who, event.target)
    ):
        return only(event, "rule because who target")
    tried = event.rule in e.OUTCOMES and event.rule not in _PLAIN_TO_SEE
    return _came_to_nothing(witness, event.rule, event.who, event.target) if tried else None


def _came_to_nothing(witness: Witness, special: str, who: Id, target: Id) -> e.Event | None:
    """Whether a special failed or never had a chance would tell of a foe's hit dice or hit points."""
    return e.SpecialTried(special, who, target, "", None, False) if witness.sees(who, target) else None


@on(e.SaveRolled)
def save_rolled(witness: Witness, event: e.SaveRolled) -> e.Event | None:
    felled = witness.events.about(e.KnockedOut, event.who)
    if not (felled or witness.sees(event.who)):
        return None
    return only(event, "category", who=witness.id(event.who), ruling=witness.test(event.ruling, event.who))


@on(e.MoraleChecked)
def morale_checked(witness: Witness, event: e.MoraleChecked) -> e.Event | None:
    return only(event, "who", ruling=witness.test(event.ruling, event.who)) if witness.sees(event.who) else None


@on(e.Overruled)
def overruled(witness: Witness, event: e.Overruled) -> e.Event | None:
    secretly = event.rule == "fallen" and any(mark.secret and mark.helpless for mark in witness.marks(event.who))
    return only(event, "rule who") if witness.sees(event.who) and not secretly else None
