"""The details of a combatant that were given to `add` or `set`."""

from typing import Any

from msgspec import UNSET, UnsetType

from ledger.kernel.values import Value
from ledger.model.combatant import Item, Standing
from ledger.model.effects import Spell


class Grasp(Value, frozen=True):
    """A change of what is in the hands. UNSET leaves a hand alone, and None empties it."""

    main: Item | UnsetType | None = UNSET
    offhand: Item | UnsetType | None = UNSET
    two_hands: bool | None = None


class HpChange(Value, frozen=True):
    """A gain or loss of hp, counted from what there is when the command is decided."""

    amount: str
    loss: bool = False


class Kit(Value, frozen=True):
    """Some of one thing that a newcomer brings."""

    thing: str | Item
    count: int
    charges: str = ""
    """The number or dice of each one's charges."""


class Details(Value, frozen=True):
    """The details that were given to `add` or `set`. Those that were not given are None or empty."""

    sheet: dict[str, Any] = {}
    """Fields of the sheet, as JSON."""
    grasp: Grasp = Grasp()
    carry: tuple[Item, ...] = ()
    hp: str | None = None
    ac: int | None = None
    damage: str | None = None
    standing: Standing | None = None
    earned: int | None = None
    """XP so far."""
    kit: tuple[Kit, ...] = ()
    spells: tuple[Spell, ...] = ()
    """Those that they have prepared."""


class Newcomer(Value, frozen=True, rename={"details": "particulars"}):
    """One combatant to add, or with `count` several alike."""

    name: str
    count: str | None
    details: Details
