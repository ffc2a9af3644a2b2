"""Tracks what the players believe that someone has, once any of it has been changed in secret."""

from collections import Counter

from msgspec.structs import replace

from ledger.core.knowledge import known_change, known_of
from ledger.game.hands.holding import Wielded
from ledger.game.hands.losing import WeaponBroke, WeaponDropped
from ledger.game.hands.pickup import PickedUp
from ledger.game.money.purses import PurseChanged
from ledger.game.prepared import Prepared
from ledger.game.supplies import Counted
from ledger.game.tallies import Tallied
from ledger.game.things.changing import Identified, Worn
from ledger.kernel.events import Event
from ledger.kernel.records import Version
from ledger.model.combatant import Combatant, Item
from ledger.model.ids import Id
from ledger.model.money import added
from ledger.model.state import Belongings, Secrets, State
from ledger.model.things import as_seen

_CHANGES_TO_BELONGINGS = (
    Tallied,
    PurseChanged,
    Counted,
    Prepared,
    Wielded,
    PickedUp,
    WeaponDropped,
    WeaponBroke,
    Worn,
    Identified,
)


def track(secrets: Secrets, before: State, after: State, version: Version) -> Secrets:
    """Return the secrets with an open action's changes added to the players' records, and a secret one's left out."""
    secret = version.declared.remarks.secret
    if not (secret or secrets.belongings):
        return secrets
    changed: dict[Id, Belongings] = {}
    for event in version.events:
        if isinstance(event, _CHANGES_TO_BELONGINGS) and (secret or event.who in secrets.belongings):
            if (one := before.find(event.who)) is None:
                continue
            known = changed.get(one.id) or known_of(one, secrets)
            changed[one.id] = _after_secret_event(known, event) if secret else _after_open_event(known, event)
    if not changed:
        return secrets
    for who, known in changed.items():
        old, new = before.find(who), after.find(who)
        if old and new and old.hands != new.hands:
            changed[who] = replace(known, carried=_known_spares(known.carried, old, new, secret))
    return replace(secrets, belongings=secrets.belongings | changed)


def _after_secret_event(known: Belongings, event: Event) -> Belongings:
    """Return the players' record after a secret event. They no longer know a list of spells that it replaced."""
    return replace(known, spells_known=False) if isinstance(event, Prepared) else known


def _after_open_event(known: Belongings, event: Event) -> Belongings:
    """Return the players' record with an event that they saw applied to it."""
    match event:
        case PurseChanged():
            return replace(known, tallies=added(known.tallies, event.change_to(known.tallies)))
        case Prepared():
            return replace(known, spells_known=True)
        case Counted(item=item, change=change):
            return replace(known, items=_with_change(known.items, item, known_change(known.items, item, change)))
        case Tallied(word=word, amount=amount, why=why):
            # A plain tally may be a debt, so only the others stop at nothing.
            change = amount if why == "tally" else known_change(known.tallies, word, amount)
            return replace(known, tallies=_with_change(known.tallies, word, change))
    return known


def _with_change(counts: dict[str, int], word: str, change: int) -> dict[str, int]:
    return {**counts, word: counts.get(word, 0) + change} if change else counts


def _known_spares(known: tuple[Item, ...], old: Combatant, new: Combatant, secret: bool) -> tuple[Item, ...]:
    """Return the carried items that players know of. What goes into a hand or comes out of one is always seen."""
    had, has = _seen(old.hands.carried), _seen(new.hands.carried)
    stowed, taken_out = has - had, had - has
    if secret:
        held, holds = (_seen((one.hands.main, one.hands.offhand, one.sheet.armor)) for one in (old, new))
        stowed, taken_out = stowed & (held - holds), taken_out & (holds - held)
    return tuple((_seen(known) - taken_out + stowed).elements())


def _seen(items: tuple[Item | None, ...]) -> Counter[Item]:
    return Counter(as_seen(item) for item in items if item)
