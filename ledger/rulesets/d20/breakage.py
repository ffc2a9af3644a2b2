"""Decides whether a weapon breaks by accident, after a fumble or a kill."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.checks import Check
from ledger.core.decision import Decision
from ledger.core.dice_supply import Ask, Called
from ledger.dice.formula import D20, Dice
from ledger.game.attack.attempts import BreakageTested, PassedOver
from ledger.game.hands.losing import WeaponBroke, lose_weapon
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


def _fits_no_other_die(value: Called) -> bool:
    """Return True if a typed face is too high for anything but the d1000.

    Players often roll damage along with the d20. After a fumble, that spare die would nearly always break the weapon.
    """
    return isinstance(value, int) and value > D20.sides


def risk(decision: Decision, swing: Swing) -> None:
    """Roll for the attacker's weapon to break, if the rule is on and it is an ordinary melee weapon."""
    weapon, item, attacker, target = swing.weapon, swing.arm.item, swing.attacker, swing.target
    if not swing.rules.settings.breakage or swing.missile or weapon is None or item is None:
        return
    if item.plus:
        decision.emit(PassedOver("breakage", "magic_weapon", attacker.id, target.id))
        return
    figures = (weapon.length_in, weapon.weight_lb, hardness(_ac_struck(swing)))
    roll = decision.ask(Ask("breakage", attacker.id, attacker.name, _D1000, takes_bare=_fits_no_other_die))
    ruling = check(*figures, swing.rules.settings.breakage_scale).judge(roll)
    decision.emit(BreakageTested(attacker.id, target.id, item.name, *figures, ruling))
    if ruling.passed:
        lose_weapon(decision, WeaponBroke(attacker.id, item, swing.arm.hand))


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
