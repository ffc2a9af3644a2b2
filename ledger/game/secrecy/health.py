"""Tracks how much of foes' health the GM shows."""

from msgspec.structs import replace

from ledger.game.foe_health import FoeHealthShown
from ledger.kernel.records import Version
from ledger.model.state import Secrets


def track(secrets: Secrets, version: Version) -> Secrets:
    """Return the secrets with the GM's latest choice."""
    for event in version.events:
        if type(event) is FoeHealthShown:
            secrets = replace(secrets, foe_health=event.shown)
    return secrets
