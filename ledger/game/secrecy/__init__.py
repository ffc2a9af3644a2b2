"""The reducer for what has been kept from the players. It is for their view, and bears on no ruling."""

from ledger.game.secrecy import attacks, belongings, fund, health, lurkers, rulebook, unseen
from ledger.kernel.records import Version
from ledger.model.state import Secrets, State


def secrets_after(before: State, after: State, version: Version) -> Secrets:
    """Return what is secret once an action has taken the campaign from `before` to `after`."""
    secrets = unseen.track(before.secrets, before, version)
    secrets = lurkers.track(secrets, before, version)
    secrets = attacks.track(secrets, before, version)
    secrets = belongings.track(secrets, before, after, version)
    secrets = fund.track(secrets, before, version)
    secrets = health.track(secrets, version)
    return rulebook.track(secrets, before, after, version)
