"""Reads the clauses of a spell or an item into figures, and builds an effect from such figures."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ledger.dice.notation import tidy
from ledger.model import limits
from ledger.model.book import EffectClauses, EffectFigures
from ledger.model.effects import LARGE, LEVEL, Condition, Effect, Quota, Span
from ledger.model.words import singular
from ledger.readers.book import effect_phrases
from ledger.readers.book.effect_phrases import SAVES, STATES, FigureWords
from ledger.readers.book.phrases import KINDS, split_list, word_for
from ledger.readers.words import values

UNRULED = "what it does is yours to rule"

_CONDITION_NUMBERS = (
    *("mod", "damage_mod", "morale_mod", "save_mod", "foes_mod"),
    *("ac_at_worst", "missile_ac_at_worst", "attacks_times"),
)
_CONDITION_SWITCHES = ("helpless", "cannot_attack", "cannot_act", "light", "counts_as_magic", "charmed")
_CONDITION_DICE = ("each_round", "heals_each_round", "extra_damage")
_OF_THE_CONDITION = {"label", "ac_mod", "element", *_CONDITION_NUMBERS, *_CONDITION_SWITCHES, *_CONDITION_DICE}
_OF_THE_EFFECT = {"only", "spares", "save", "damage", "heal", "drain", "kills", "lasts", "alone_mod", "ends", "routs"}
_MARKS = {"lasts", *_OF_THE_CONDITION}
_OUTCOMES = {"damage", "heal", "ends", "drain", "kills", "routs", *_MARKS}

# Reading


def clauses(text: str) -> list[str]:
    """Split an entry's text at its semicolons and line breaks."""
    limits.at_most(limits.NOTE, len(text), "characters in an entry", "Shorten it.")
    return [" ".join(each.split()) for each in re.split(r"[;\n]", text) if each.strip(" \t\r.,")]


def read_clauses(written: Iterable[str], has_caster: bool = True) -> EffectClauses:
    """Read each clause that is understood whole and contradicts none before it. Only a caster has a level."""
    words: FigureWords = {}
    understood, left = [], []
    for clause in written:
        text = effect_phrases.normalised(clause)
        found = effect_phrases.read(text) if has_caster or not re.search(r"a level|\d missile", text) else None
        if found is not None and effect_phrases.agrees(words, found):
            words |= found
            understood.append(clause)
        else:
            left.append(clause)
    return EffectClauses(_figures(words), tuple(understood), tuple(left))


def read_span(text: str) -> Span | None:
    """Return a length of time that may grow with the caster's level, or None for "until ended"."""
    if text == "until ended":
        return None
    amount, _, unit = text.rpartition(" ")
    return Span(_dice(amount), values.span(f"{amount.removesuffix(' a level')} {unit}").unit)


def _figures(words: FigureWords) -> EffectFigures:
    stated = {name: _figure(name, text) for name, text in words.items()}
    if "save" in words:
        stated["save_kind"] = "poison" if words["save"] == "poison" else None
    if "label" in words:
        stated["label_implies"] = STATES.get(words["label"], EffectFigures())
    return EffectFigures(**stated)


def _figure(name: str, text: str) -> Any:
    """Convert the words for one field of `EffectFigures` into its value."""
    if name in (*_CONDITION_SWITCHES, "ordinary", "half", "kills", "routs"):
        return True
    if name in (*_CONDITION_NUMBERS, "save_at", "alone_mod", "drain", "most"):
        return int(text)
    if name in (*_CONDITION_DICE, "damage", "heal", "quota"):
        return _dice(text)
    match name:
        case "kind" | "element":
            return word_for(text, KINDS)
        case "save":
            return word_for(text, SAVES)
        case "only" | "spares":
            return tuple(LARGE if " ogre" in each else singular(each) for each in split_list(text))
        case "ends":
            return tuple(split_list(text))
        case "lasts":
            return read_span(text)
        case "ac_mod":
            points, way = text.split()
            return int(points) if way == "better" else -int(points)
        case "missiles":
            counts = re.findall(r"(\d+) (?:missile|from level (\d+))", text)
            return tuple(sorted((int(level or 1), int(count)) for count, level in counts))
    return text


def _dice(text: str) -> str:
    """Return a formula, which may hold the caster's level. In "1d6 + 1 a level", only the 1 grows."""
    if not text.endswith(" a level"):
        return tidy(text)
    base, _, step = text.removesuffix(" a level").rpartition("+")
    count, die, sides = tidy(step).partition("d")
    terms = [tidy(base)] if base else []
    if die:
        terms += [f"{LEVEL}d{sides}" for _ in range(int(count or 1))]
    else:
        terms.append(LEVEL if count == "1" else f"{count}*{LEVEL}")
    return "+".join(terms)


# Building


def varied(model: EffectClauses, variant: EffectClauses) -> EffectClauses:
    """Return the model's clauses followed by the variant's, whose figures win."""
    figures = model.figures.overlaid(variant.figures)
    return EffectClauses(figures, model.understood + variant.understood, model.left + variant.left)


def reminders(does: EffectClauses, effect: Effect | None) -> list[str]:
    """Return the clauses that the GM must rule on. That is all of them if they made no effect, as a lone save does."""
    return list(dict.fromkeys(does.left if effect else does.understood + does.left))


def build_effect(figures: EffectFigures, name: str) -> Effect | None:
    """Return the effect, or None if the figures give no outcome. A mark is called `name` unless they label it."""
    if figures.label_implies:
        figures = figures.label_implies.overlaid(figures)
    stated = figures.stated()
    if not stated.keys() & _OUTCOMES:
        return None
    condition = None
    if stated.keys() & _MARKS:
        condition = replace(Condition(name), **{key: stated[key] for key in stated.keys() & _OF_THE_CONDITION})
    return Effect(
        kind=figures.kind or figures.save_kind or None,
        magic=not figures.ordinary,
        save_mod=figures.save_at or 0,
        half=bool(figures.half and figures.damage),
        condition=condition,
        quota=Quota(figures.quota, stated.get("most")) if figures.quota else None,
        **{key: stated[key] for key in stated.keys() & _OF_THE_EFFECT},
    )
