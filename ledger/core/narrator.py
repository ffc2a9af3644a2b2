"""Walks through one action's events for their sentences. Secrets have been cut before anything gets here."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias, TypeVar

from ledger.core.event_index import EventIndex
from ledger.core.rolls import Rolled
from ledger.core.said import Said
from ledger.core.transition import GameTransition
from ledger.kernel.events import Event
from ledger.model.combatant import Combatant
from ledger.model.redacted import SOMETHING, has_figures, has_hp
from ledger.text.lines import Tone, roster

E = TypeVar("E", bound=Event)
R = TypeVar("R")


Naming: TypeAlias = Callable[[Sequence[Combatant]], str]
"""Gives the words for one combatant or several."""


def by_name(group: Sequence[Combatant]) -> str:
    """Return the group's names, with several unseen members counted together."""
    unseen = group.count(SOMETHING)
    if unseen < 2:
        return roster(one.name for one in group)
    return roster([*(one.name for one in group if one != SOMETHING), f"{unseen} things unseen"])


class Narrator:
    """Iterates over an action's events. `before` and `after` are the states on either side of the current one."""

    def __init__(self, step: GameTransition, naming: Naming = by_name) -> None:
        self.step, self.naming = step, naming
        self.command = step.command
        self._applied = list(step.applied_events())
        self.events = [each.event for each in self._applied]
        self.rolls = {event.id: event for event in self.events if isinstance(event, Rolled)}
        self.before = self.after = step.before
        self.at = 0
        self.index = EventIndex(self.events)
        self._before_run: Event | None = None
        self._worked_out: dict[object, Any] = {}

    def __iter__(self) -> Iterator[Event]:
        for at, applied in enumerate(self._applied):
            self.at, self.before, self.after = at, applied.before, applied.after
            if at and type(applied.event) is not type(self.events[at - 1]):
                self._before_run = self.events[at - 1]
            yield applied.event

    def one(self, who: str | None) -> Combatant:
        """Return a combatant as the event finds them, or SOMETHING if they are unseen or written out."""
        return self.before.find(who) or self.after.find(who) or SOMETHING

    def now(self, who: str) -> Combatant:
        """Return a combatant as the event leaves them."""
        return self.after.find(who) or SOMETHING

    def name(self, who: str | None) -> str:
        return self.naming([self.one(who)])

    def roller(self, roller: str | None) -> str | None:
        """Return a combatant's name, or the side or other name that a roll has in place of an id."""
        return self.name(roller) if roller == SOMETHING.id or self.after.find(roller) else roller

    def has_figures(self, *group: str) -> bool:
        """Return True if the audience knows the figures of all of them."""
        return has_figures(*map(self.one, group))

    def has_hp(self, who: str) -> bool:
        """Return True if the audience knows their hit points."""
        return has_hp(self.one(who))

    def about(self, who: str, text: str, tone: Tone = "plain") -> Iterator[Said]:
        """Yield a sentence that begins with a combatant's name, and goes on with the text."""
        yield Said(text, tone, self.one(who))

    def all_of(self, kind: type[E]) -> list[E]:
        return self.index.all(kind)

    def once(self, work_out: Callable[["Narrator"], R]) -> R:
        """Return something about the whole action that many of its events need, working it out only once."""
        if work_out not in self._worked_out:
            self._worked_out[work_out] = work_out(self)
        result: R = self._worked_out[work_out]
        return result

    def last_roll(self, purpose: str) -> Rolled | None:
        """Return the roll for that purpose, if only events of the current kind have come since."""
        last = self._before_run
        return last if isinstance(last, Rolled) and last.purpose == purpose else None

    def next_of(self, kind: type[E]) -> E | None:
        """Return the event that comes next, rolls aside, if it is of that kind."""
        later = (self.events[at] for at in range(self.at + 1, len(self.events)))
        following = next((each for each in later if not isinstance(each, Rolled)), None)
        return following if isinstance(following, kind) else None
