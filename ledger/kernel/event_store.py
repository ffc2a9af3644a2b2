"""The loop of event sourcing: load the state, let the domain decide, append the events."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import chain
from typing import Generic

from ledger.kernel import corrections
from ledger.kernel.events import Command, Correct, Corrected, Declared, Event, Remarks
from ledger.kernel.fold import apply
from ledger.kernel.history import History
from ledger.kernel.log import Log
from ledger.kernel.progress import Watcher, unwatched
from ledger.kernel.records import Version
from ledger.kernel.refusal import Refusal
from ledger.kernel.snapshots import Snapshot
from ledger.kernel.taking_snapshots import take_snapshot
from ledger.kernel.transition import S, T

SNAPSHOT_EVERY = 200
"""In events. It bounds what a command must replay, however long the log."""
_STATES_IN_MEMORY = 8


class EventStore(Generic[S, T]):
    """An open log and its latest state. Threads may share one: they take turns on the connection's lock."""

    def __init__(self, log: Log[S, T], watch: Watcher = unwatched) -> None:
        self.log = log
        self.domain = log.domain
        self.watch = watch
        self.last_recorded: int | None = None
        """The number of the last action that was recorded through this object."""
        self._recent: deque[Snapshot[S]] = deque(maxlen=_STATES_IN_MEMORY)
        """The latest states, newest first. An undo, or another writer's action, is replayed from one of them."""
        self._snapshot_seq: int | None = None
        """The `seq` of the latest stored snapshot that is known to be valid."""
        self._request: str | None = None

    def close(self) -> None:
        self.log.database.close()

    # Loading

    def history(self) -> History[S, T]:
        return History(self.log, self.log.head())

    def state(self) -> S:
        return self.latest().state

    def latest(self) -> Snapshot[S]:
        """Return the head and its state, with whatever any other writer has appended."""
        with self.log.database.lock:
            head = self.log.head()
            if not self._recent or self._recent[0].head != head:
                with self.watch("Replaying", head.seq) as progress:
                    history = History(self.log, head, progress)
                    in_memory = (each for each in self._recent if history.passes_through(each.head))
                    start = history.first_valid(chain(in_memory, history.stored_snapshots()))
                    self._recent.appendleft(Snapshot(head, history.state(start)))
                if self._snapshot_seq is None or start.head.seq < self._snapshot_seq:
                    self._snapshot_seq = start.head.seq
            return self._recent[0]

    # Appending

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock, and record all that is done inside together or not at all. It may be nested."""
        with self.log.database.lock:
            if self.log.database.in_transaction:
                yield
            else:
                with self.log.writing():
                    yield

    @contextmanager
    def answering(self, request: str | None) -> Iterator[None]:
        """As `writing`, and mark what is recorded with the id of the request that asked for it."""
        with self.writing():
            self._request = request
            try:
                yield
            finally:
                self._request = None

    def append(
        self, line: str, command: Command, remarks: Remarks, events: tuple[Event, ...], script: str | None = None
    ) -> T:
        """Record a command and its events as the next action. Decide it inside the same `writing` block."""
        with self.writing():
            before, action = self.state(), self.log.head().action + 1
            recorded, played = now()
            declared = Declared(line, command, remarks, (action,), self.domain.revision, script, self._request)
            version = Version(action, 1, self.played_at(played, before, events), declared, events)
            step = apply(self.domain, before, version)
            self.log.append([version], recorded)
            self.last_recorded = action
            self._recent.appendleft(Snapshot(self.log.head(), step.after))
            self._snapshot_if_due()
            return step

    def played_at(self, local_time: str, before: S, events: tuple[Event, ...]) -> str:
        """Return the time at which an action counts as having happened. A domain may know better than the clock."""
        return local_time

    def check_reference(self, remarks: Remarks) -> None:
        """Refuse remarks that answer an action which does not exist."""
        if remarks.answers is not None and not 1 <= remarks.answers <= self.log.head().action:
            raise Refusal(f"There is no action #{remarks.answers} for --re to answer.", "Find its number with `log`.")

    # Correcting

    def undo(self, line: str, remarks: Remarks, is_typo: bool = True) -> T:
        """Strike out the latest action, or reverse the latest amendment."""
        with self.writing():
            action = corrections.to_undo(self.history().backwards())
            target = None if action is None else self.log.version((action, 1))
            if target is None or target.declared.command.permanent:
                raise Refusal("There is nothing to undo.", "The campaign is back at its beginning.")
            amendment = target.correction
            strike, restore = (amendment.restore, amendment.strike) if amendment else ((target.key,), ())
            typos = self.domain.typos(map(self.log.version, strike), map(self.log.version, restore)) if is_typo else ()
            undone = Corrected("undo", target.action, strike, restore, typos)
            return self.correct(line, corrections.as_secret_as(remarks, target), undone)

    def redo(self, line: str, remarks: Remarks) -> T:
        """Reverse the latest undo."""
        with self.writing():
            undo = corrections.to_redo(self.history().backwards())
            if undo is None:
                raise Refusal("There is nothing to redo.", "`redo` brings back an `undo`, until there is new play.")
            target = self.log.version((undo.of, 1))
            typos = target.correction.typos if target.correction else ()
            redone = Corrected("redo", undo.of, undo.restore, undo.strike, typos)
            return self.correct(line, corrections.as_secret_as(remarks, target), redone)

    def correct(self, line: str, remarks: Remarks, correction: Corrected, versions: Sequence[Version] = ()) -> T:
        """Append any new versions, and then the correction that makes them live."""
        with self.writing():
            self.check_reference(remarks)
            before = self.state()
            action = max([self.log.head().action, *(version.action for version in versions)]) + 1
            recorded, played = now()
            declared: Declared = Declared(line, Correct(), remarks, (), self.domain.revision, request=self._request)
            version = Version(action, 1, played, declared, (correction,))
            self.log.append([*versions, version], recorded)
            self.last_recorded = action
            step = self.domain.transition(version, before, self.state())
            self._snapshot_if_due()
            return step

    def _snapshot_if_due(self) -> None:
        head, state, _ = self._recent[0]
        if head.seq - (self._snapshot_seq or 0) >= SNAPSHOT_EVERY:
            with self.watch("Replaying", head.seq) as progress:
                take_snapshot(History(self.log, head, progress), state)
            self._snapshot_seq = head.seq


def now() -> tuple[str, str]:
    """Return the time in UTC and the local time, as they are stored."""
    time = datetime.now(UTC).replace(microsecond=0)
    return f"{time.isoformat()[:19]}Z", time.astimezone().isoformat()
