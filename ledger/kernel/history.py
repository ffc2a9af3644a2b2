"""The history as corrected: which versions are live, in what order, and the state that they lead to."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from heapq import merge
from operator import attrgetter
from typing import Generic

from ledger.kernel import snapshots
from ledger.kernel.corrections import live_by_key
from ledger.kernel.events import Corrected, Key, OrderKey
from ledger.kernel.faults import Damage
from ledger.kernel.fold import fold
from ledger.kernel.log import Log
from ledger.kernel.progress import Progress, quietly
from ledger.kernel.records import Head, Record, Version
from ledger.kernel.refusal import Refusal
from ledger.kernel.snapshots import Snapshot
from ledger.kernel.transition import S, T

_ACTIONS_KEPT = 64


class History(Generic[S, T]):
    """A log as far as one head. Events that are appended later do not disturb it, so it needs no lock."""

    def __init__(self, log: Log[S, T], head: Head, progress: Progress = quietly) -> None:
        self.log = log
        self.domain = log.domain
        self.head = head
        self.progress = progress
        self.beginning = Snapshot(Head(), log.domain.initial_state)
        self._corrections: tuple[int, list[tuple[Record, Corrected]]] = (head.seq, [])
        """A `seq`, and the corrections after it. They are read only as far back as they are asked for."""
        self.versions_of = lru_cache(maxsize=_ACTIONS_KEPT)(self._read_versions)

    # Replaying

    def now(self) -> S:
        """Return the state at the head, replayed from the latest valid snapshot."""
        return self.state(self.first_valid(self.stored_snapshots()))

    def state(self, start: Snapshot[S] | None = None) -> S:
        """Return the state at the head, replayed from a valid snapshot or from the beginning."""
        start = start or self.beginning
        # Corrections are folded in too, since the state may keep their remarks.
        last = deque(self._fold(start, everything=False), maxlen=1)
        return last[0].after if last else start.state

    def steps(self, start: Snapshot[S] | None = None, everything: bool = False) -> Iterator[T]:
        """Yield a transition for each live action after `start`. `everything` adds the struck and the corrections."""
        steps = self._fold(start or self.beginning, everything)
        return steps if everything else (step for step in steps if not (step.struck or step.version.correction))

    def steps_from(self, version: Version, everything: bool = False) -> Iterator[T]:
        """Yield the transition of one version, and then all that come after it."""
        earlier = self.stored_snapshots(lambda snapshot: snapshot.head.action < version.order_key[0])
        steps = self.steps(self.first_valid(earlier), everything)
        first = next((step for step in steps if step.version.key == version.key), None)
        if first is None:
            raise Damage(f"action #{version.action} is not where the index says")
        yield first
        yield from steps

    def _fold(self, start: Snapshot[S], everything: bool) -> Iterator[T]:
        corrections = self.corrections(start.head.seq)
        live = live_by_key(corrections.values())
        if any(action < 1 for action, _ in live):
            raise Damage("a correction names an action that cannot exist")
        restored = {key for each in corrections.values() for key in each.restore if everything or live[key]}
        written = (each for _, each in self.written(start.head.seq, corrections) if each.is_original or each.correction)
        in_order = merge(written, self._written_by_amendments(restored, start), key=attrgetter("order_key"))
        return fold(self.domain, start.state, in_order, lambda each: not live.get(each.key, True))

    def _written_by_amendments(self, restored: Iterable[Key], start: Snapshot[S]) -> Iterator[Version]:
        """Yield those of the restored versions that lie out of order in the log. Each is read when it is reached."""
        inserted, last = self._inserted_since(start), start.head.action
        keys = (key for key in restored if key[0] > last and (key[1] > 1 or key[0] in inserted))
        in_order = sorted((inserted.get(key[0], (key[0],)), key) for key in keys)
        versions = (self.log.version(key) for order_key, key in in_order if order_key > (last,))
        return (version for version in versions if not version.is_original)

    def _inserted_since(self, start: Snapshot[S]) -> dict[int, OrderKey]:
        """Return the order keys of the actions that amendments have put in. Any other action's is its number."""
        amendments = (each for each in self.corrections(start.head.seq).values() if each.kind == "amend")
        firsts = (key for each in amendments for key in each.restore if key[1] == 1)
        return {key[0]: self.log.version(key).order_key for key in firsts}

    # Choosing a snapshot

    def first_valid(self, candidates: Iterable[Snapshot[S]]) -> Snapshot[S]:
        """Return the first of the snapshots that is valid, or else the beginning."""
        return next(filter(self.snapshot_is_valid, candidates), self.beginning)

    def snapshot_is_valid(self, snapshot: Snapshot[S]) -> bool:
        """Return False if a later correction changed an action that the snapshot covers."""
        changed = live_by_key(self.corrections(max(snapshot.head.seq, snapshot.as_of)).values())
        inserted = self._inserted_since(snapshot) if changed else {}
        last = snapshot.head.action
        return all(action > last and inserted.get(action, (action,)) > (last,) for action, _ in changed)

    def stored_snapshots(
        self, early_enough: Callable[[Snapshot[S]], bool] = lambda snapshot: True
    ) -> Iterator[Snapshot[S]]:
        """Yield the stored snapshots that are early enough, newest first."""
        seqs = [seq for seq in reversed(snapshots.seqs(self.log)) if seq <= self.head.seq]

        @cache
        def fitting(at: int) -> Snapshot[S] | None:
            found = snapshots.load(self.log, seqs[at])
            return found if found and found.as_of <= self.head.seq and early_enough(found) else None

        # The first is found in doubling strides and then by halves, so that few are read.
        far = 1
        while far < len(seqs) and not fitting(far - 1):
            far *= 2
        first = bisect_left(range(len(seqs)), True, far // 2, min(far, len(seqs)), key=lambda at: bool(fitting(at)))
        return filter(None, map(fitting, range(first, len(seqs))))

    # One action

    def step(self, action: int) -> T:
        """Return the transition of an action's live version or, if it has none, of its last."""
        version = self.live_version(action) or self.versions_of(action)[-1][1]
        return next(self.steps_from(version, everything=True))

    def live_version(self, action: int) -> Version | None:
        """Return the version of an action that counts now, or None if the action is struck out."""
        versions = self.versions_of(action)
        live = live_by_key(self.corrections(versions[0][0]).values())
        if (action, len(versions) + 1) in live:
            raise Damage(f"the latest version of action #{action} cannot be found")
        return next((version for _, version in versions if live.get(version.key, version.is_original)), None)

    def _read_versions(self, action: int) -> list[tuple[int, Version]]:
        """Return an action's versions, each with the `seq` of its first event."""
        if not 1 <= action <= self.head.action:
            raise Refusal(f"There is no action #{action}.", f"They run from 1 to {self.head.action}; see `log`.")
        found = [(seq, version) for seq, version in self.log.versions_of(action) if seq <= self.head.seq]
        if not found or [version.version for _, version in found] != list(range(1, len(found) + 1)):
            raise Damage(f"action #{action} cannot be found")
        return found

    # The log in the order that it was written

    def written(self, since: int = 0, indexed: Container[int] | None = None) -> Iterator[tuple[int, Version]]:
        """Yield every version and correction after a `seq`, each with the `seq` of its last event."""
        for seq, version in self.log.versions(since, self.head.seq):
            self.progress(seq)
            if not version.is_original and version.correction:
                # The index of corrections says what is live, and no hash covers it.
                indexed = self.corrections(since) if indexed is None else indexed
                if version.action not in indexed:
                    raise Damage(f"correction #{version.action} is missing from the index")
            yield seq, version

    def backwards(self) -> Iterator[Version]:
        """Yield the original actions and the corrections, latest first."""
        for action in range(self.head.action, 0, -1):
            version = self.log.version((action, 1))
            if version.is_original or version.correction:
                yield version

    def corrections(self, since: int = 0) -> dict[int, Corrected]:
        """Return the corrections after a `seq`, by their own action numbers."""
        read_from, found = self._corrections
        if since < read_from:
            found = [*self.log.corrections(since, read_from), *found]
            self._corrections = since, found
        return {record.action: event for record, event in found if record.seq > since}

    def passes_through(self, head: Head) -> bool:
        """Return True if this history once ended at that head. Another log's does not, nor a rolled-back write's."""
        with suppress(Damage):
            return head.seq <= self.head.seq and self.log.head_at(head.seq) == head
        return False

    def when_written(self, seq: int) -> "History[S, T]":
        """Return the history as it was just after the command that wrote an event."""
        end = next(record.seq for record in self.log.records(seq - 1, self.head.seq) if record.ends)
        then = History(self.log, self.log.head_at(end), self.progress)
        read_from, found = self._corrections
        if read_from < end:
            then._corrections = read_from, [each for each in found if each[0].seq <= end]
        return then
