"""Defines patterns for the words in attacks. Any word may name an attack, so these only settle doubtful cases."""

import re

from ledger.dice.notation import DICE_PATTERN, RANGE_PATTERN


def _any_of(words: str) -> str:
    return rf"\b(?:{'|'.join(words.split())})(?:e?s)?\b"


DICE = rf"(?:(?<![a-z]){DICE_PATTERN}|{RANGE_PATTERN}(?![\dd]))"
BLOW = _any_of(
    """antler beak bite blow branch butt claw fang fist gore head hoof hoove horn jaw kick mandible nip paw peck pincer
    pseudopod punch ram slam snout spike spine sting stinger stomp tail talon tentacle touch trample tusk wing"""
)
WEAPON = _any_of(
    r"""weapon \w*sword \w*axe \w*bow \w*hammer \w*staff club cudgel dagger dart flail halberd javelin knife lance mace
    maul morning.?star pick pike pole.?arm rapier scimitar sling spear trident whip"""
)
HARMLESS = _any_of("breath charm gaze magic song special spell")
"""Matches the attacks that never share another's damage."""
POWER = f"(?:{HARMLESS}|{_any_of('aura howl scream shriek spit spore spray wail web')})"
ANY_ATTACK = f"(?:{BLOW}|{WEAPON}|{POWER})"
ELEMENT = _any_of("acid cold electric electrical electricity fire flame frost heat lightning shock")
BY_WEAPON = r"(?:by|as|per) weapons?(?: type)?\b"
ALL_PLUS = r"(?:all|each|both)(?: (?:attacks?|hits?))? ?(?:\+|(?:plus|with|causes?|causing)\b)"
DRAINED = r" ?(?:(?:points?|pts?) (?:of )?)?(?:str|dex|con(?!str)|int|wis|cha(?!r[gm]|in)|level|energy)"
NOT_DAMAGE = r" ?(?:rounds|rds|turns?|hours?|days?|minutes?|levels?|[cseg]p|feet|ft|in \d|on \d?d\d)\b| ?['%]"
CONDITION = (
    r"/|\b(?:per|(?:each|a) (?:round|rd|turn)|every|if|when|while|on|vs|versus|against|to|after|unless"
    r"|save|next|ongoing|automatic\w*"
    r"|hull|hug|crush|squeeze|constrict\w*|swallow\w*|rake|rend|charg\w+|drain|loss|chance)\b"
)
"""Matches words after extra dice which show that they do not come with every hit."""
IF_OTHERS_HIT = r"\b(?:if|when|after) (?:(?:both|all|two|\d)\b[a-z ]* hits?|(?:it )?hits? with (?:both|all|two|\d))\b"
"""Matches the condition of an attack that only follows others, as a hug follows two claws."""
CONDITION_BEFORE = r"\b(?:on|in|of|regenerates?|heals?|surprises?|carries)\b"


def has(pattern: str, text: str) -> bool:
    """Return True if the pattern is found anywhere in the text, in either case."""
    return bool(re.search(pattern, text, re.IGNORECASE))


def stems(text: str) -> set[str]:
    """Return the words of three letters or more without their endings, so that "2 hooves" and "hoof" compare equal."""
    return {re.sub(r"e?s$|e$", "", re.sub("ves$", "f", word)) for word in re.findall(r"[^\W\d]{3,}", text)}
