"""Finds which versions of one action the players know to have existed."""

from msgspec.structs import replace

from ledger.core.knowledge import Knowledge
from ledger.core.redactor import Redactor
from ledger.core.transition import GameTransition
from ledger.kernel.corrections import live_by_key
from ledger.kernel.events import Event
from ledger.kernel.records import Version
from ledger.queries.audience.public_transitions import public_events
from ledger.store.history import CampaignHistory


def known_versions(history: CampaignHistory, knowledge: Knowledge, step: GameTransition) -> list[int]:
    """Return the numbers of the versions of a step's action that players know of, in order."""
    action, found = step.version.action, history.versions_of(step.version.action)
    versions, corrections = [version for _, version in found], history.corrections(found[0][0])
    mentioned = live_by_key(corrections.values())
    live = next((each for each in versions if mentioned.get(each.key, each.is_original)), None)
    # A version may have been struck out just to make the action secret.
    if any(each.declared.remarks.secret for each in versions):
        return [live.version] if live else []
    struck_by = {key: (number, each) for number, each in corrections.items() for key in each.strike}

    def shown(version: Version) -> list[Event]:
        return [*public_events(Redactor(knowledge, replace(step, version=version, after=step.before))).values()]

    def is_known(version: Version, successor: Version | None) -> bool:
        if version is live:
            return True
        number, correction = struck_by[version.key]
        if history.log.version((number, 1)).declared.remarks.secret:
            return False
        # One that an amendment changed only in its hidden working was never corrected, as far as players know.
        return successor is None or correction.of == action or shown(version) != shown(successor)

    return [each.version for each, after in zip(versions, [*versions[1:], live], strict=True) if is_known(each, after)]
