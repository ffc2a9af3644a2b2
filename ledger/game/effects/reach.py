"""Works out whom an effect can touch, and their chance of resisting it."""

from fractions import Fraction

from ledger.core import wards
from ledger.core.hostility import harms
from ledger.core.sorts import is_of_sort
from ledger.model.combatant import Combatant
from ledger.model.effects import Effect
from ledger.model.rulings import modifiers
from ledger.model.state import State
from ledger.standing.checks import chance_of_saving


def why_spared(effect: Effect, one: Combatant, by: Combatant | None) -> str | None:
    """Return the reason why the effect cannot touch this target, or None if it can.

    Harm that is neither magic nor of any element is the GM's own ruling, so no ward stops it.
    """
    if wards.is_immune(one.sheet, effect.kind, effect.magic):
        return "immune"
    if effect.magic and one.conditions and any(mark.wards_off_magic for mark in one.marks):
        return "wards_off_magic"
    if spared := next((word for word in effect.spares if is_of_sort(one, word)), None):
        return spared
    if effect.routs and "immobile" in one.sheet.traits:
        return "immobile"
    if effect.only and not any(is_of_sort(one, word) for word in effect.only):
        return f"not_{effect.only[0]}"
    if not (harms(effect) and (effect.kind or effect.magic)):
        return None
    magic = effect.magic or (by is not None and by.sheet.class_name is None and wards.is_mighty(by))
    return wards.against_harm(one.sheet, {effect.kind, wards.MAGIC if magic else None})


def chance(state: State, effect: Effect, one: Combatant, by: Combatant) -> Fraction | str:
    """Return the chance that the effect works in full on a lone target, or the reason why it cannot."""
    if reason := why_spared(effect, one, by):
        return reason
    if effect.save is None:
        return Fraction(1)
    terms = modifiers(power=effect.save_mod + effect.alone_mod)
    return 1 - chance_of_saving(state, one, effect.save, terms, against=by, kind=effect.kind, magic=effect.magic)
