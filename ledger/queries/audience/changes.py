"""Finds what a correction changed: each action, as it was and as it became."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from ledger.core.transition import Change, GameTransition
from ledger.game.domain import GAME
from ledger.kernel.events import Corrected
from ledger.kernel.fold import DoesNotFollow, apply
from ledger.kernel.records import Version
from ledger.queries.outcomes import outcomes_of
from ledger.store.history import CampaignHistory


def changes_made(
    history: CampaignHistory, correction: Corrected, step_of: Callable[[int], GameTransition]
) -> Iterator[Change]:
    """Yield the change to its subject, and to each other action that came, went or had another outcome.

    Both sides are placed in the history as it stands now, and a side that is no longer live is marked as struck.
    """
    struck, restored = dict(correction.strike), dict(correction.restore)
    for action in dict.fromkeys([correction.of, *sorted({*struck, *restored})]):
        old, new = (
            history.log.version((action, keys[action])) if action in keys else None for keys in (struck, restored)
        )
        if old and new and action != correction.of and outcomes_of(old.events) == outcomes_of(new.events):
            continue
        if old or new:
            now = step_of(action)
            yield Change(_placed(old, now), _placed(new, now))


def _placed(version: Version | None, now: GameTransition) -> GameTransition | None:
    """Return a version as a transition from the state in which its action now begins."""
    if version is None:
        return None
    if version.key == now.version.key and not now.struck:
        return now
    try:
        return replace(apply(GAME, now.before, version), struck=True)
    except DoesNotFollow:
        # Those whom it was about have since been amended away, so there is nothing to tell of it.
        return GameTransition(replace(version, events=()), now.before, now.before, struck=True)
