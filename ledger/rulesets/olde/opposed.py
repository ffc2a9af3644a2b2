"""Builds and judges an attack, which is the attacker's Check against the defender's."""

from fractions import Fraction

from msgspec import Struct

from ledger.core.blow import Blow
from ledger.core.changes import summed_terms
from ledger.core.rolls import Rolled
from ledger.dice.chances import beats_by
from ledger.dice.formula import Formula
from ledger.model.rulebook import OldeRules, OldeWeapon
from ledger.model.rulings import Modifier, Ruling, modifiers, parts, total_of
from ledger.rulesets.olde import stats

USUAL_KIND = "normal"


class OpposedCheck(Struct, frozen=True):
    """The dice and modifiers of both sides. The attack hits if its total equals or beats the defence's."""

    attack: Formula
    bonuses: tuple[Modifier, ...]
    defense: Formula
    guards: tuple[Modifier, ...]

    @property
    def chance(self) -> Fraction:
        return beats_by(self.attack, self.defense, total_of(self.guards) - total_of(self.bonuses))

    def judge(self, attack: Rolled, defense: Rolled | None) -> Ruling:
        """Return the ruling on the two rolls. There is no defence roll if the outcome was announced."""
        total = _total(attack, self.bonuses)
        needs = _total(defense, self.guards) if defense else None
        passed = bool(attack.outcome) if total is None or needs is None else total >= needs
        opposed_by = defense.id if defense else None
        return Ruling(attack.id, self.bonuses, total, needs, self.guards, passed, parts(self.chance), False, opposed_by)


def _total(roll: Rolled, terms: tuple[Modifier, ...]) -> int | None:
    """Return the roll's total with its modifiers. An announced total already includes them."""
    return roll.total + total_of(terms) if roll.faces and roll.total is not None else roll.total


def weapon_of(rules: OldeRules, blow: Blow) -> OldeWeapon | None:
    return rules.weapons.get(blow.arm.name) if blow.arm.item else None


def in_two_hands(blow: Blow) -> bool:
    return blow.arm.hand == "main" and blow.attacker.hands.two_hands


def too_heavy_by(rules: OldeRules, blow: Blow) -> int:
    """Return how many points of Brawn the attacker lacks for the weapon, in the grip that they use."""
    weapon = weapon_of(rules, blow)
    if weapon is None:
        return 0
    return max(0, (weapon.min_two_hands if in_two_hands(blow) else weapon.min_one_hand) - blow.attacker.sheet.brawn)


def check(rules: OldeRules, blow: Blow) -> OpposedCheck:
    """Return the opposed check for a blow."""
    attacker, target, command, weapon = blow.attacker, blow.target, blow.command, weapon_of(rules, blow)
    by_brawn = weapon is None or weapon.check == "brawn"
    bonuses = modifiers(
        training=attacker.sheet.training.get(weapon.category, 0) if weapon else 0,
        magic=blow.arm.item.plus if blow.arm.item else 0,
        brawn_minimum=-too_heavy_by(rules, blow),
        heavy_armor=-stats.burden(attacker, stats.armor_of(rules, attacker)) if by_brawn else 0,
        heavy_shield=-stats.burden(attacker, stats.shield_of(rules, attacker)),
        attack_kind=rules.attacks[command.kind or USUAL_KIND].attack,
    )
    bonuses += summed_terms("to hit", 0, blow.changes) + modifiers(gm=command.mod)
    shield = stats.shield_of(rules, target)
    guards = modifiers(
        olde_shield=shield.value + target.hands.offhand.plus if shield and target.hands.offhand else 0,
        attack_kind=target.defense,
    )
    better = [change for change in blow.changes if change.how in ("add", "subtract")]
    guards += summed_terms("ac", 0, better) + modifiers(gm=command.defense_mod + command.ac_mod)
    stat = attacker.sheet.brawn if by_brawn else stats.finesse(rules, attacker)
    defense = stats.check_dice(rules, stats.finesse(rules, target))
    return OpposedCheck(stats.check_dice(rules, stat), () if blow.stray else bonuses, defense, guards)
