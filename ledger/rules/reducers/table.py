"""The reducer for each event. The files beside this add theirs with `on`."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from ledger.model import events as e
from ledger.model.state import State

E = TypeVar("E", bound=e.Event)
Reducer: TypeAlias = Callable[[State, E], State]
_WORKING = (
    *(e.Rolled, e.PassedOver, e.Overruled, e.OpeningFound, e.ManeuverTried, e.SpecialTried, e.BreakageTested),
    *(e.SaveRolled, e.MoraleChecked, e.PowerTried, e.Spared, e.Reminded, e.ItemUsed, e.TurningTried),
    *(e.WanderingChecked, e.WanderersCame, e.Reacted, e.Shared),
)
_ABOUT_THE_LOG = (e.LogBegun, e.Declared, e.Corrected, e.Noted)
REDUCERS: dict[type, Reducer[Any] | None] = dict.fromkeys((*_WORKING, *_ABOUT_THE_LOG))
"""For every event. None for one that changes nothing, such as the working behind an outcome."""


def on(kind: type[E]) -> Callable[[Reducer[E]], Reducer[E]]:
    def register(reducer: Reducer[E]) -> Reducer[E]:
        REDUCERS[kind] = reducer
        return reducer

    return register
