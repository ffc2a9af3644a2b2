"""The fold: versions of actions, applied one after another. All state is made here, for play and for looking back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from ledger.model.combatant import XP, Combatant
from ledger.model.commands import Award, GainLevel, Tally, Tell
from ledger.model.events import Event, Tallied
from ledger.model.record import Version
from ledger.model.state import State
from ledger.rules.reducers import after, evolve
from ledger.store.faults import Damage


class When(NamedTuple):
    session: int
    fight: int | None
    round: int | None
    rules: int
    played: str
    clock: int
    turns: int
    """These two as the action leaves them."""


class Beat(NamedTuple):
    """One event, between the states on either side of it."""

    event: Event
    before: State
    after: State


class Step(Struct, frozen=True, gc=False):
    """A version of an action, between the states on either side of it."""

    version: Version
    before: State
    after: State
    struck: bool = False
    changes: "Callable[[], Sequence[Change]]" = tuple
    """For a correction, gives each action that it changed. A view fills this in for its audience."""

    @property
    def session(self) -> int:
        """Between sessions, experience and what is told belong to the one just ended, and the rest to the next."""
        latest = self.after.session.number
        return latest if self.in_session or (latest and _looks_back(self.version)) else latest + 1

    @property
    def in_session(self) -> bool:
        return self.before.session.open or self.after.session.open

    @property
    def played(self) -> str:
        """On the session's date as it now stands, since that may have been amended."""
        return on_the_day(self.version.played, self.before, self.after)

    @property
    def fight(self) -> int | None:
        return self.after.fight.number if self.before.fight.open or self.after.fight.open else None

    @property
    def round(self) -> int | None:
        return None if self.fight is None else (self.after if self.after.fight.open else self.before).round.number

    @property
    def when(self) -> When:
        state = self.after
        return When(self.session, self.fight, self.round, state.rules_number, self.played, state.clock, state.turns)

    def find(self, who: str | None) -> Combatant | None:
        """As the action leaves them or, if it writes them out, as it found them."""
        return self.after.find(who) or self.before.find(who)

    def involved(self) -> list[Combatant]:
        return [one for who in self.version.involved if (one := self.find(who))]

    def beats(self) -> Iterable[Beat]:
        state = self.before
        for event in self.version.events:
            yield Beat(event, state, state := evolve(state, event))


class Change(NamedTuple):
    """One action before and after a correction. It has no `old` if it was put in, and no `new` if it was struck out."""

    old: Step | None
    new: Step | None

    @property
    def step(self) -> Step:
        step = self.new or self.old
        assert step is not None
        return step


def _looks_back(version: Version) -> bool:
    command = version.declared.command
    if isinstance(command, Tally):
        return any(isinstance(event, Tallied) and event.word == XP for event in version.events)
    return isinstance(command, Award | GainLevel | Tell)


class DoesNotFollow(Damage):
    def __init__(self, version: Version) -> None:
        super().__init__(f"action #{version.action} does not follow from those before it")
        self.version = version


def apply(state: State, version: Version) -> Step:
    try:
        return Step(version, state, after(state, version))
    except (LookupError, ValueError):
        raise DoesNotFollow(version) from None


def fold(state: State, versions: Iterable[Version], is_struck: Callable[[Version], bool]) -> Iterator[Step]:
    """What is struck out keeps its place, and changes nothing."""
    for version in versions:
        step = Step(version, state, state, struck=True) if is_struck(version) else apply(state, version)
        yield step
        state = step.after


def on_the_day(time: str, before: State, after: State) -> str:
    """With its session's date, if that has one: a session may be typed up later."""
    session = after.session if after.session.open else before.session
    return session.date + time[10:] if session.open and session.date else time
