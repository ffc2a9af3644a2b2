"""Computes the chances of a blow, from the same checks that will judge it."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from ledger.core.damage_plan import DamagePlan
from ledger.dice.chances import spread
from ledger.model.attack import MANEUVERS
from ledger.rulesets.d20 import immunity, maneuvers, second_weapon, specials, to_hit
from ledger.rulesets.d20.swing import Swing


def of_hit(swing: Swing) -> Fraction:
    """Return the chance that the blow hits."""
    sure = to_hit.without_a_roll(swing)
    return Fraction(sure.passed) if sure else to_hit.check(swing).chance


def given_hit(swing: Swing, plan: DamagePlan | None) -> dict[str, Fraction | str]:
    """Return each manoeuvre's and special's chance if the blow hits, or the reason why it cannot apply.

    This is for before the attack roll, so it allows for a second weapon that hurts the target first.
    """
    chances = after_hit(swing, plan)
    for share, hp in _second_weapon_first(swing):
        hurt = after_hit(replace(swing, target=replace(swing.target, hp=hp)), plan) if hp > 0 else {}
        for rule, plain in after_hit(swing, plan).items():
            so_far, then = chances[rule], hurt.get(rule)
            if isinstance(plain, Fraction) and isinstance(so_far, Fraction):
                chances[rule] = so_far + share * ((then if isinstance(then, Fraction) else 0) - plain)
    return chances


def after_hit(swing: Swing, plan: DamagePlan | None) -> dict[str, Fraction | str]:
    """Return each manoeuvre's and special's chance once the blow has hit, or the reason why it cannot apply."""
    aim, chances = swing.command.aim, dict[str, Fraction | str]()
    for maneuver in MANEUVERS:
        reason = maneuvers.bar(swing, maneuver, aim) if maneuvers.in_force(swing.rules.settings, maneuver) else "off"
        chances[maneuver] = reason or maneuvers.check(swing, maneuver, aim, swing.command.maneuver_mod).chance
    own = specials.of_weapon(swing.rules, swing.weapon)
    for special in specials.by_family().values():
        if special.rule.when == "after hit":
            chance = specials.chance_on_a_hit(special, swing, plan) if special is own else "off"
            chances[special.key] = Fraction(0) if chance == "would_kill" else chance
    return chances


def _second_weapon_first(swing: Swing) -> Iterator[tuple[Fraction, int]]:
    """Yield each way that the second weapon can land first: its share of all hits, and the hp left."""
    extra, check = second_weapon.extra_blow(swing), to_hit.check(swing)
    if (
        not extra
        or to_hit.without_a_roll(swing)
        or not (check.chance and check.passes(extra.natural))
        or immunity.proof(extra.swing)
    ):
        return
    ways, out_of = spread(check.dice)
    for chance, _, amount in extra.plan.outcomes():
        yield Fraction(ways.get(extra.natural, 0), out_of) * chance / check.chance, swing.target.hp - amount
