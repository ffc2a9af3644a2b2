"""Tells the effects that do harm from those that help."""

from ledger.model.effects import Effect
from ledger.model.standing import Adjust, Rule

_OWN_FIGURES = {"attack": ("to hit",), "attacked": ("ac",), "hit": ("damage",), "check": ("save", "morale")}


def harms(effect: Effect) -> bool:
    """Return True if the effect does damage, at once or each round."""
    return bool(effect.damage or (effect.condition and effect.condition.does("hurt", "round")))


def is_hostile(effect: Effect) -> bool:
    """Return True if nobody would choose the effect for themselves, so that it must be given a target."""
    mark = effect.condition
    hinders = mark is not None and (mark.helpless or mark.stops_blows or any(map(_is_a_penalty, mark.rules)))
    return bool(
        harms(effect)
        or effect.save
        or effect.kills
        or effect.drain
        or effect.routs
        or hinders
        or (effect.then and not mark)
    )


def _is_a_penalty(rule: Rule) -> bool:
    """Return True if a mark's rule takes from one of its bearer's own figures."""
    own = _OWN_FIGURES.get(rule.when, ())
    amounts = (
        step.amount for step in rule.steps if isinstance(step, Adjust) and step.figure in own and step.how == "add"
    )
    return any(isinstance(amount, int) and amount < 0 for amount in amounts)
