"""The check for a weapon that may break by accident. specials.toml says when it is made."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.checks import Check
from ledger.dice.formula import Dice
from ledger.model.combatant import Item
from ledger.model.rulebook import D20Rules
from ledger.model.rulings import Modifier
from ledger.rulesets.d20.armor_class import of_armor_alone
from ledger.rulesets.d20.swing import Swing

_D1000 = Dice(1, 1000)


def hardness(ac: int) -> int:
    """Return how hard a target of this AC is on weapons, from 1 to 4."""
    return 1 if ac >= 8 else 2 if ac >= 6 else 3 if ac >= 4 else 4


def _ac_struck(swing: Swing) -> int:
    """Return the AC that decides the target's hardness: its total, or its armour's alone."""
    return swing.ac if swing.rules.settings.breakage_by == "ac" else of_armor_alone(swing.rules, swing.target.sheet)


def check(length_in: int, weight_lb: int, hardness: int, scale: int) -> Check:
    """Return the d1000 check that breaks the weapon if it passes."""
    return Check(_D1000, (), (Modifier("breakage", length_in * hardness * scale // (100 * weight_lb)),), under=True)


def check_for(swing: Swing) -> tuple[tuple[int, int, int], Check] | None:
    """Return the weapon's length and weight and the target's hardness, with their check. None if it has no row."""
    if swing.weapon is None:
        return None
    figures = (swing.weapon.length_in, swing.weapon.weight_lb, hardness(_ac_struck(swing)))
    return figures, check(*figures, swing.rules.settings.breakage_scale)


class D20Breakage(NamedTuple):
    """Answers questions about this rule under one rulebook."""

    rules: D20Rules

    @property
    def is_on(self) -> bool:
        return self.rules.settings.breakage

    @property
    def scale(self) -> int:
        return self.rules.settings.breakage_scale

    def can_break(self, item: Item) -> bool:
        return not item.plus and item.name in self.rules.weapons

    def chance(self, length_in: int, weight_lb: int, hardness: int, scale: int) -> Fraction:
        return check(length_in, weight_lb, hardness, scale).chance

    def turned_on(self, scale: int) -> D20Rules:
        return replace(self.rules, settings=replace(self.rules.settings, breakage=True, breakage_scale=scale))

    def turned_off(self) -> D20Rules:
        settings = replace(self.rules.settings, breakage=False, breakage_scale=1, breakage_by="ac")
        return replace(self.rules, settings=settings)
