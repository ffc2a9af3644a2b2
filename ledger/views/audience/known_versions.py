"""Which versions of one action the players know to have existed."""

from msgspec.structs import replace

from ledger.history.corrections import switches
from ledger.history.fold import Step
from ledger.history.history import History
from ledger.model.events import Event
from ledger.model.record import Version
from ledger.views.audience.public_events import public_events
from ledger.views.audience.sight import Sight
from ledger.views.audience.witness import Witness


def known_versions(history: History, sight: Sight, step: Step) -> list[int]:
    """Return the numbers of the versions of a step's action that players know of, in order."""
    action, found = step.version.action, history.versions_of(step.version.action)
    versions, corrections = [version for _, version in found], history.corrections(found[0][0])
    mentioned = switches(corrections.values())
    live = next((each for each in versions if mentioned.get(each.key, each.is_play)), None)
    # A version may have been struck out just to make the action secret.
    if any(each.declared.remarks.secret for each in versions):
        return [live.version] if live else []
    struck_by = {key: (number, each) for number, each in corrections.items() for key in each.strike}

    def shown(version: Version) -> list[Event]:
        return [*public_events(Witness(sight, replace(step, version=version, after=step.before))).values()]

    def is_known(version: Version, successor: Version | None) -> bool:
        if version is live:
            return True
        number, correction = struck_by[version.key]
        if history.log.version((number, 1)).declared.remarks.secret:
            return False
        # One that an amendment changed only in its hidden working was never corrected, as far as players know.
        return successor is None or correction.of == action or shown(version) != shown(successor)

    return [each.version for each, after in zip(versions, [*versions[1:], live], strict=True) if is_known(each, after)]
