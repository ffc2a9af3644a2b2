"""Gathers the facts about one blow that the d20 rules need."""

from msgspec import Struct

from ledger.core.blow import Arm, Blow
from ledger.model.attack import AttackDetails
from ledger.model.combatant import Combatant
from ledger.model.rulebook import D20Rules, Weapon
from ledger.model.rulings import Modifier, total_of
from ledger.model.standing import Change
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
    changes: tuple[Change, ...] = ()
    stray: bool = False

    @property
    def blow(self) -> Blow:
        return Blow(self.attacker, self.target, self.arm, self.command, self.changes, self.stray)


def is_missile(rules: D20Rules, blow: Blow) -> bool:
    weapon = weapon_of(rules, blow.arm.item)
    return blow.command.range is not None or (weapon is not None and weapon.use == "missile")


def swing_of(rules: D20Rules, blow: Blow) -> Swing:
    weapon, command, missile = weapon_of(rules, blow.arm.item), blow.command, is_missile(rules, blow)
    defenses = armor_class(rules, blow.target, missile, command.formation, weapon, blow.changes)
    if command.ac_mod:
        defenses += (Modifier("gm", -command.ac_mod),)
    return Swing(
        rules,
        blow.attacker,
        blow.target,
        blow.arm,
        command,
        weapon,
        missile,
        defenses,
        total_of(defenses),
        blow.changes,
        blow.stray,
    )
