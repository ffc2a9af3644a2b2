"""Reads one clause about what an effect does. A clause counts only if every word of it is understood."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias, get_args

from ledger.dice.notation import ROLL_PATTERN
from ledger.model.book import EffectFigures
from ledger.model.standing import Unit
from ledger.readers.effects.phrases import KINDS
from ledger.readers.words.values import DASHES

FigureWords: TypeAlias = dict[str, str]
"""The words for each figure, by the name of its field in `EffectFigures`."""

SAVES = {
    "death": "death(?: rays?)?|poison",
    "wands": "wands?",
    "paralysis": f"{KINDS['paralysis']}|{KINDS['petrification']}|stone",
    "breath": "(?:dragon )?breath",
    "spells": "spells?|magic",
}
STATES = {
    "asleep": EffectFigures(helpless=True, kind="sleep"),
    "held": EffectFigures(helpless=True, kind="paralysis"),
    "paralysed": EffectFigures(helpless=True, kind="paralysis"),
    "petrified": EffectFigures(helpless=True, kind="petrification"),
    "charmed": EffectFigures(charmed=True, kind="charm"),
    "entangled": EffectFigures(cannot_act=True),
    "stunned": EffectFigures(stunned=True),
    "blinded": EffectFigures(cannot_attack=True, kind="blindness"),
}
"""Conditions whose names say what they do."""

_DICE = rf"{ROLL_PATTERN}|\d{{1,4}}"
_GROWING = rf"(?:(?:{_DICE}) ?\+ ?)?(?:\d?d\d{{1,3}}|\d\d?) a level|{_DICE}"
_KIND = "|".join(KINDS.values())
_UNIT = "|".join(f"{unit}?" for unit in get_args(Unit))
_MOD = r"[-+]\d\d?"
_WORD = r"(?!(?:and|or|for|save|only|spares)\b)[^\W\d][\w'-]*"
_WHO = rf"(?:those )?larger than (?:an )?ogres?|{_WORD}"
_WHOM = rf"(?:{_WHO})(?:(?:, (?:{_WHO}))*,? (?:and|or) (?:{_WHO}))?"
SPAN = rf"(?:for |lasts )?(?P<lasts>(?:{_GROWING}) (?:{_UNIT})|until ended)"

_SAVE = (
    rf"save (?:against|vs\.?|versus) (?P<save>{'|'.join(SAVES.values())})(?: at (?P<save_at>{_MOD}))?"
    r"(?: (?P<half>)(?:for half(?: damage)?|halves)| negates)?"
)
_PHRASES = [
    SPAN,
    rf"(?P<quota>{_DICE}) hd(?: of creatures)?",
    r"none above (?P<crowd_hd>\d\d?) hd unless alone",
    rf"(?:up to )?(?P<targets>{_DICE}) targets?",
    r"needs a (?P<needs_a_hit>melee|missile) hit",
    r"(?P<wards_off_magic>)wards off magic",
    r"(?P<bound>)while both live",
    r"none above (?P<most>\d\d?) hd",
    rf"(?P<each_round>{_DICE}) (?:(?P<element>{_KIND}) )?damage a round",
    rf"(?P<extra_damage>{_DICE}) (?:more|extra) damage(?: with a weapon)?",
    rf"(?:does |deals )?(?P<damage>{_GROWING}) (?:(?P<kind>{_KIND}) )?damage",
    r"(?P<missiles>\d\d? missiles?(?:, \d\d? from level \d\d?)*)",
    rf"heals (?P<heals_each_round>{_DICE})(?: hp)? a round",
    rf"(?:heals|cures) (?P<heal>{_GROWING})(?: hp| hit points)?",
    rf"ends (?P<ends>{_WORD}(?: {_WORD})?(?:(?:, {_WORD})* and {_WORD})?)",
    r"drains (?P<drain>[1-9]) levels?",
    rf"(?P<fatal>)dies? (?:in|after) (?P<lasts>(?:{_DICE}) (?:{_UNIT}))",
    r"(?P<kills>)(?:kills|dies?)",
    r"(?P<routs>)(?:routs|routed|flees?)",
    _SAVE,
    rf"(?P<alone_mod>{_MOD}) if alone",
    r"no save",
    rf"only (?P<only>{_WHOM})",
    rf"spares (?P<spares>{_WHOM})",
    r"(?P<counts_as_magic>)weapon counts as magic",
    rf"counts as (?P<kind>{_KIND})",
    r"(?P<ordinary>)not magic(?:al)?",
    r"(?P<magic>)magical",
    rf"(?P<label>{'|'.join(STATES)})",
    rf"marked (?P<label>{_WORD}(?: {_WORD})?)",
    r"(?P<helpless>)helpless",
    r"(?P<cannot_attack>)cannot attack",
    r"(?P<cannot_act>)cannot act",
    r"(?P<stunned>)los(?:es?|ing) (?:its |their )?turns",
    r"(?P<light>)gives light",
    rf"foes (?P<foes_mod>{_MOD}) to hit",
    rf"(?P<mod>{_MOD}) to (?:hit|attack)",
    rf"(?P<damage_mod>{_MOD}) (?:to )?damage",
    rf"(?P<morale_mod>{_MOD}) (?:to )?morale",
    rf"(?P<save_mod>{_MOD}) (?:to )?sav(?:es|ing throws)",
    r"ac (?P<ac_mod>\d\d? (?:better|worse))",
    r"ac (?P<missile_ac_at_worst>-?\d\d?) against missiles",
    r"ac (?P<ac_at_worst>-?\d\d?)(?: at worst)?",
    r"(?P<attacks_times>[2-9]) ?[x×] (?:the )?attacks",
]
_THEN = r"(?:$|,? (?:and |or (?:else )?(?=ends)|(?=for \d))|, ?)"
_THEN_AFTER_A_SAVE = rf"(?:{_THEN}| or (?:be )?)"
_PATTERNS = [f"(?:{each}){_THEN_AFTER_A_SAVE if each == _SAVE else _THEN}" for each in _PHRASES]
_REWORDED = [
    (r"(?: per | each | ?/ ?)(level|round)\b", r" a \1"),
    (rf"\b({_UNIT}) ?\+ ?(\d\d?)(?: (?:{_UNIT}))? a level", r"+ \2 a level \1"),
    (rf"\b({_UNIT}|(?:(?:{_KIND}) )?damage) a level", r"a level \1"),
    (rf"\b(?:an?|one) ({_UNIT})(?<!a round)\b", r"1 \1"),
    (r"\b(?:double|twice the) attacks", "2 x attacks"),
    (r"\bparalyzed", "paralysed"),
    (r"\bpermanent\b", "until ended"),
]
"""Other ways to say the same thing, each with the wording that the phrases expect."""


@lru_cache(maxsize=1024)
def normalised(clause: str) -> str:
    """Return the clause in lower case, and in the wording that `read` expects."""
    text = " ".join(clause.lower().translate(DASHES).split()).strip(" .,")
    for pattern, instead in _REWORDED:
        text = re.sub(pattern, instead, text)
    return text


def read(text: str) -> FigureWords | None:
    """Read a normalised clause. Return None if a word is not understood, or if it gives two values for a figure."""
    figures: FigureWords = {}
    while text:
        tries = (re.match(pattern, text) for pattern in _PATTERNS)
        if not (found := next(filter(None, tries), None)):
            return None
        if not agrees(figures, more := {key: each for key, each in found.groupdict().items() if each is not None}):
            return None
        figures, text = figures | more, text[found.end() :]
    return figures


def agrees(figures: Mapping[str, object], more: Mapping[str, object]) -> bool:
    """Return False if the two give different values for the same figure."""
    return all(figures.get(key, figure) == figure for key, figure in more.items())
