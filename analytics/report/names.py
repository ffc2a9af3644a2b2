"""Names people as a story would: "three goblins", where the GM typed goblin1-3."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from analytics.report.english import a, number
from ledger.model.combatant import PARTY, Combatant
from ledger.model.redacted import SOMETHING
from ledger.model.words import listed, plural, singular
from ledger.readers.catalogue.entries import built_in, without_bracket

_NUMBERED = re.compile(r"(.*[^\W\d_])[ _-]?[0-9]+", re.DOTALL)
_ROLES = """archer assassin boss brute captain champion chief chieftain cultist guard hag king knight leader lieutenant
    mage necromancer priest priestess queen sentry sergeant shaman soldier sorcerer thug warlord witch wizard"""
_MOST_LISTED = 8


class Noun(NamedTuple):
    """The word that a story uses for someone."""

    word: str
    common: bool
    """True if it takes an article."""


def noun(one: Combatant) -> Noun:
    """Work out the word for someone from their name alone, which is all that players have."""
    name = one.name.removeprefix("normal ")
    if one.id == SOMETHING.id:
        return Noun("something unseen", False)
    if one.sheet.player or re.search(r"(?i)\bthe\b", name):
        return Noun(name, False)
    if numbered := _NUMBERED.fullmatch(name):
        return Noun(singular(numbered[1].lower() if numbered[1].istitle() else numbered[1]), True)
    if name.lower().rpartition(" ")[2] in _creatures() and (name.islower() or one.side != PARTY):
        return Noun(name if " " in name else name.lower(), True)
    return Noun(name, name.islower() and name[0].isalpha() and one.side != PARTY)


@cache
def _creatures() -> frozenset[str]:
    monsters = (without_bracket(entry.name).lower().rpartition(" ")[2] for entry in built_in("monsters"))
    return frozenset((*monsters, *_ROLES.split()))


def is_numbered(one: Combatant) -> bool:
    return _NUMBERED.fullmatch(one.name) is not None


def introduced(group: Iterable[Combatant]) -> str:
    """Name a group as it is first met, such as "an ogre, three goblins and Vorn"."""
    return listed([_some(each, count) for each, count in Counter(map(noun, group)).items()], most=_MOST_LISTED)


def _some(each: Noun, count: int) -> str:
    if not each.common:
        return each.word if count == 1 or each != noun(SOMETHING) else f"{number(count)} things unseen"
    if count > 1:
        return f"{number(count)} {plural(each.word)}"
    return a(each.word) if each.word.islower() and singular(each.word) == each.word else f"the {each.word}"


def referred_to(
    group: Iterable[Combatant], among: Iterable[Combatant] = (), gone: Iterable[Combatant] = (), one_as: str = ""
) -> str:
    """Name a group that the reader already knows, such as "the ogre", "both goblins" or "a bandit".

    `among` is everyone who might be meant, and once the others are `gone` it is "the last bandit". `one_as` takes the
    place of "a", for one among several.
    """
    group = list(group)
    everyone = {one.id: noun(one) for one in (*among, *group)}
    out = {one.id for one in gone} - {one.id for one in group}
    total, left = Counter(everyone.values()), Counter(each for who, each in everyone.items() if who not in out)

    def words(each: Noun, count: int) -> str:
        if one_as and each.common and count == 1 < left[each]:
            return f"{one_as} {each.word}"
        if not each.common or count < left[each]:
            return _some(each, count)
        if count < total[each]:
            return f"the last {each.word if count == 1 else _some(each, count)}"
        return {1: f"the {each.word}", 2: f"both {plural(each.word)}"}.get(count, f"all {_some(each, count)}")

    return listed([words(each, count) for each, count in Counter(map(noun, group)).items()], most=_MOST_LISTED)
