"""Decides which snapshots to take. They only save replaying, so none is ever a reason to refuse a command."""

from collections.abc import Iterator
from contextlib import suppress

from ledger.kernel import snapshots
from ledger.kernel.faults import Damage
from ledger.kernel.history import History
from ledger.kernel.snapshots import Snapshot
from ledger.kernel.transition import S, T

_REFILL_EVERY = 100
"""In actions."""


def take_snapshot(history: History[S, T], state: S) -> None:
    """Store the state at the head, and fill any stretch before it that has no valid snapshots."""
    latest = history.first_valid(each for each in history.stored_snapshots() if each.head != history.head)
    new = [*snapshots_along(history, latest), Snapshot(history.head, state)]
    snapshots.save(history.log, new, latest.head.seq)


def snapshots_along(history: History[S, T], start: Snapshot[S]) -> Iterator[Snapshot[S]]:
    """Yield snapshots at intervals between `start` and the head, of the history as it is now corrected."""
    due = start.head.action + _REFILL_EVERY
    if due >= history.head.action:
        return
    with suppress(Damage):
        for step in history.steps(start):
            action = step.version.action
            if step.version.order_key == (action,) and due <= action < history.head.action:
                opens, first = history.versions_of(action)[0]
                head = history.log.head_at(opens + len(first.events))
                yield Snapshot(head, step.after, as_of=history.head.seq)
                due = action + _REFILL_EVERY
