"""Reduces an action's events to plain facts, by which two versions of it can be compared."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ledger.core.rolls import Rolled
from ledger.game.attack.attempts import ManeuverTried
from ledger.game.attack.blows import Attacked
from ledger.game.bleeding import WoundOpened
from ledger.game.effects.drain import Drained
from ledger.game.hands.losing import WeaponBroke
from ledger.game.harm import Collapsed, Damaged, Died, Healed, KnockedOut, Routed
from ledger.game.money.purses import PurseChanged
from ledger.game.morale import MoraleChecked
from ledger.game.saves import SaveRolled
from ledger.game.supplies import Counted
from ledger.game.tallies import Tallied
from ledger.kernel.events import Event
from ledger.model.ids import Id
from ledger.model.rulings import Ruling

_FATES: dict[type, str] = {
    Died: "death",
    KnockedOut: "knockout",
    Collapsed: "collapse",
    WoundOpened: "wound",
    WeaponBroke: "breakage",
    Routed: "rout",
    Drained: "drain",
}
_LONE_ROLLS = ("roll", "initiative", "duration", "hd", "count", "reaction", "turning", "surprise", "wandering")
"""Purposes of rolls that no other fact here stands for."""


class About(NamedTuple):
    """Whom a fact is about, and for a blow which of theirs it is."""

    who: str | None
    blow: int = 0


class Fact(NamedTuple):
    """The key of one outcome, such as the damage of someone's second blow."""

    about: About
    kind: str
    detail: str = ""
    """The item that is counted, or the purpose of a roll."""
    number: int = 1
    """Where one action has several of the same."""


Outcomes = dict[Fact, int | bool | Id]


def outcomes_of(events: Iterable[Event]) -> Outcomes:
    """Return each fact with its value, in the order of the events."""
    found: Outcomes = {}
    rolls: dict[str | None, Rolled] = {}
    seen = Counter[object]()

    def another(about: About, kind: str, value: int | bool | Id | None, detail: str = "") -> None:
        seen[about, kind, detail] += 1
        if value is not None:
            found[Fact(about, kind, detail, seen[about, kind, detail])] = value

    def add_up(about: About, kind: str, amount: int, detail: str = "") -> None:
        if amount:
            found[Fact(about, kind, detail)] = int(found.get(Fact(about, kind, detail), 0)) + amount

    def judged(about: About, kind: str, ruling: Ruling) -> None:
        another(about, "roll", rolls[ruling.roll].total if ruling.roll in rolls else None, kind)
        another(about, kind, ruling.passed)

    for event in events:
        match event:
            case Rolled():
                rolls[event.id] = event
                if event.purpose in _LONE_ROLLS:
                    another(About(event.roller), "roll", event.total, event.purpose)
            case Attacked():
                seen[event.who] += 1
                another(blow := About(event.who, seen[event.who]), "target", event.target)
                judged(blow, "attack", event.ruling)
            case ManeuverTried():
                judged(About(event.who, seen[event.who]), event.maneuver, event.ruling)
            case Damaged(cause="attack" | "offhand", by=by) if seen[by]:
                add_up(About(by, seen[by]), "damage", event.amount)
            case Damaged():
                add_up(About(event.who), "damage", event.amount)
            case Healed():
                add_up(About(event.who), "healing", event.amount)
            case SaveRolled():
                judged(About(event.who), "save", event.ruling)
            case MoraleChecked():
                judged(About(event.who), "morale", event.ruling)
            case Counted():
                add_up(About(event.who), "count", event.change, event.item)
            case PurseChanged():
                for coin, change in event.change.items():
                    add_up(About(event.who), "count", change, coin)
            case Tallied():
                add_up(About(event.who), "count", event.amount, event.word)
            case Died() | KnockedOut() | Collapsed() | WoundOpened() | WeaponBroke() | Routed() | Drained():
                found[Fact(About(event.who), _FATES[type(event)])] = True
    return found
