"""An attack as it is asked for, and a hit that waits for its choice."""

from typing import Literal, TypeAlias

from msgspec.structs import astuple

from ledger.kernel.values import Value
from ledger.model.combatant import Item
from ledger.model.ids import Id
from ledger.model.standing import Change

Maneuver: TypeAlias = Literal["disarm", "break"]
MANEUVERS: tuple[Maneuver, ...] = ("disarm", "break")
Choice: TypeAlias = Literal["damage", "disarm", "break"]
Aim: TypeAlias = Literal["main", "offhand"]
Band: TypeAlias = Literal["short", "medium", "long"]


class AttackDetails(Value, frozen=True, tag_field="type", tag="attack"):
    """Who attacks whom, and how. It is stored just as the `attack` command is."""

    attackers: tuple[Id, ...]
    targets: tuple[Id, ...]
    using: Item | None = None
    choice: Choice | None = "damage"
    """None leaves the choice until after the hit."""
    aim: Aim = "main"
    mod: int = 0
    ac_mod: int = 0
    damage_mod: int = 0
    maneuver_mod: int = 0
    damage: str | None = None
    times: int = 1
    range: Band | int | None = None
    cover: int = 0
    formation: bool = False
    kind: str | None = None
    defense_mod: int = 0
    element: str | None = None
    half: bool = False
    readied: bool = False
    """The weapon that it is `using` is first got ready. In older logs, the hands stayed as they were."""

    def details(self) -> "AttackDetails":
        """Return these fields alone, without the command that they may be part of."""
        return AttackDetails(*astuple(self))


class Carried(Value, frozen=True):
    """What standing rules need to know of an attack when its hit is finished by a later action."""

    changes: tuple[Change, ...]
    given: tuple[str, ...]
    chosen: tuple[str, ...]


class PendingHit(Value, frozen=True):
    """A hit that waits for its attacker to choose what it does."""

    attack: AttackDetails
    natural: int | None
    carried: Carried | None = None
