"""Works out whom an effect can touch, and their chance of resisting it."""

from fractions import Fraction

from ledger.core import wards
from ledger.core.checks import Check
from ledger.core.games import ruleset_of
from ledger.model.combatant import Combatant, HitDice
from ledger.model.effects import LARGE, Effect
from ledger.model.rulebook import Rulebook
from ledger.model.rulings import modifiers

_OGRE = HitDice(4, 1)


def why_spared(effect: Effect, one: Combatant, by: Combatant | None) -> str | None:
    """Return the reason why the effect cannot touch this target, or None if it can.

    Harm that is neither magic nor of any element is the GM's own ruling, so no ward stops it.
    """
    if wards.is_immune(one.sheet, effect.kind, effect.magic):
        return "immune"
    if spared := next((word for word in effect.spares if _is_of_sort(one, word)), None):
        return spared
    if effect.only and not any(_is_of_sort(one, word) for word in effect.only):
        return f"not_{effect.only[0]}"
    if not (harms(effect) and (effect.kind or effect.magic)):
        return None
    magic = effect.magic or (by is not None and by.sheet.class_name is None and wards.is_mighty(by))
    return wards.against_harm(one.sheet, {effect.kind, wards.MAGIC if magic else None})


def harms(effect: Effect) -> bool:
    """Return True if the effect does damage, at once or each round."""
    return bool(effect.damage or (effect.condition and effect.condition.each_round))


def save_against(rules: Rulebook, effect: Effect, one: Combatant, rule: str) -> Check | None:
    """Return the check for saving against the effect, or None if it allows no save.

    The effect's own modifier is recorded under the key `rule`.
    """
    return ruleset_of(rules).save(one, effect.save, modifiers(**{rule: effect.save_mod})) if effect.save else None


def chance(rules: Rulebook, effect: Effect, one: Combatant, by: Combatant) -> Fraction | str:
    """Return the chance that the effect works in full, or the reason why it cannot."""
    if reason := why_spared(effect, one, by):
        return reason
    save = save_against(rules, effect, one, "power")
    return 1 - save.chance if save else Fraction(1)


def is_hostile(effect: Effect) -> bool:
    """Return True if nobody would choose the effect for themselves, so that it must be given a target."""
    mark = effect.condition
    hinders = mark is not None and (mark.helpless or mark.cannot_act or mark.cannot_attack or mark.mod < 0)
    return bool(harms(effect) or effect.save or effect.kills or effect.drain or effect.routs or hinders)


def _is_of_sort(one: Combatant, word: str) -> bool:
    """Return True if the combatant is of this sort: a trait, a class, a kind of monster, or large."""
    sheet = one.sheet
    if word == LARGE:
        return sheet.class_name is None and (sheet.hit_dice.whole, sheet.hit_dice.plus) > (_OGRE.whole, _OGRE.plus)
    if word == "person" and (sheet.class_name or not (sheet.kind or sheet.traits or _is_of_sort(one, LARGE))):
        return True  # Of one who was only added, nothing is known that says otherwise.
    return word in (*sheet.traits, sheet.class_name, sheet.kind)
