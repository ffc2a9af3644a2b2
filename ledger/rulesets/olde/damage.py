"""Works out damage, and how much of it armour stops."""

from functools import partial

from msgspec.structs import replace

from ledger.core.blow import Blow, BlowInHand
from ledger.core.damage_plan import DamagePlan, added_by_rules, halving
from ledger.core.decision import Decision, amount_of
from ledger.dice.formula import Formula, exploding
from ledger.dice.notation import parse
from ledger.game.attack.attempts import PassedOver
from ledger.game.attack.damage import deal, dealt, plan_the_hit, roll_damage
from ledger.model.rulebook import OldeRules
from ledger.model.rulings import Modifier, Ruling, modifiers
from ledger.model.standing import Change
from ledger.rulesets.olde import opposed, stats


def weapon_dice(rules: OldeRules, blow: Blow) -> Formula | None:
    """Return the blow's exploding damage dice, or None for a fist."""
    own, weapon = blow.arm.strike or blow.arm.item, opposed.weapon_of(rules, blow)
    stated = blow.command.damage or (own and own.damage) or (weapon and weapon.damage)
    return exploding(parse(stated)) if stated else None


def plan(rules: OldeRules, blow: Blow, on_a_hit: tuple[Change, ...]) -> DamagePlan:
    """Return how a hit's damage is worked out, before a bare-handed blow is halved and armour takes its share."""
    dice, changes = weapon_dice(rules, blow), blow.changes + on_a_hit + halving(blow.command)
    terms = modifiers(
        magic=blow.arm.item.plus if blow.arm.item else 0,
        brawn_minimum=-opposed.too_heavy_by(rules, blow),
        attack_kind=rules.attacks[blow.command.kind or opposed.USUAL_KIND].damage,
    )
    terms += added_by_rules(changes) + modifiers(gm=blow.command.damage_mod)
    dice = stats.effect_dice(rules, blow.attacker.sheet.brawn) if dice is None else dice
    return DamagePlan(dice, terms, blow.command.times, Modifier("no_damage", 0)).with_rules(changes)


def deal_damage(decision: Decision, rules: OldeRules, in_hand: BlowInHand, ruling: Ruling) -> bool:
    """Roll the damage of a hit, and deal what gets through the armour. Return False if a rule stopped it."""
    blow = in_hand.blow
    planned = plan_the_hit(decision, in_hand, partial(plan, rules, blow))
    assert planned is not None
    roll = roll_damage(decision, in_hand, planned)
    if roll and weapon_dice(rules, blow) is None:
        planned = replace(planned, terms=modifiers(brawling=-(amount_of(roll) // 2)) + planned.terms)
    force = dealt(decision, blow, planned, roll)
    soaked = min(force.amount, _protection(decision, rules, blow, ruling))
    return deal(
        decision, in_hand, replace(force, amount=force.amount - soaked, soaked=soaked, element=blow.command.element)
    )


def _protection(decision: Decision, rules: OldeRules, blow: Blow, ruling: Ruling) -> int:
    """Return how much damage the target's armour stops. A hit by a wide enough margin bypasses it."""
    target, armor = blow.target, stats.armor_of(rules, blow.target)
    if armor is None or target.sheet.armor is None:
        return 0
    if ruling.total is None or ruling.needs is None:
        if ruling.roll:
            decision.emit(PassedOver("bypass", "face_unknown", blow.attacker.id, target.id))
    elif ruling.total - ruling.needs >= (rules.base.bypass_helm if target.sheet.helm else rules.base.bypass):
        decision.emit(PassedOver("olde_armor", "bypassed", blow.attacker.id, target.id))
        return 0
    return max(0, armor.value + target.sheet.armor.plus)
