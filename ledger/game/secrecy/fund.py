"""Tracks what the players believe is in the party's fund, once it has been changed in secret."""

from msgspec.structs import replace

from ledger.game.money.purses import PurseChanged
from ledger.kernel.records import Version
from ledger.model.money import added
from ledger.model.state import Secrets, State


def track(secrets: Secrets, before: State, version: Version) -> Secrets:
    """Return the secrets with an open action's changes added to the players' record, and a secret one's left out."""
    for event in version.events:
        if isinstance(event, PurseChanged) and event.who is None:
            if secrets.fund is None and version.declared.remarks.secret:
                secrets = replace(secrets, fund=before.fund)
            elif secrets.fund is not None and not version.declared.remarks.secret:
                secrets = replace(secrets, fund=added(secrets.fund, event.change_to(secrets.fund)))
    return secrets
