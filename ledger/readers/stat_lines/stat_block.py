"""Defines what a stat line says. Whatever it does not say is None or empty."""

from dataclasses import dataclass
from typing import NamedTuple

from ledger.model.combatant import HitDice
from ledger.model.rulebook import Saves


@dataclass(frozen=True)
class PrintedAttack:
    """One attack as the stat line gives it, which is made `count` times in a routine."""

    name: str = ""
    count: int = 1
    damage: str | None = None
    riders: tuple[str, ...] = ()
    """Has a phrase for each thing that comes with a hit, such as "poison", "1d10 heat" or "hug 2d8"."""
    by_weapon: bool = False
    plus: int = 0
    """The +1 of "+1 mace". The damage is as printed, so it may include this already."""
    part: str = ""
    """The part of the body that makes the attack, such as the tail of "tail: 1 × sting"."""


Routine = tuple[PrintedAttack, ...]


class KeptText(NamedTuple):
    """Words of a stat line that gave no figure, and are kept as text."""

    kind: str
    """The kind of label that they follow, such as "special" or "move". Before any label it is "name"."""
    label: str
    """The label as it was written. It is empty if its own figure was read, and these words came after that."""
    text: str

    def __str__(self) -> str:
        return f"{self.label}{self.text}".strip(" :")


@dataclass(frozen=True)
class StatBlock:
    """The figures, attacks and leftover words of one monster's stat line."""

    ac: int | None = None
    """This is a descending AC."""
    hit_dice: HitDice | None = None
    stars: int = 0
    hp: tuple[str, ...] = ()
    """Holds one number or dice formula, or else a number for each monster."""
    thac0: int | None = None
    saves: Saves | None = None
    save_as: str | None = None
    class_name: str | None = None
    level: int | None = None
    morale: int | None = None
    xp: int | None = None
    routines: tuple[Routine, ...] = ()
    """The usual routine comes first, and then its alternatives.

    An attack that is printed once is the same object in each.
    """
    kept: tuple[KeptText, ...] = ()
    notes: tuple[str, ...] = ()
    """Tells the GM of any reading that might be wrong."""

    def text_of(self, kind: str) -> str:
        """Return all the text that was kept after this kind of label."""
        return "; ".join(each.text for each in self.kept if each.kind == kind)
