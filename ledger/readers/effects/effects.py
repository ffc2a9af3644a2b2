"""Reads the clauses of a spell, an item, a power or a rule into the figures of an effect."""

import re
from collections.abc import Iterable
from typing import Any, get_args

from msgspec.structs import replace

from ledger.dice.notation import tidy
from ledger.model import limits
from ledger.model.book import EffectClauses, EffectFigures, PowerTopic
from ledger.model.effects import LARGE, LEVEL, Effect, Power, Span
from ledger.model.words import singular
from ledger.readers.effects import effect_phrases, phrases
from ledger.readers.effects.building import (
    AT_ONCE,
    CONDITION_DICE,
    CONDITION_NUMBERS,
    CONDITION_SWITCHES,
    STATE_SWITCHES,
    build_effect,
)
from ledger.readers.effects.effect_phrases import SAVES, STATES, FigureWords
from ledger.readers.effects.phrases import A_DAY, KINDS, number, split_list, word_for
from ledger.readers.effects.powers import effect_figures, power_figures
from ledger.readers.words import values

UNRULED = "what it does is yours to rule"

_STAND_ALONE = {*AT_ONCE, *STATE_SWITCHES, "label", "each_round"}


def clauses(text: str) -> list[str]:
    """Split an entry's text at its semicolons and line breaks."""
    limits.at_most(limits.NOTE, len(text), "characters in an entry", "Shorten it.")
    return [" ".join(each.split()) for each in re.split(r"[;\n]", text) if each.strip(" \t\r.,")]


def read_clauses(written: Iterable[str], has_caster: bool = True) -> EffectClauses:
    """Read each clause that is understood whole and contradicts none before it. Only a caster has a level."""
    figures = EffectFigures()
    understood, left = [], []
    for clause in written:
        found = _read_clause(clause, has_caster)
        if found and effect_phrases.agrees(figures.stated(), found.stated()):
            figures = figures.overlaid(found)
            understood.append(clause)
        else:
            left.append(clause)
    return EffectClauses(figures, tuple(understood), tuple(left))


def read_power(text: str, name: str) -> Power | None:
    """Return a monster's power that says what it does. It is not magic unless it says so.

    It is None unless it is understood whole, and does more than name a bonus: "+2 to hit" may be for anything.
    """
    uses = re.search(rf"(?:^|,? ){A_DAY}$", text.lower())
    does = read_clauses([text[: uses.start()] if uses else text], has_caster=False)
    if does.left or not does.figures.stated().keys() & _STAND_ALONE:
        return None
    effect = build_effect(EffectFigures(ordinary=True).overlaid(does.figures), name)
    return Power(name, effect, a_day=number(uses["a_day"]) if uses else None)


def read_effect(text: str, name: str, is_a_mark: bool = False) -> Effect | None:
    """Return the effect that one clause gives, or None if it is not understood whole. A mark is called `name`."""
    does = read_clauses([text] if text else [], has_caster=False)
    figures = does.figures
    if is_a_mark and not figures.label:
        figures = replace(figures, label=name, label_implies=STATES.get(name, EffectFigures()))
    return None if does.left else build_effect(figures, name)


def read_span(text: str) -> Span | None:
    """Return a length of time that may grow with the caster's level, or None for "until ended"."""
    if text == "until ended":
        return None
    amount, _, unit = text.rpartition(" ")
    return Span(_dice(amount), values.span(f"{amount.removesuffix(' a level')} {unit}").unit)


def _read_clause(clause: str, has_caster: bool) -> EffectFigures | None:
    """Return the figures that a clause spells out, or that it implies by naming a power."""
    text = effect_phrases.normalised(clause)
    if not has_caster and re.search(r"a level|\d missile", text):
        return None
    if (words := effect_phrases.read(text)) is not None:
        return _figures(words)
    phrase = phrases.read(clause)
    if phrase and phrase.topic in get_args(PowerTopic) and not phrase.words.keys() & {"a_day", "area"}:
        return effect_figures(power_figures(phrase))
    return None


def _figures(words: FigureWords) -> EffectFigures:
    stated = {name: _figure(name, text) for name, text in words.items()}
    if "magic" in stated:
        stated["ordinary"] = not stated.pop("magic")
    if "save" in words:
        stated["save_kind"] = "poison" if words["save"] == "poison" else None
    if "label" in words:
        stated["label_implies"] = STATES.get(words["label"], EffectFigures())
    return EffectFigures(**stated)


def _figure(name: str, text: str) -> Any:
    """Convert the words for one field of `EffectFigures` into its value."""
    if name in (*CONDITION_SWITCHES, "ordinary", "magic", "half", "kills", "routs"):
        return True
    if name in (*CONDITION_NUMBERS, "save_at", "alone_mod", "drain", "most", "crowd_hd"):
        return int(text)
    if name in (*CONDITION_DICE, "damage", "heal", "quota", "targets"):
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
