"""Works out damage, and how much of it armour stops."""

from ledger.core.blow import Blow
from ledger.core.decision import Decision, amount_of
from ledger.dice.formula import Formula, exploding
from ledger.dice.notation import parse
from ledger.game.attack.attempts import PassedOver
from ledger.game.harm import Damaged
from ledger.model.rulebook import OldeRules
from ledger.model.rulings import Modifier, Ruling, modifiers, total_of
from ledger.rulesets.olde import opposed, stats


def weapon_dice(rules: OldeRules, blow: Blow) -> Formula | None:
    """Return the blow's exploding damage dice, or None for a fist."""
    own, weapon = blow.arm.strike or blow.arm.item, opposed.weapon_of(rules, blow)
    stated = blow.command.damage or (own and own.damage) or (weapon and weapon.damage)
    return exploding(parse(stated)) if stated else None


def bonuses(rules: OldeRules, blow: Blow) -> tuple[Modifier, ...]:
    """Return what is added to the damage roll."""
    return modifiers(
        magic=blow.arm.item.plus if blow.arm.item else 0,
        brawn_minimum=-opposed.too_heavy_by(rules, blow),
        attack_kind=rules.attacks[blow.command.kind or opposed.USUAL_KIND].damage,
        gm=blow.command.damage_mod,
    )


def dealt(decision: Decision, rules: OldeRules, blow: Blow, ruling: Ruling) -> Damaged:
    """Roll the damage of a hit, and return the event for what gets through the armour."""
    attacker, command, dice = blow.attacker, blow.command, weapon_dice(rules, blow)
    roll = decision.roll("damage", attacker, stats.effect_dice(rules, attacker.sheet.brawn) if dice is None else dice)
    shown = amount_of(roll)
    terms = modifiers(brawling=-(shown // 2) if dice is None else 0) + bonuses(rules, blow)
    if roll.announced:
        terms = ()
    terms += modifiers(no_damage=max(0, -shown - total_of(terms)))
    force = (shown + total_of(terms)) * command.times
    soaked = min(force, _protection(decision, rules, blow, ruling))
    who, weapon = blow.target.id, blow.arm.name
    return Damaged(
        who, force - soaked, "attack", attacker.id, weapon, roll.id, terms, command.times, soaked, command.element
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
