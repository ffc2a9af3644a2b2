"""Builds an effect or a power from the figures that were read."""

from msgspec.structs import replace

from ledger.core import mark_rules
from ledger.model.book import EffectClauses, EffectFigures, PowerFigures
from ledger.model.effects import Effect, Power, Quota
from ledger.model.standing import Condition
from ledger.readers.effects.powers import effect_figures

CONDITION_NUMBERS = (
    *("mod", "damage_mod", "morale_mod", "save_mod", "foes_mod"),
    *("ac_at_worst", "missile_ac_at_worst", "attacks_times"),
)
STATE_SWITCHES = ("helpless", "cannot_attack", "cannot_act", "stunned", "charmed")
CONDITION_SWITCHES = (*STATE_SWITCHES, "light", "counts_as_magic", "fatal", "bound", "wards_off_magic")
CONDITION_DICE = ("each_round", "heals_each_round", "extra_damage")
_OF_THE_CONDITION = {"label", "ac_mod", "element", *CONDITION_NUMBERS, *CONDITION_SWITCHES, *CONDITION_DICE}
_OF_THE_EFFECT = {
    *("only", "spares", "save", "damage", "heal", "drain", "halfway", "kills", "lasts", "alone_mod", "ends", "routs"),
    *("targets", "crowd_hd", "needs_a_hit", "then", "about"),
}
_MARKS = {"lasts", "rules", *_OF_THE_CONDITION}
AT_ONCE = {"damage", "heal", "ends", "drain", "kills", "routs", "then"}
_OUTCOMES = AT_ONCE | _MARKS


def varied(model: EffectClauses, variant: EffectClauses) -> EffectClauses:
    """Return the model's clauses followed by the variant's, whose figures win."""
    figures = model.figures.overlaid(variant.figures)
    return EffectClauses(figures, model.understood + variant.understood, model.left + variant.left)


def reminders(does: EffectClauses, effect: Effect | None) -> list[str]:
    """Return the clauses that the GM must rule on. That is all of them if they made no effect, as a lone save does."""
    return list(dict.fromkeys(does.left if effect else does.understood + does.left))


def build_power(figures: PowerFigures, name: str) -> Power:
    """Return a monster's named power. It is only a reminder if it lacks a figure that has no default."""
    if not (does := effect_figures(figures)):
        return Power(name, None, ", ".join(figures.written.values()))
    return Power(name, build_effect(replace(does, ordinary=True), name), figures.area or "", figures.a_day or None)


def build_effect(figures: EffectFigures, name: str) -> Effect | None:
    """Return the effect, or None if the figures give no outcome. A mark is called `name` unless they label it."""
    if figures.label_implies:
        figures = figures.label_implies.overlaid(figures)
    stated = figures.stated()
    if not stated.keys() & _OUTCOMES:
        return None
    condition = None
    if stated.keys() & _MARKS:
        states = {key: stated[key] for key in stated.keys() & _OF_THE_CONDITION - {*mark_rules.FIGURES}}
        rules = mark_rules.rules_for(**{key: stated[key] for key in stated.keys() & {*mark_rules.FIGURES}})
        condition = replace(Condition(name), rules=rules + (figures.rules or ()), **states)
    return Effect(
        kind=figures.kind or figures.save_kind or None,
        magic=not figures.ordinary,
        save_mod=figures.save_at or 0,
        half=bool(figures.half and figures.damage),
        condition=condition,
        quota=Quota(figures.quota, stated.get("most")) if figures.quota else None,
        **{key: stated[key] for key in stated.keys() & _OF_THE_EFFECT},
    )
