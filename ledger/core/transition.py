"""One action with the states before and after it, and where in the campaign it falls."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ledger.core.command import GameCommand, game_command
from ledger.core.event import GameEvent
from ledger.kernel.events import Event
from ledger.kernel.records import Version
from ledger.kernel.transition import Transition
from ledger.model.combatant import Combatant
from ledger.model.disputes import Dispute
from ledger.model.ids import Id
from ledger.model.state import State


class When(NamedTuple):
    """Where an action falls in the campaign."""

    session: int
    fight: int | None
    round: int | None
    rules: int
    played: str
    clock: int
    """This and `turns` are as the action leaves them."""
    turns: int


class AppliedEvent(NamedTuple):
    """One event, with the states before and after it."""

    event: Event
    before: State
    after: State


class GameTransition(Transition[State], frozen=True):
    """A version of an action, with the game's states before and after it."""

    changes: "Callable[[], Sequence[Change]]" = tuple
    """For a correction, gives each action that it changed. A view fills this in for its audience."""
    disputes: Callable[[], Sequence[Dispute]] = tuple
    """Likewise gives the disputes that the amendment settled, if it is one or undoes or redoes one."""

    @property
    def command(self) -> GameCommand:
        return game_command(self.version.declared)

    @property
    def session(self) -> int:
        """Return its session's number. Between sessions that is the next, unless its command says otherwise."""
        latest = self.after.session.number
        return latest if self.in_session or (latest and self.command.belongs_to_last_session()) else latest + 1

    @property
    def in_session(self) -> bool:
        return self.before.session.open or self.after.session.open

    @property
    def played(self) -> str:
        """Return when it was played, on its session's date if that has one."""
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
        """Return a combatant as the action leaves them or, if it writes them out, as it found them."""
        return self.after.find(who) or self.before.find(who)

    def involved(self) -> list[Combatant]:
        """Return the combatants whom its events name."""
        return [one for who in involved_in(self.version) if (one := self.find(who))]

    def applied_events(self) -> Iterable[AppliedEvent]:
        """Yield each of its events, with the states on either side."""
        before = self.before
        for event in self.version.events:
            after = event.apply(before) if isinstance(event, GameEvent) else before
            yield AppliedEvent(event, before, after)
            before = after


class PublicTransition(GameTransition, frozen=True, kw_only=True):
    """A transition as players know it. Its events no longer add up to its states, so it brings each event's own."""

    public_events: Callable[[], Iterable[AppliedEvent]] = tuple
    unseen: frozenset[Id] = frozenset()
    """Whom SOMETHING stands for in it, if they have been revealed since. Any who has not is still SOMETHING."""

    def applied_events(self) -> Iterable[AppliedEvent]:
        return self.public_events()


class Change(NamedTuple):
    """One action before and after a correction. It has no `old` if it was put in, and no `new` if it was struck out."""

    old: GameTransition | None
    new: GameTransition | None

    @property
    def step(self) -> GameTransition:
        step = self.new or self.old
        assert step is not None
        return step


def involved_in(version: Version) -> list[Id]:
    """Return those whom a version's events name, in order."""
    named = (getattr(event, role, None) for event in version.events for role in ("who", "target", "by"))
    return [who for who in dict.fromkeys(named) if who]


def on_the_day(time: str, before: State, after: State) -> str:
    """Return the time on its session's date, if that has one, since a session may be typed up later."""
    session = after.session if after.session.open else before.session
    return session.date + time[10:] if session.open and session.date else time
