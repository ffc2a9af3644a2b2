"""Replays each version in the history that was live when it was written, which corrections may since have changed."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.kernel.corrections import earliest_change, live_by_key
from ledger.kernel.faults import Damage
from ledger.kernel.fold import apply
from ledger.kernel.history import History
from ledger.kernel.records import Version
from ledger.kernel.snapshots import Snapshot
from ledger.kernel.transition import S, T

_SNAPSHOT_EVERY = 20
"""In actions. These snapshots are kept in memory, since an audit trusts no stored one."""


def as_written(history: History[S, T], start: Snapshot[S] | None = None) -> Iterator[tuple[int, T]]:
    """Yield a version's transition when it is written, and again when a correction restores it or changes its past.

    Each comes with the number of the action that was then being written.
    """
    start = start or history.beginning
    log, state, latest, starts = history.log, start.state, start.head.action, [start]
    for seq, version in history.written(start.head.seq):
        correction = version.correction
        if not (correction or version.is_original):
            continue
        if version.action <= latest:
            raise Damage(f"action #{version.action} is out of order")
        latest = version.action
        if correction is None:
            step = apply(history.domain, state, version)
            yield latest, step
            state = step.after
            if latest % _SNAPSHOT_EVERY == 0:
                starts.append(Snapshot(log.head_at(seq), state))
            continue
        changed = earliest_change(log, latest, correction)
        while starts and (starts[-1].head.action,) >= changed:
            starts.pop()
        then = History(log, log.head_at(seq))
        base = then.first_valid(reversed(starts))
        state = base.state
        for step in then.steps(base):
            state = step.after
            if step.version.order_key >= changed:
                yield latest, step


def struck_steps(history: History[S, T], start: Snapshot[S]) -> Iterator[T]:
    """Yield each version that has been struck out since a valid snapshot, as it was when written."""
    struck = {key for key, live in live_by_key(history.corrections(start.head.seq).values()).items() if not live}
    steps = (step for _, step in as_written(history, start))
    while struck and (step := next(steps, None)):
        if step.version.key in struck:
            struck.remove(step.version.key)
            yield replace(step, struck=True)


def struck_step(history: History[S, T], version: Version) -> T:
    """Return one struck version as it was when written."""
    seq, _ = history.versions_of(version.action)[version.version - 1]
    return replace(next(history.when_written(seq).steps_from(version)), struck=True)
