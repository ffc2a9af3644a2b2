"""Tracks the secret foes who have acted on the party, and whom the GM may now want to reveal."""

from msgspec.structs import replace

from ledger.game.attack.blows import Attacked
from ledger.game.effects.conditions import Marked
from ledger.game.fights import FightEnded
from ledger.game.harm import Damaged
from ledger.game.passing_time import TimePassed
from ledger.game.powers import PowerUsed
from ledger.game.spells.cast import SpellCast
from ledger.game.use import ItemUsed
from ledger.kernel.events import Event
from ledger.kernel.records import Version
from ledger.model.combatant import PARTY
from ledger.model.ids import Id
from ledger.model.state import Secrets, State


def track(secrets: Secrets, before: State, version: Version) -> Secrets:
    """Return the secrets with any who gave themselves away in one action, and without any who are secret no longer."""
    if not (secrets.names or secrets.struck_unseen):
        return secrets
    events, struck = version.events, secrets.struck_unseen
    party = {one.id for one in before.on_stage.values() if one.side == PARTY}
    if any(isinstance(event, FightEnded | TimePassed) for event in events):
        struck = frozenset()
    elif not version.declared.remarks.secret and any(_whom_it_befalls(event) in party for event in events):
        struck |= {who for event in events if (who := _doer(event)) and who not in party}
    struck = struck.intersection(secrets.names)
    return secrets if struck == secrets.struck_unseen else replace(secrets, struck_unseen=struck)


def _doer(event: Event) -> Id | None:
    match event:
        case Attacked() | SpellCast() | PowerUsed() | ItemUsed():
            return event.who
        case Damaged():
            return event.by
        case Marked():
            return event.condition.by
    return None


def _whom_it_befalls(event: Event) -> Id | None:
    return event.target if isinstance(event, Attacked) else getattr(event, "who", None)
