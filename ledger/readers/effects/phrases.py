"""Reads one phrase about a power or a defence. A phrase counts only if every word of it is understood."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ledger.dice.notation import ROLL_PATTERN
from ledger.model.combatant import GOES_WITHOUT_SAYING
from ledger.readers.stat_lines.attacks.words import BLOW
from ledger.readers.words import counts


class SpecialPhrase(NamedTuple):
    """A phrase that was understood, with its figures still in words."""

    topic: str
    """A key of `TOPICS`, or else traits, immune or harmed."""
    words: Mapping[str, str]
    """The words for each figure, by the figure's name."""


TOPICS = {
    "regeneration": r"regenerat\w+",
    "breath": r"breath(?:es?|ing)?(?: weapon)?",
    "paralysis": r"paraly[sz]\w+",
    "petrification": r"petrif\w+|turn(?:s|ed)? (?:(?:the )?(?:victims?|targets?) )?(?:in)?to stone",
    "poison": r"poison(?:ous|ed|s)?|venom(?:ous)?|save (?:vs\.? death )?or die",
    "drain": r"(?:life )?(?:energy|level)[ -]drain\w*|drain(?:s|ing)?",
}
"""The words that name each topic. A phrase is about the first topic whose figures account for all its other words."""
ELEMENTS = {
    "fire": "fire|flames?|fiery|heat",
    "cold": "cold|frost|ice",
    "lightning": "lightning|electric(?:ity|al)?",
    "acid": "acid",
    "gas": "(?:chlorine )?gas(?:es)?",
}
KINDS = ELEMENTS | {
    "poison": "poisons?",
    "paralysis": r"paraly[sz](?:is|ation)",
    "petrification": r"petrifi?c?ac?tion",
    "drain": "(?:energy |level )?drain",
    **{kind: kind for kind in ("steam", "charm", "sleep", "hold", "fear", "disease", "blindness")},
}
"""What one can be immune to."""
NUMBERS = counts.NUMBERS | counts.TIMES | {"a": 1, "double": 2}

_N = rf"[1-9]\d?|{'|'.join(NUMBERS)}"
# Dice that are impossible or huge are no figure, so their phrase is kept as a reminder.
_DICE = rf"(?!0\d*d|\d{{3,}}d|\d*d(?:0|\d{{4}})){ROLL_PATTERN}|[1-9]\d{{0,2}}"
_SPAN = rf"(?P<amount>{_DICE}|one|a) (?P<unit>round|turn|day)s?"
_ELEMENT = "|".join(ELEMENTS.values())
_VERSUS = r"(?:vs?\.?|versus|against)"
_SAVE = r"sav(?:e|es|ing throw)"
_LARGE = r"(?:(?:those|anyone|creatures) )?(?:larger|bigger) than (?:an )?ogres?"
_SPARED = rf"elf|elves|dwarf|dwarves|halflings?|undead|{_LARGE}"
_SPARES = rf"(?:{_SPARED})(?:(?:,? and |,? or |, )(?:{_SPARED}))*"
A_DAY = rf"(?:up to )?(?P<a_day>{_N})(?: times| ?x)?(?: a | per | ?/ ?)day"
_BONUS = r"(?P<save_mod>[-+]\d)(?: bonus| penalty)?(?: (?:to|on))?(?: the)? sav(?:e|es|ing throws?)"
_ON_A_HIT = [
    rf"(?:spares|except|not) (?P<spares>{_SPARES})",
    rf"(?P<spares>{_SPARES}) (?:are )?(?:immune|unaffected)",
    rf"(?P<by>gaze|{BLOW})",
    A_DAY,
]


def _save(against: str) -> str:
    return rf"{_SAVE}(?: {_VERSUS} (?:{against}))?(?: (?:at |with )?(?P<save_mod>[-+]\d))?(?: negates| to avoid| or)?"


_FIGURES = {
    "regeneration": [
        r"rises (?:again )?(?:in|after) (?P<rises>" + _DICE + ") rounds?",
        rf"(?:starting |beginning )?after (?P<delay>{_N}) rounds?",
        rf"(?:starting |beginning )?(?P<delay>{_N}) rounds? after (?:being )?(?:damaged|hit|hurt|wounded)",
        rf"(?:but )?(?:not|except)(?: from)? (?P<stopped>(?:{_ELEMENT})(?:(?:,? or |,? and |, |/)(?:{_ELEMENT}))*)"
        r"(?: damage)?",
        r"(?:(?:re)?gains )?(?P<hp>[1-9]\d?) ?(?:hps?|hit points?|points?)?(?:(?: a | per | each | ?/ ?)(?:round|rd))?",
    ],
    "breath": [
        A_DAY,
        r"(?P<area>\d+(?:'| ft| feet)(?: long| wide)? (?:cone|line|cloud))",
        r"(?:damage )?(?:equal to|equals|=|as) (?:its )?(?:current |present )?(?P<own_hp>hp|hit points)",
        rf"(?:{_SAVE}(?: {_VERSUS} (?:dragon )?breath)? )?(?:for half|halves)(?: damage)?",
        rf"(?:{_SAVE}(?: {_VERSUS} (?:dragon )?breath)? or die|kills)(?P<kills>)",
        rf"(?P<petrifies>{TOPICS['petrification']})",
        rf"(?P<kind>{_ELEMENT}|steam|poison)",
        rf"(?P<damage>{_DICE})(?: points)?",
        "damage|dmg",
    ],
    "paralysis": [_BONUS, *_ON_A_HIT, _save(TOPICS["paralysis"]), rf"(?:lasts |lasting )?{_SPAN}"],
    "petrification": [_BONUS, *_ON_A_HIT, _save(f"{TOPICS['paralysis']}|{TOPICS['petrification']}|stone")],
    "poison": [
        _BONUS,
        *_ON_A_HIT,
        rf"(?:onset|(?:death|die|dies|kills) (?:in|after)):? {_SPAN}",
        _save("poison|death"),
        "(?:instant )?death|die|deadly|lethal|fatal",
    ],
    "drain": [
        *_ON_A_HIT,
        rf"(?P<levels>{_N}) (?:(?:experience|energy|life) )?levels?",
        "(?P<levels>double)|no save|(?P<of_levels>)(?:(?:life )?energy|level(?= drain))",
        r"(?:to )?(?P<halfway>halfway)",
    ],
}
_FILLER = r"(?:[\s,;:.()]|\b(?:an?|and|by|causes?|for|its|of|on|with|hit|attacks?|be|does)\b)*"

_TRAITS = "undead|skeleton|zombie|incorporeal|plant|construct|many-headed|person|enchanted|" + "|".join(
    GOES_WITHOUT_SAYING
)
_HARMED = r"(?:harmed|hit|hurt|damaged|struck|affected)"
_WARDS = [
    rf"(?:can |is )?(?:only (?:be )?{_HARMED}|(?:be )?{_HARMED} only) (?:by|with) (.+)",
    r"(?:needs |requires )?(.+?) (?:(?:needed|required) )?to (?:hit|harm)",
    r"only (.+?) (?:can )?(?:harms?|hits?|hurts?)(?: it| them)?",
]
_MEANS = ELEMENTS | {"silver": "silver(?:ed)?", "magic": r"magic(?:al)?|\+1(?: magic(?:al)?)?"}
_ORDINARY = r"(?:ordinary|normal|mundane|non-?magic(?:al)?) "


def read(text: str) -> SpecialPhrase | None:
    """Return the phrase, or None if any of its words is not understood."""
    text = " ".join(text.lower().split()).strip(" .,;")
    if re.fullmatch(rf"\(?({_TRAITS})\)?", text):
        return SpecialPhrase("traits", {text.strip("()"): ""})
    if re.fullmatch(r"hit without a roll|no hit roll required", text):
        return SpecialPhrase("traits", {"immobile": ""})
    return _defence(text) or next(filter(None, (_power(topic, text) for topic in TOPICS)), None)


def word_for(text: str, words: Mapping[str, str]) -> str | None:
    """Return the key whose pattern matches the whole text, if there is one."""
    return next((word for word, spellings in words.items() if re.fullmatch(spellings, text)), None)


def number(text: str) -> int:
    """Read a number that a phrase gives in digits or as one of `NUMBERS`."""
    return NUMBERS.get(text) or int(text)


def split_list(text: str) -> list[str]:
    """Split a list such as "fire, cold and acid" into its items."""
    return re.split(r",? (?:and|or|&) |, | ?/ ?", text)


def _power(topic: str, text: str) -> SpecialPhrase | None:
    if not re.search(rf"\b(?:{TOPICS[topic]})\b", text):
        return None
    figures: dict[str, str] = {}
    rest = text
    for pattern in _FIGURES[topic]:
        whole = re.compile(rf"(?<![\w-])(?:{pattern})(?![\w-])")
        for found in whole.finditer(rest):
            for name, figure in found.groupdict().items():
                if figure is not None and figures.setdefault(name, figure) != figure:
                    return None
        rest = whole.sub(",", rest)
    # "Save vs poison" alone may be a defence, and is no poison.
    rest, named = re.subn(rf"\b(?:{TOPICS[topic]})\b", ",", rest)
    if not (named or (topic == "poison" and text.endswith(("die", "death")) and " or " in text)):
        return None
    return SpecialPhrase(topic, figures) if re.fullmatch(_FILLER, rest) else None


def _defence(text: str) -> SpecialPhrase | None:
    if re.fullmatch(rf"(?:immune to|unharmed by) {_ORDINARY}(?:weapons|attacks)", text):
        return SpecialPhrase("harmed", {"magic": ""})
    if immune := re.fullmatch(
        r"(?:(?:is )?immun(?:e|ity) to|unaffected by|unharmed by|immune:|immunities:) (.+)", text
    ):
        kinds = {}
        for each in split_list(immune[1]):
            plain = re.sub(rf"^{_ORDINARY}", "", each)
            if not (kind := word_for(re.sub(r" (?:spells?|damage|attacks?)$", "", plain), KINDS)):
                return None
            kinds[kind] = "" if plain == each else "ordinary"
        return SpecialPhrase("immune", kinds)
    for ward in filter(None, (re.fullmatch(pattern, text) for pattern in _WARDS)):
        listed = split_list(re.sub(r" or better| weapons?| attacks?|^an? ", "", ward[1]))
        means = [word for each in listed if (word := word_for(each, _MEANS))]
        if len(means) == len(listed):
            return SpecialPhrase("harmed", dict.fromkeys(means, ""))
    return None
