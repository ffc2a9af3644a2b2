"""Who is in the story, what they have, and their experience."""

from typing import Literal

from ledger.model.combatant import Absence, Hands, Sheet
from ledger.model.events.event import Event
from ledger.model.rulings import Modifier
from ledger.model.value import Id


class Joined(Event, frozen=True, tag="Joined"):
    who: Id
    sheet: Sheet
    hands: Hands
    hp: int


class SheetRevised(Event, frozen=True, tag="SheetRevised"):
    who: Id
    sheet: Sheet


class HpRuled(Event, frozen=True, tag="HpRuled"):
    who: Id
    change: int


class Left(Event, frozen=True, tag="Left"):
    who: Id
    absence: Absence
    together: bool = False
    """With the whole of their side."""


class Returned(Event, frozen=True, tag="Returned"):
    who: Id


class WrittenOut(Event, frozen=True, tag="WrittenOut"):
    """Gone for good, so that the state does not grow with the dead."""

    who: Id


class Revealed(Event, frozen=True, tag="Revealed"):
    """One who was secret until they left the stage is secret no more, and nor is their part in the past."""

    who: Id
    name: str


class Tallied(Event, frozen=True, tag="Tallied"):
    who: Id
    word: str
    amount: int
    why: Literal["tally", "award", "drain", "so far", "gift"] = "tally"


class Counted(Event, frozen=True, tag="Counted"):
    """Things gained, handed over or used up."""

    who: Id
    item: str
    change: int


class Awarded(Event, frozen=True, tag="Awarded"):
    """Each one's share follows."""

    foes: int
    foes_xp: int
    gp: int
    gp_xp: int
    other_xp: int
    on_stage: tuple[Id, ...]
    """Those of the foes whom no fight's end has counted."""


class Shared(Event, frozen=True, tag="Shared"):
    """The XP that is tallied is the share and its modifiers."""

    who: Id
    share: int
    modifiers: tuple[Modifier, ...]


class LevelGained(Event, frozen=True, tag="LevelGained"):
    """The revised sheet comes first."""

    who: Id
    roll: str | None
    modifiers: tuple[Modifier, ...]
    hp: int
