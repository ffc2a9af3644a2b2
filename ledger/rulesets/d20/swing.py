"""Gathers the facts about one blow that the d20 rules need."""

from msgspec import Struct

from ledger.core.blow import Arm, Blow
from ledger.model.attack import AttackDetails
from ledger.model.combatant import Combatant
from ledger.model.rulebook import D20Rules, Weapon
from ledger.model.rulings import Modifier, total_of
from ledger.rulesets.d20.armor_class import armor_class
from ledger.rulesets.d20.lookups import weapon_of


class Swing(Struct, frozen=True):
    """One blow, with its weapon looked up and the target's AC worked out once."""

    rules: D20Rules
    attacker: Combatant
    target: Combatant
    arm: Arm
    command: AttackDetails
    weapon: Weapon | None
    missile: bool
    defenses: tuple[Modifier, ...]
    ac: int
    """The target's total AC against this blow."""

    @property
    def element(self) -> str | None:
        return self.command.element or (self.arm.strike.element if self.arm.strike else None)


def swing_of(rules: D20Rules, blow: Blow) -> Swing:
    weapon, command = weapon_of(rules, blow.arm.item), blow.command
    missile = command.range is not None or (weapon is not None and weapon.use == "missile")
    defenses = armor_class(rules, blow.target, missile, command.formation, weapon)
    if command.ac_mod:
        defenses += (Modifier("gm", -command.ac_mod),)
    return Swing(rules, blow.attacker, blow.target, blow.arm, command, weapon, missile, defenses, total_of(defenses))
