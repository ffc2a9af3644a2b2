"""What a spell's or an item's clauses say, and the effect that this makes."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, cast

from ledger.dice.notation import tidy
from ledger.language.book import effect_phrases
from ledger.language.book.effect_phrases import SAVES, STATES, Figures
from ledger.language.book.phrases import KINDS, items, word_for
from ledger.language.words import values
from ledger.language.words.plurals import singular
from ledger.model import limits
from ledger.model.effects import LARGE, LEVEL, Condition, Effect, Quota, Span
from ledger.model.rulebook import SaveCategory

UNRULED = "what it does is yours to rule"

_NUMBERS = (
    *("mod", "damage_mod", "morale_mod", "save_mod", "foes_mod"),
    *("ac_at_worst", "missile_ac_at_worst", "attacks_times"),
)
_SWITCHES = ("helpless", "cannot_attack", "cannot_act", "light", "counts_as_magic", "charmed")
_DICE = ("each_round", "heals_each_round", "extra_damage")
_MARKS = {"label", "lasts", "ac_mod", *_NUMBERS, *_SWITCHES, *_DICE}
_OUTCOMES = {"damage", "heal", "ends", "drain", "kills", "routs", *_MARKS}


class Reading(NamedTuple):
    figures: Figures
    understood: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    """Like `understood`, clauses as they were written."""

    def varied(self, variant: "Reading") -> "Reading":
        return Reading(self.figures | variant.figures, self.understood + variant.understood, self.left + variant.left)

    def reminders(self, ruled: bool) -> list[str]:
        """A save with nothing to follow it is a reminder too."""
        return [*dict.fromkeys(self.left if ruled else (*self.understood, *self.left))]


def clauses(text: str) -> list[str]:
    limits.at_most(limits.NOTE, len(text), "characters in an entry", "Shorten it.")
    return [" ".join(each.split()) for each in re.split(r"[;\n]", text) if each.strip(" \t\r.,")]


def read(written: Iterable[str], levels: bool = True) -> Reading:
    """Without `levels`, there is no caster for figures to grow with."""
    reading = Reading({})
    for clause in written:
        text = effect_phrases.plain(clause)
        figures = effect_phrases.read(text) if levels or not re.search(r"a level|\d missile", text) else None
        if figures is not None and effect_phrases.agrees(reading.figures, figures):
            reading = reading.varied(Reading(figures, (clause,)))
        else:
            reading = reading.varied(Reading({}, left=(clause,)))
    return reading


def effect(figures: Figures, name: str) -> Effect | None:
    """Whatever lasts is marked, with the name unless the figures give another."""
    if not figures.keys() & _OUTCOMES:
        return None
    figures = STATES.get(figures.get("label", ""), {}) | figures
    save = figures.get("save", "")
    most = int(figures["most"]) if "most" in figures else None
    return Effect(
        kind=word_for(figures.get("kind", save if save == "poison" else ""), KINDS),
        magic="ordinary" not in figures,
        only=_whom(figures.get("only")),
        spares=_whom(figures.get("spares")),
        save=cast(SaveCategory | None, word_for(save, SAVES)),
        save_mod=int(figures.get("save_at", 0)),
        half="half" in figures and "damage" in figures,
        damage=_amount(figures["damage"]) if "damage" in figures else None,
        heal=_amount(figures["heal"]) if "heal" in figures else None,
        drain=int(figures.get("drain", 0)),
        kills="kills" in figures,
        condition=_condition(figures, name) if figures.keys() & _MARKS else None,
        lasts=_span(figures.get("lasts", "until ended")),
        alone_mod=int(figures.get("alone_mod", 0)),
        quota=Quota(tidy(figures["quota"]), most) if "quota" in figures else None,
        ends=tuple(items(figures["ends"])) if "ends" in figures else (),
        routs="routs" in figures,
    )


def _condition(figures: Figures, name: str) -> Condition:
    fields: dict[str, Any] = {key: key in figures for key in _SWITCHES}
    fields |= {key: int(figures[key]) for key in _NUMBERS if key in figures}
    fields |= {key: tidy(figures[key]) for key in _DICE if key in figures}
    points, way = figures.get("ac_mod", "0 better").split()
    return Condition(
        figures.get("label", name),
        ac_mod=int(points) if way == "better" else -int(points),
        element=word_for(figures.get("element", ""), KINDS),
        **fields,
    )


def _whom(text: str | None) -> tuple[str, ...]:
    return tuple(LARGE if " ogre" in each else singular(each) for each in items(text)) if text else ()


def _span(text: str) -> Span | None:
    if text == "until ended":
        return None
    amount, _, unit = text.rpartition(" ")
    return Span(_amount(amount), values.span(f"{amount.removesuffix(' a level')} {unit}").unit)


def _amount(text: str) -> str:
    """In "1d6 + 1 a level", only the 1 grows."""
    if not text.endswith(" a level"):
        return tidy(text)
    base, _, step = text.removesuffix(" a level").rpartition("+")
    count, die, sides = tidy(step).partition("d")
    growing = [f"{LEVEL}d{sides}"] * int(count or 1) if die else [LEVEL if count == "1" else f"{count}*{LEVEL}"]
    return "+".join([tidy(base), *growing] if base else growing)
