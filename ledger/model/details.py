"""What `add` and `set` were told about a combatant."""

from typing import Any

from msgspec import UNSET, UnsetType

from ledger.kernel.values import Value
from ledger.model.combatant import Item, Standing


class Grasp(Value, frozen=True):
    """A change of what is in the hands. UNSET leaves a hand alone, and None empties it."""

    main: Item | UnsetType | None = UNSET
    offhand: Item | UnsetType | None = UNSET
    two_hands: bool | None = None


class HpChange(Value, frozen=True):
    """So much more or less than there is when the command is decided."""

    amount: str
    loss: bool = False


class Details(Value, frozen=True):
    """As much of a combatant as `add` or `set` was told."""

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


class Newcomer(Value, frozen=True, rename={"details": "particulars"}):
    name: str
    count: str | None
    details: Details
