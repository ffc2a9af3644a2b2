"""The history as corrected: which versions are live, and in what order."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from heapq import merge
from operator import attrgetter

from ledger.history.corrections import switches
from ledger.history.fold import Step, fold
from ledger.model.events import Corrected, Key, Place
from ledger.model.progress import Progress, quietly
from ledger.model.record import Head, Record, Version
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.rules.reducers import REDUCER_VERSION
from ledger.store import snapshots
from ledger.store.faults import Damage
from ledger.store.log import Log
from ledger.store.snapshots import Snapshot

BEGINNING = Snapshot(Head(), State())
_ACTIONS_KEPT = 64
_PLACE = attrgetter("place")


class History:
    """The log as far as one head. Later events do not disturb it, so it needs no lock."""

    def __init__(self, log: Log, head: Head, progress: Progress = quietly) -> None:
        self.log = log
        self.head = head
        self.progress = progress
        self._corrections: tuple[int, list[tuple[Record, Corrected]]] = (head.seq, [])
        """Those after that `seq`. They are read once, and only as far back as they are asked for."""
        self.versions_of = lru_cache(maxsize=_ACTIONS_KEPT)(self._read_versions)

    # In the order written

    def written(self, since: int = 0, indexed: Container[int] | None = None) -> Iterator[tuple[int, Version]]:
        """Every version and correction, each with its last `seq`."""
        for seq, version in self.log.versions(since, self.head.seq):
            self.progress(seq)
            if not version.is_play and version.correction:
                # The index of corrections says what is live, and no hash covers it.
                indexed = self.corrections(since) if indexed is None else indexed
                if version.action not in indexed:
                    raise Damage(f"correction #{version.action} is missing from the index")
            yield seq, version

    def backwards(self) -> Iterator[Version]:
        """Play and corrections, latest first. What an amendment put in is part of that amendment."""
        for action in range(self.head.action, 0, -1):
            version = self.log.version((action, 1))
            if version.is_play or version.correction:
                yield version

    def corrections(self, since: int = 0) -> dict[int, Corrected]:
        """By their own action numbers."""
        read_from, found = self._corrections
        if since < read_from:
            self._corrections = since, (found := [*self.log.corrections(since, read_from), *found])
        return {record.action: event for record, event in found if record.seq > since}

    def passes_through(self, head: Head) -> bool:
        """Another log's head is not on the way, nor is that of a write which was rolled back."""
        with suppress(Damage):
            return head.seq <= self.head.seq and self.log.head_at(head.seq) == head
        return False

    def when_written(self, seq: int) -> "History":
        """The history just after the command that wrote this event."""
        end = next(record.seq for record in self.log.records(seq - 1, self.head.seq) if record.ends)
        then = History(self.log, self.log.head_at(end), self.progress)
        read_from, found = self._corrections
        if read_from < end:
            then._corrections = read_from, [each for each in found if each[0].seq <= end]
        return then

    # Where to start from

    def cached(self, early_enough: Callable[[Snapshot], bool] = lambda snapshot: True) -> Iterator[Snapshot]:
        """Newest first. The first is found in doubling strides and then by halves, so that few are read."""
        seqs = [seq for seq in reversed(snapshots.seqs(self.log)) if seq <= self.head.seq]

        @cache
        def fitting(at: int) -> Snapshot | None:
            found = snapshots.load(self.log, REDUCER_VERSION, seqs[at])
            return found if found and found.as_of <= self.head.seq and early_enough(found) else None

        far = 1
        while far < len(seqs) and not fitting(far - 1):
            far *= 2
        first = bisect_left(range(len(seqs)), True, far // 2, min(far, len(seqs)), key=lambda at: bool(fitting(at)))
        return filter(None, map(fitting, range(first, len(seqs))))

    def holds(self, start: Snapshot) -> bool:
        """Whether no correction that it has not seen reaches back behind it."""
        unseen = switches(self.corrections(max(start.head.seq, start.as_of)).values())
        inserted = self._inserted(start) if unseen else {}
        last = start.head.action
        return all(action > last and inserted.get(action, (action,)) > (last,) for action, _ in unseen)

    def _inserted(self, start: Snapshot) -> dict[int, Place]:
        """The places of the actions that amendments have put in since. Any other action's place is its number."""
        amendments = (each for each in self.corrections(start.head.seq).values() if each.kind == "amend")
        firsts = (key for each in amendments for key in each.restore if key[1] == 1)
        return {key[0]: self.log.version(key).place for key in firsts}

    def resume(self, starts: Iterable[Snapshot]) -> Snapshot:
        """The first of these snapshots that still holds, or else the beginning."""
        return next(filter(self.holds, starts), BEGINNING)

    # In the order of play

    def steps(self, start: Snapshot = BEGINNING, everything: bool = False) -> Iterator[Step]:
        """What is live after a snapshot that holds. `everything` adds what is struck out, and the corrections."""
        steps = self._folded(start, everything)
        return steps if everything else (step for step in steps if not (step.struck or step.version.correction))

    def _folded(self, start: Snapshot, everything: bool) -> Iterator[Step]:
        corrections = self.corrections(start.head.seq)
        mentioned = switches(corrections.values())
        if any(action < 1 for action, _ in mentioned):
            raise Damage("a correction names an action that cannot exist")
        restored = {key for each in corrections.values() for key in each.restore if everything or mentioned[key]}
        put_in = self._put_in(restored, start)
        written = (each for _, each in self.written(start.head.seq, corrections) if each.is_play or each.correction)
        return fold(start.state, merge(written, put_in, key=_PLACE), lambda each: not mentioned.get(each.key, True))

    def _put_in(self, restored: Iterable[Key], start: Snapshot) -> Iterator[Version]:
        """What amendments wrote, which the log does not hold in the order of play. Each is read when it is reached."""
        inserted, last = self._inserted(start), start.head.action
        keys = (key for key in restored if key[0] > last and (key[1] > 1 or key[0] in inserted))
        placed = sorted((inserted.get(key[0], (key[0],)), key) for key in keys)
        versions = (self.log.version(key) for place, key in placed if place > (last,))
        return (version for version in versions if not version.is_play)

    def state(self, start: Snapshot = BEGINNING) -> State:
        # A correction is a step too: with --re it answers a ruling, and the state keeps that.
        last = deque(self._folded(start, everything=False), maxlen=1)
        return last[0].after if last else start.state

    def now(self) -> State:
        """The same state, reached from the cache."""
        return self.state(self.resume(self.cached()))

    def steps_from(self, version: Version, everything: bool = False) -> Iterator[Step]:
        """A version, and all that comes after it."""
        start = self.resume(self.cached(lambda snapshot: snapshot.head.action < version.place[0]))
        steps = self.steps(start, everything)
        first = next((step for step in steps if step.version.key == version.key), None)
        if first is None:
            raise Damage(f"action #{version.action} is not where the index says")
        yield first
        yield from steps

    # One action

    def _read_versions(self, action: int) -> list[tuple[int, Version]]:
        """Each with the `seq` at which it opens."""
        if not 1 <= action <= self.head.action:
            raise Refusal(f"There is no action #{action}.", f"They run from 1 to {self.head.action}; see `log`.")
        found = [(seq, version) for seq, version in self.log.versions_of(action) if seq <= self.head.seq]
        if not found or [version.version for _, version in found] != list(range(1, len(found) + 1)):
            raise Damage(f"action #{action} cannot be found")
        return found

    def live_version(self, action: int) -> Version | None:
        versions = self.versions_of(action)
        mentioned = switches(self.corrections(versions[0][0]).values())
        if (action, len(versions) + 1) in mentioned:
            raise Damage(f"the latest version of action #{action} cannot be found")
        return next((version for _, version in versions if mentioned.get(version.key, version.is_play)), None)

    def step(self, action: int) -> Step:
        """An action in the history as it stands: its live version, or else its last."""
        version = self.live_version(action) or self.versions_of(action)[-1][1]
        return next(self.steps_from(version, everything=True))
