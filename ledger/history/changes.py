"""What a correction changed: each action, as it was and as it became."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from ledger.history.fold import Change, DoesNotFollow, Step, apply
from ledger.history.history import History
from ledger.model.events import Corrected
from ledger.model.outcomes import outcomes_of
from ledger.model.record import Version


def changes_made(history: History, correction: Corrected, step_of: Callable[[int], Step]) -> Iterator[Change]:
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


def _placed(version: Version | None, now: Step) -> Step | None:
    if version is None:
        return None
    if version.key == now.version.key and not now.struck:
        return now
    try:
        return replace(apply(now.before, version), struck=True)
    except DoesNotFollow:
        # Those whom it was about have since been amended away, so there is nothing to tell of it.
        return Step(replace(version, events=()), now.before, now.before, struck=True)
