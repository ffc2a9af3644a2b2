"""The base class of the game's events, and ready-made methods for the plain ones."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from ledger.kernel.events import Event
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.model.words import listed

if TYPE_CHECKING:
    from ledger.core.narrator import Narrator
    from ledger.core.redactor import Redactor
    from ledger.core.said import Said


class GameEvent(Event, frozen=True):
    """Something that happened in the game. It cannot be declared without `apply`, `for_players` and `tell`."""

    warehouse_table: ClassVar[str | None] = None
    """The raw table that it becomes a row of, if `stats` and `sql` count it."""

    def __init_subclass__(cls) -> None:
        if missing := [name for name in ("apply", "for_players", "tell") if name not in vars(cls)]:
            raise TypeError(f"The event {cls.__name__} lacks {listed(missing)}.")

    def apply(self, state: State) -> State:
        """Return the state after the event. This is the reducer: it applies what was recorded, and consults no rule."""
        raise NotImplementedError

    def for_players(self, redactor: "Redactor", /) -> Event | None:
        """Return a copy with only the fields that players may know, or None to hide it all."""
        raise NotImplementedError

    def tell(self, narrator: "Narrator") -> Iterable["Said"]:
        """Yield the sentences that describe the event."""
        raise NotImplementedError


def replay(state: State, events: Iterable[Event]) -> State:
    """Return the state after some events. The kernel's own events change nothing."""
    for event in events:
        if isinstance(event, GameEvent):
            state = event.apply(state)
    return state


def changes_nothing(self: GameEvent, state: State) -> State:
    """Return the state unchanged. Use it as the `apply` of an event that only records working."""
    return state


def not_told(self: GameEvent, narrator: "Narrator") -> Iterable["Said"]:
    """Return no sentences. Use it as the `tell` of an event that goes without saying, or that another event tells."""
    return ()


def hidden(self: GameEvent, redactor: "Redactor") -> Event | None:
    """Return None. Use it as the `for_players` of an event that players never see."""
    return None


def public(fields: str = "") -> Callable[[Any, "Redactor"], Event | None]:
    """Return a `for_players` that always shows those fields."""
    return lambda event, redactor: _shown(event, fields, redactor)


def public_if_seen(fields: str = "") -> Callable[[Any, "Redactor"], Event | None]:
    """Return a `for_players` that shows `who` and those fields, if players can see that combatant."""
    return lambda event, redactor: _shown(event, f"who {fields}", redactor) if redactor.sees(event.who) else None


def public_if_known(fields: str) -> Callable[[Any, "Redactor"], Event | None]:
    """Return a `for_players` that shows `who` and those fields, if players know that combatant's figures."""
    return lambda event, redactor: _shown(event, f"who {fields}", redactor) if redactor.knows(event.who) else None


def _shown(event: Any, fields: str, redactor: "Redactor") -> Event:
    """Return the event with only those fields. If `roll` or `ruling` is among them, its dice become public too."""
    if "roll" in fields.split():
        redactor.show(event.roll)
    if "ruling" in fields.split():
        redactor.whole(event.ruling)
    seen: Event = only(event, fields)
    return seen
