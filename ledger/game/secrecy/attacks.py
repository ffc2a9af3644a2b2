"""Tracks which of each foe's natural attacks the players have seen it make."""

from msgspec.structs import replace

from ledger.game.attack.blows import Attacked
from ledger.game.combatants.joining import WrittenOut
from ledger.kernel.records import Version
from ledger.model.combatant import PARTY
from ledger.model.state import Secrets, State


def track(secrets: Secrets, before: State, version: Version) -> Secrets:
    """Return the secrets with the attacks that were made in the open added to those seen."""
    changed: dict[str, tuple[str, ...]] = {}
    for event in version.events:
        if type(event) is Attacked and not version.declared.remarks.secret:
            sheet = before.on_stage[event.who].sheet
            seen = changed.get(event.who) or secrets.attacks_seen.get(event.who, ())
            if sheet.side == PARTY or sheet.secret or event.weapon in seen:
                continue
            if any(strike.name == event.weapon and not strike.armed for strike in sheet.strikes):
                changed[event.who] = (*seen, event.weapon)
        elif type(event) is WrittenOut and event.who in secrets.attacks_seen:
            changed[event.who] = ()
    if not changed:
        return secrets
    return replace(secrets, attacks_seen={who: seen for who, seen in (secrets.attacks_seen | changed).items() if seen})
