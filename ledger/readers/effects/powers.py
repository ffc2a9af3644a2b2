"""The named powers: paralysis, poison, petrification, drain and breath. Each is short for the figures of an effect."""

from typing import Any, cast

from msgspec import UNSET
from msgspec.structs import replace

from ledger.dice.notation import tidy
from ledger.model.book import EffectFigures, PowerFigures, PowerTopic
from ledger.model.effects import LARGE, PRESENT_HP, Span
from ledger.model.words import singular
from ledger.readers.effects.phrases import KINDS, NUMBERS, SpecialPhrase, number, split_list, word_for
from ledger.readers.stat_lines.attacks.words import stems
from ledger.readers.words import values

_PARALYSIS = EffectFigures("paralysis", save="paralysis", label="paralysed", helpless=True, lasts=Span("2d4", "turns"))
_PETRIFICATION = EffectFigures("petrification", save="paralysis", label="petrified", helpless=True)
_POISON = EffectFigures("poison", save="death")


def power_figures(phrase: SpecialPhrase) -> PowerFigures:
    """Convert the words that a phrase gives for a power into typed figures."""
    words = phrase.words
    stated: dict[str, Any] = {name: words[name] for name in ("by", "area") if name in words}
    stated |= {name: True for name in ("of_levels", "halfway", "own_hp", "kills", "petrifies") if name in words}
    stated |= {name: number(words[name]) for name in ("save_mod", "a_day", "levels") if name in words}
    if "by" in words:
        stated["by_stems"] = tuple(sorted(stems(words["by"])))
    if "spares" in words:
        stated["spares"] = tuple(LARGE if "ogre" in each else singular(each) for each in split_list(words["spares"]))
    if "amount" in words:
        stated["lasts"] = values.span(f"{NUMBERS.get(words['amount'], words['amount'])} {words['unit']}")
    if "kind" in words:
        stated["kind"] = word_for(words["kind"], KINDS)
    if "damage" in words:
        stated["damage"] = tidy(words["damage"])
    return PowerFigures(cast(PowerTopic, phrase.topic), dict(words), **stated)


def effect_figures(power: PowerFigures) -> EffectFigures | None:
    """Return what the power does, with the rules' defaults. It is None if it lacks a figure that has no default."""
    usual = _usual_figures(power)
    return usual and replace(usual, save_at=power.save_mod, spares=power.spares)


def _usual_figures(power: PowerFigures) -> EffectFigures | None:
    match power.topic:
        case "paralysis":
            return replace(_PARALYSIS, lasts=power.lasts or _PARALYSIS.lasts)
        case "petrification":
            return _PETRIFICATION
        case "poison" if power.lasts:
            return replace(_POISON, label="poisoned", fatal=True, lasts=power.lasts)
        case "poison":
            return replace(_POISON, kills=True)
        case "drain":
            return EffectFigures("drain", drain=power.levels or 1, halfway=power.halfway)
    return _breath(power)


def _breath(power: PowerFigures) -> EffectFigures | None:
    """Return None unless the figures give exactly one outcome."""
    if len(power.stated().keys() & {"petrifies", "kills", "own_hp", "damage"}) != 1:
        return None
    if power.petrifies:
        return _PETRIFICATION
    if power.kills:
        return EffectFigures(power.kind or UNSET, save="breath", kills=True)
    return EffectFigures(power.kind or UNSET, save="breath", half=True, damage=power.damage or PRESENT_HP)
