"""Builds a monster's power from its figures, with the rules' defaults for whatever they leave out."""

from msgspec.structs import replace

from ledger.model.book import PowerFigures
from ledger.model.effects import PRESENT_HP, Condition, Effect, Power, Span

_PARALYSIS = Effect(
    "paralysis", save="paralysis", condition=Condition("paralysed", helpless=True), lasts=Span("2d4", "turns")
)
_PETRIFICATION = Effect("petrification", save="paralysis", condition=Condition("petrified", helpless=True))
_POISON = Effect("poison", save="death", kills=True)


def build_power(figures: PowerFigures, name: str) -> Power:
    """Return the power. It is only a reminder if it lacks a figure that has no default."""
    if not (effect := _effect(figures)):
        return Power(name, None, ", ".join(figures.written.values()))
    effect = replace(effect, save_mod=figures.save_mod or 0, spares=figures.spares or ())
    return Power(name, effect, figures.area or "", figures.a_day or None)


def _effect(figures: PowerFigures) -> Effect | None:
    match figures.topic:
        case "paralysis":
            return replace(_PARALYSIS, lasts=figures.lasts or _PARALYSIS.lasts)
        case "petrification":
            return _PETRIFICATION
        case "poison" if figures.lasts:
            return replace(_POISON, kills=False, condition=Condition("poisoned", fatal=True), lasts=figures.lasts)
        case "poison":
            return _POISON
        case "drain":
            return Effect("drain", drain=figures.levels or 1, halfway=bool(figures.halfway))
    return _breath(figures)


def _breath(figures: PowerFigures) -> Effect | None:
    """Return None unless the figures give exactly one outcome."""
    if len(figures.stated().keys() & {"petrifies", "kills", "own_hp", "damage"}) != 1:
        return None
    if figures.petrifies:
        return _PETRIFICATION
    if figures.kills:
        return Effect(figures.kind or None, save="breath", kills=True)
    return Effect(figures.kind or None, save="breath", half=True, damage=figures.damage or PRESENT_HP)
