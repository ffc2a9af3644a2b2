"""The rule for each event. The plain ones are here, and the files beside this add the rest."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from ledger.model import events as e
from ledger.views.audience.seen import only
from ledger.views.audience.witness import Witness

E = TypeVar("E", bound=e.Event)
Rule: TypeAlias = Callable[[Witness, E], e.Event | None]

UNHARMED = "unharmed"
"""They see that it did nothing, and not what would."""


def hidden(witness: Witness, event: e.Event) -> None:
    return None


def _public(names: str = "") -> Rule[Any]:
    return lambda witness, event: only(event, names)


def _if_seen(names: str = "") -> Rule[Any]:
    return lambda witness, event: only(event, f"who {names}") if witness.sees(event.who) else None


def _if_known(names: str) -> Rule[Any]:
    return lambda witness, event: only(event, f"who {names}") if witness.knows(event.who) else None


RULES: dict[type, Rule[Any]] = {
    e.Founded: _public("name"),
    e.SessionBegan: _public("title date"),
    e.SessionEnded: _public(),
    e.FightBegan: _public("title"),
    e.Noted: _public("text"),
    e.ChoiceMade: _public("choice"),
    e.Left: _if_seen("absence"),
    e.Tallied: _if_known("word amount why"),
    e.TurnExplored: _public(),
    e.Rested: _public("slept"),
    e.ItemUsed: _if_seen("item"),
    e.Prepared: _if_known("spells"),
    e.Shared: _if_known("share modifiers"),
    e.Routed: _if_seen(),
    e.Recovered: _if_seen(),
    e.WoundsClosed: _if_seen("how"),
    e.HandsSwitched: _if_seen(),
    e.StanceTaken: _if_seen("stance"),
    e.PointsSpent: _if_seen("defense"),
    **dict.fromkeys((e.LogBegun, e.Declared, e.WrittenOut, e.ChoiceOffered), hidden),
    **dict.fromkeys((e.ReachLost, e.RoundSpent, e.PointsGained), hidden),
    **dict.fromkeys((e.TablesAdopted, e.EntriesLoaded, e.RoomPlanned, e.RoomDropped, e.RoomMet), hidden),
    **dict.fromkeys((e.Reminded, e.Scarred), hidden),
    **dict.fromkeys((e.TableChosen, e.WanderingChecked, e.WanderersCame, e.Reacted), hidden),
}


def on(*kinds: type[e.Event]) -> Callable[[Rule[Any]], Rule[Any]]:
    def register(rule: Rule[Any]) -> Rule[Any]:
        RULES.update(dict.fromkeys(kinds, rule))
        return rule

    return register
