"""One action, told event by event. It tells whatever it is given: secrets are gone before they get here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, TypeVar

from ledger.history.fold import Step
from ledger.model.combatant import Combatant
from ledger.model.event_index import EventIndex
from ledger.model.events import Damaged, Event, Joined, Overruled, Rolled
from ledger.views.audience.seen import SOMETHING, has_figures
from ledger.views.text.lines import Tone, roster

E = TypeVar("E", bound=Event)


class Said(NamedTuple):
    """Neighbours that differ only in whom they are about become one line."""

    text: str
    tone: Tone = "plain"
    about: Combatant | None = None


Naming: TypeAlias = Callable[[Sequence[Combatant]], str]
"""Gives the words for one combatant or several."""


def by_name(group: Sequence[Combatant]) -> str:
    unseen = group.count(SOMETHING)
    if unseen < 2:
        return roster(one.name for one in group)
    return roster([*(one.name for one in group if one != SOMETHING), f"{unseen} things unseen"])


class Narrator:
    """Where the telling has got to: `before` and `after` are the states on either side of the event in hand."""

    def __init__(self, step: Step, naming: Naming = by_name) -> None:
        self.step, self.naming = step, naming
        self.command = step.version.declared.command
        self._beats = list(step.beats())
        self.events = [beat.event for beat in self._beats]
        self.rolls = {event.id: event for event in self.events if isinstance(event, Rolled)}
        self.before = self.after = step.before
        self.at = 0
        self._before_run: Event | None = None
        self.index = EventIndex(self.events)

    def __iter__(self) -> Iterator[Event]:
        for self.at, (event, self.before, self.after) in enumerate(self._beats):  # noqa: B020
            if self.at and type(event) is not type(self.events[self.at - 1]):
                self._before_run = self.events[self.at - 1]
            yield event

    def one(self, who: str | None) -> Combatant:
        """As the event finds them. Whoever lit a fire or opened a wound may since have been written out."""
        return self.before.find(who) or self.after.find(who) or SOMETHING

    def now(self, who: str) -> Combatant:
        """As it leaves them."""
        return self.after.find(who) or SOMETHING

    def name(self, who: str | None) -> str:
        return self.naming([self.one(who)])

    def roller(self, roller: str | None) -> str | None:
        """A combatant's name, or the side or other name that stands in a roll in place of an id."""
        return self.name(roller) if roller == SOMETHING.id or self.after.find(roller) else roller

    def has_figures(self, *group: str) -> bool:
        return has_figures(*map(self.one, group))

    def about(self, who: str, text: str, tone: Tone = "plain") -> Iterator[Said]:
        """Said after their name."""
        yield Said(text, tone, self.one(who))

    def all_of(self, kind: type[E]) -> list[E]:
        return self.index.all(kind)

    @cached_property
    def bleeding(self) -> dict[str, list[Damaged]]:
        """Each point that is bled, by who bled it."""
        found: dict[str, list[Damaged]] = {}
        for event in self.all_of(Damaged):
            if event.cause == "bleeding":
                found.setdefault(event.who, []).append(event)
        return found

    @cached_property
    def overruled(self) -> dict[str, list[Overruled]]:
        """By rule."""
        found: dict[str, list[Overruled]] = {}
        for event in self.all_of(Overruled):
            found.setdefault(event.rule, []).append(event)
        return found

    @cached_property
    def hp_rolls(self) -> dict[str | None, Rolled]:
        """The rolls for hit points, by whose they are."""
        return {roll.roller: roll for roll in self.rolls.values() if roll.purpose == "hp"}

    @cached_property
    def last_of_each_kind(self) -> dict[str | None, Joined]:
        """Of each kind of monster that joins, the last to do so."""
        return {event.sheet.kind: event for event in self.all_of(Joined)}

    def last_roll(self, purpose: str) -> Rolled | None:
        """If nothing but events like the one in hand has come between."""
        last = self._before_run
        return last if isinstance(last, Rolled) and last.purpose == purpose else None

    def next_of(self, kind: type[E]) -> E | None:
        """The event that comes next, rolls aside, if it is of that kind."""
        later = (self.events[at] for at in range(self.at + 1, len(self.events)))
        following = next((each for each in later if not isinstance(each, Rolled)), None)
        return following if isinstance(following, kind) else None


Teller: TypeAlias = Callable[[Narrator, E], Iterable[Said]]


class Tellers(dict[type, Teller[Any]]):
    """A module's sentences, by the event that each tells."""

    def __call__(self, kind: type[E]) -> Callable[[Teller[E]], Teller[E]]:
        return lambda teller: self.setdefault(kind, teller)

    def nothing(self, *kinds: type[Event]) -> None:
        """These go without saying, or are told along with another."""
        self.update(dict.fromkeys(kinds, lambda narrator, event: ()))
