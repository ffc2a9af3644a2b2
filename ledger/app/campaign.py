"""An open campaign: the kernel's event store, with the game's way of deciding a new action."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ledger.app.disputable import check_disputable
from ledger.core.command import GameCommand
from ledger.core.dice_supply import Ask, DiceSupply, Typed
from ledger.core.event import replay
from ledger.core.transition import GameTransition, on_the_day
from ledger.declaring.requests import Play
from ledger.dice.tool import fresh_seed, seeded
from ledger.game.deciding import decide
from ledger.game.disputes import RaiseDispute
from ledger.game.sessions import SessionBegan
from ledger.kernel import event_store
from ledger.kernel.event_store import EventStore
from ledger.kernel.events import Event, Remarks
from ledger.kernel.progress import Watcher, unwatched
from ledger.kernel.records import Head
from ledger.model.state import State
from ledger.store.opening import new_log, open_log


class Recorded(NamedTuple):
    """An action that has just been appended, with advice for the GM."""

    step: GameTransition
    head: Head
    notes: list[str]


class Rolling(NamedTuple):
    """How an action gets the dice that were not typed on its line."""

    seed: str | None = None
    answers: tuple[Typed, ...] = ()
    holds_back: Callable[[Ask], bool] = lambda ask: ask.own
    declined: frozenset[str] | None = None
    """The choices that someone has said no to, or None if nobody is there to be asked."""
    begun_as: int | None = None
    """The number that the action would have had when it was begun. Play that gets in ahead then changes no die."""


class Rehearsed(NamedTuple):
    """An action that has been decided, and not recorded."""

    command: GameCommand
    remarks: Remarks
    events: tuple[Event, ...]
    notes: list[str]


class Campaign(EventStore[State, GameTransition]):
    @classmethod
    def open(cls, path: Path, watch: Watcher = unwatched) -> "Campaign":
        return cls(open_log(path), watch)

    @classmethod
    @contextmanager
    def founding(cls, path: Path) -> Iterator["Campaign"]:
        """Yield a new campaign that waits for its `init`. If anything goes wrong, no file is left."""
        with new_log(path) as log:
            log.begin(*event_store.now())
            yield cls(log)

    def act(self, request: Play, rolling: Rolling = Rolling(), script: str | None = None) -> Recorded:  # noqa: B008
        """Load the state, decide the command, and append its events, all under the write lock."""
        with self.writing():
            command, remarks, events, notes = self.rehearse(request, rolling)
            step = self.append(request.line, command, remarks, events, script)
            return Recorded(step, self.log.head(), notes)

    def rehearse(self, request: Play, rolling: Rolling) -> Rehearsed:
        """Decide the command as the next action, and record nothing."""
        head, state, _ = self.latest()
        action = head.action + 1
        self.check_reference(request.remarks)
        command, typed, notes = request.resolve(state)
        if isinstance(command, RaiseDispute):
            check_disputable(self.history(), state, command)
        remarks = request.remarks_for(state, command)
        tool = seeded(rolling.seed or fresh_seed(), str(rolling.begun_as or action))
        dice = DiceSupply(f"{action}.1", typed, spare=[*rolling.answers], tool=tool, holds_back=rolling.holds_back)
        decided = decide(state, command, dice, action, remarks, declined=rolling.declined)
        return Rehearsed(command, remarks, decided.events, [*notes, *decided.notes, *dice.advice()])

    def played_at(self, local_time: str, before: State, events: tuple[Event, ...]) -> str:
        opening = (event for event in events if isinstance(event, SessionBegan))
        return on_the_day(local_time, before, replay(before, opening))
