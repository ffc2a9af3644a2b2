"""The one loop: load the state, decide, append."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ledger.dice.cup import Ask, Cup, Typed
from ledger.dice.tool import fresh_seed, seeded
from ledger.history import corrections
from ledger.history.caching import take_snapshot
from ledger.history.corrections import as_secret_as
from ledger.history.fold import Step, apply, on_the_day
from ledger.history.history import History
from ledger.language.requests import Play
from ledger.model.commands import Correct, Init
from ledger.model.events import Corrected, Declared, Remarks
from ledger.model.progress import Watcher, unwatched
from ledger.model.record import Head, Version
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.rules.decide import REVISION, decide
from ledger.rules.secrecy.audience import with_audience
from ledger.store.log import Log
from ledger.store.opening import new_log, open_log
from ledger.store.snapshots import Snapshot

SNAPSHOT_EVERY = 200
"""Events. It bounds what a command must replay, however long the log."""
_STATES_IN_HAND = 8


class Recorded(NamedTuple):
    step: Step
    head: Head
    notes: list[str]


class Rolling(NamedTuple):
    """How an action gets the dice that were not typed on its line."""

    seed: str | None = None
    answers: tuple[Typed, ...] = ()
    holds_back: Callable[[Ask], bool] = lambda ask: ask.own


class Campaign:
    """Threads may share one. They take turns on the connection's lock, as processes do on the file's."""

    def __init__(self, log: Log, watch: Watcher = unwatched) -> None:
        self.log = log
        self.watch = watch
        self._in_hand = deque[Snapshot](maxlen=_STATES_IN_HAND)
        """The latest states, newest first. An undo, or another writer's action, is replayed from one of them."""
        self._cached_to: int | None = None
        """The `seq` of the latest stored snapshot that is known to hold."""
        self._request: str | None = None
        self.last_recorded: int | None = None
        """The number of the last action that was recorded through this object."""

    @classmethod
    def open(cls, path: Path, watch: Watcher = unwatched) -> "Campaign":
        return cls(open_log(path), watch)

    @classmethod
    @contextmanager
    def founding(cls, path: Path) -> Iterator["Campaign"]:
        """A campaign waiting for its `init`. If anything goes wrong there is no file."""
        with new_log(path) as log:
            log.begin(*_now())
            yield cls(log)

    def close(self) -> None:
        self.log.database.close()

    # Load

    def history(self) -> History:
        return History(self.log, self.log.head())

    def state(self) -> State:
        return self.latest().state

    def latest(self) -> Snapshot:
        """Up to date, whoever has written since."""
        with self.log.database.lock:
            head = self.log.head()
            if not self._in_hand or self._in_hand[0].head != head:
                with self.watch("Replaying", head.seq) as progress:
                    history = History(self.log, head, progress)
                    in_hand = (each for each in self._in_hand if history.passes_through(each.head))
                    start = history.resume(chain(in_hand, history.cached()))
                    self._in_hand.appendleft(Snapshot(head, history.state(start)))
                self._cached_to = start.head.seq if self._cached_to is None else min(self._cached_to, start.head.seq)
            return self._in_hand[0]

    # Decide

    def act(self, request: Play, rolling: Rolling = Rolling(), script: str | None = None) -> Recorded:  # noqa: B008
        with self.writing():
            before, action = self.state(), self.log.head().action + 1
            self.check_reference(request.remarks)
            command, typed, notes = request.resolve(before)
            remarks = with_audience(before, command, request.remarks)
            tool = seeded(rolling.seed or fresh_seed(), str(action))
            cup = Cup(f"{action}.1", typed, spare=list(rolling.answers), tool=tool, holds_back=rolling.holds_back)
            decision = decide(before, command, cup, action, remarks)
            recorded, local = _now()
            declared = Declared(request.line, command, remarks, (action,), REVISION, script, self._request)
            version = Version(action, 1, on_the_day(local, before, decision.state), declared, decision.events)
            self.log.append([version], recorded)
            self.last_recorded = action
            step = apply(before, version)
            self._in_hand.appendleft(Snapshot(self.log.head(), step.after))
            self._snapshot_if_due()
            return Recorded(step, self.log.head(), [*notes, *decision.notes, *cup.advice()])

    def check_reference(self, remarks: Remarks) -> None:
        if remarks.answers is not None and not 1 <= remarks.answers <= self.log.head().action:
            raise Refusal(f"There is no action #{remarks.answers} for --re to answer.", "Find its number with `log`.")

    def undo(self, line: str, remarks: Remarks, rolled: bool = False) -> Recorded:
        with self.writing():
            action = corrections.to_undo(self.history().backwards())
            target = None if action is None else self.log.version((action, 1))
            if target is None or isinstance(target.declared.command, Init):
                raise Refusal("There is nothing to undo.", "The campaign is back at its beginning.")
            amendment = target.correction
            strike, restore = (amendment.restore, amendment.strike) if amendment else ((target.key,), ())
            typos = () if rolled else corrections.typos(map(self.log.version, strike), map(self.log.version, restore))
            undone = Corrected("undo", target.action, strike, restore, typos)
            return self.correct(line, as_secret_as(remarks, target), undone)

    def redo(self, line: str, remarks: Remarks) -> Recorded:
        with self.writing():
            undo = corrections.to_redo(self.history().backwards())
            if undo is None:
                raise Refusal("There is nothing to redo.", "`redo` brings back an `undo`, until there is new play.")
            target = self.log.version((undo.of, 1))
            typos = target.correction.typos if target.correction else ()
            redone = Corrected("redo", undo.of, undo.restore, undo.strike, typos)
            return self.correct(line, as_secret_as(remarks, target), redone)

    # Append

    def correct(self, line: str, remarks: Remarks, correction: Corrected, versions: Sequence[Version] = ()) -> Recorded:
        """Writes any new versions, and the correction that switches them in."""
        with self.writing():
            self.check_reference(remarks)
            before = self.state()
            action = max([self.log.head().action, *(version.action for version in versions)]) + 1
            recorded, played = _now()
            version = Version(
                action,
                1,
                played,
                Declared(line, Correct(), remarks, (), REVISION, request=self._request),
                (correction,),
            )
            self.log.append([*versions, version], recorded)
            self.last_recorded = action
            step = Step(version, before, self.state())
            self._snapshot_if_due()
            return Recorded(step, self.log.head(), [])

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All that is done inside is recorded together, or not at all. Inside another, it is part of that one."""
        with self.log.database.lock:
            if self.log.database.in_transaction:
                yield
            else:
                with self.log.writing():
                    yield

    @contextmanager
    def answering(self, request: str | None) -> Iterator[None]:
        """As `writing`, and what is recorded bears the request's id."""
        with self.writing():
            self._request = request
            try:
                yield
            finally:
                self._request = None

    # Keep

    def _snapshot_if_due(self) -> None:
        head, state, _ = self._in_hand[0]
        if head.seq - (self._cached_to or 0) >= SNAPSHOT_EVERY:
            with self.watch("Replaying", head.seq) as progress:
                take_snapshot(History(self.log, head, progress), state)
            self._cached_to = head.seq


def _now() -> tuple[str, str]:
    """In UTC, and in local time."""
    now = datetime.now(UTC).replace(microsecond=0)
    return f"{now.isoformat()[:19]}Z", now.astimezone().isoformat()
