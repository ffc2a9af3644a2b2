"""Compares spellings, lists words, and turns English nouns from singular to plural and back."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_IGNORED = dict.fromkeys(map(ord, "-‐‑–—_'’‘`"))
_UNACCENTED = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})
_AMERICAN = {"armour": "armor", "defence": "defense", "manoeuvre": "maneuver"}
_PLURAL_ENDINGS = """
    /s  ss/sses  us/uses  is/ises  x/xes  zz/zzes  ch/ches  sh/shes  y/ies  ay/ays  ey/eys  oy/oys  uy/uys
    ouse/ouses  oise/oises  axe/axes  hero/heroes  arch/archs
    zombie/zombies  ixie/ixies  brownie/brownies  faerie/faeries  genie/genies  kelpie/kelpies  selkie/selkies
    valkyrie/valkyries  _pie/_pies
    lf/lves  arf/arves  thief/thieves  knife/knives  wife/wives  staff/staves  leaf/leaves  loaf/loaves  hoof/hooves
    man/men  human/humans  shaman/shamans  talisman/talismans  caiman/caimans  _roman/_romans  specimen/specimens
    mouse/mice  louse/lice  goose/geese  mongoose/mongooses  foot/feet  tooth/teeth  child/children  person/people
    _ox/_oxen  _die/_dice  brother/brothers  brother/brethren  cyclops/cyclopes  erinys/erinyes
    fungus/fungi  cubus/cubi  culus/culi  magus/magi  cactus/cacti  colossus/colossi  pegasus/pegasi
    octopus/octopuses  octopus/octopi  sphinx/sphinxes  sphinx/sphinges  rhinoceros/rhinoceroses  larva/larvae
    medusa/medusas  medusa/medusae  hydra/hydras  hydra/hydrae  chimera/chimeras  chimera/chimerae
    amoeba/amoebas  amoeba/amoebae  automaton/automata  simulacrum/simulacra  seraph/seraphim  cherub/cherubim
    djinni/djinn  efreeti/efreet  fish/fish  sheep/sheep  deer/deer  folk/folk  undead/undead  swine/swine
"""
"""Lists endings as singular/plural, with _ for the start of a word. The longest that fits wins, and then the first."""
_ENDINGS = [(one, many) for one, _, many in (pair.partition("/") for pair in _PLURAL_ENDINGS.split())]
_PHRASE = re.compile(r"(.*?)([^\W\d_]*)((?:[\s-](?:of|at|in|with|from)[\s-].*|\s*\(.*)?)", re.DOTALL | re.IGNORECASE)
"""Finds the noun, which is the last word unless something hangs on it: giant RAT, MAN-at-arms, FLASK of oil."""


@lru_cache(maxsize=4096)
def normalize(text: str) -> str:
    """Return the text without case, accents, spaces, hyphens or British spelling."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_UNACCENTED).translate(_IGNORED)
    plain = "".join(c for c in letters if not (c.isspace() or unicodedata.category(c) in ("Mn", "Cf")))
    for british, american in _AMERICAN.items():
        plain = plain.replace(british, american)
    return plain


def listed(words: Sequence[str], last: str = "and", most: int = 12) -> str:
    """Join words as a sentence would: "a, b and c". Past `most`, the rest are only counted."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    """Return the number with its noun: "1 round", "1,200 rounds"."""
    return f"{number:,} {noun_for(number, noun)}"


def times_in_words(times: int) -> str:
    """Return "never", "once", "twice" or "3 times"."""
    return {0: "never", 1: "once", 2: "twice"}.get(times, f"{times:,} times")


def noun_for(number: int, noun: str) -> str:
    """Return the noun as it is if the number is 1, and otherwise its plural."""
    return noun if number == 1 else plural(noun)


@lru_cache(maxsize=4096)
def plural(noun: str) -> str:
    """Return the usual plural of a noun or a phrase."""
    return plurals(noun)[0]


def plurals(noun: str) -> list[str]:
    """Return every plural that people might type, the usual one first: dwarves, dwarfs."""
    before, word, after = _parts(noun)
    fitting = [(one, many) for one, many in _ENDINGS if _ends(word, one)]
    fitting.sort(key=lambda pair: -len(pair[0]))
    return list(dict.fromkeys(before + _with_ending(word, one, many) + after for one, many in fitting))


@lru_cache(maxsize=4096)
def singular(noun: str) -> str:
    """Return the singular of a noun, or the noun itself if it is singular already.

    This is a guess. To search a list of known nouns, compare with their `plurals`.
    """
    before, word, after = _parts(noun)
    changes = [*((many, one) for one, many in _ENDINGS), *((one, one) for one, _ in _ENDINGS)]
    fitting = [(old, new) for old, new in changes if _ends(word, old)]
    return before + _with_ending(word, *max(fitting, key=lambda change: len(change[0]))) + after


def _parts(noun: str) -> tuple[str, ...]:
    """Split a phrase into what comes before its noun, the noun, and what comes after."""
    found = _PHRASE.fullmatch(noun)
    assert found, "every part of the pattern may be empty"
    return found.groups()


def _ends(word: str, ending: str) -> bool:
    return f"_{word.lower()}".endswith(ending)


def _with_ending(word: str, old: str, new: str) -> str:
    """Return the word with its ending replaced, keeping its capitals."""
    changed = word[: len(word) - len(old.lstrip("_"))] + new.lstrip("_")
    return changed.upper() if word.isupper() else changed.capitalize() if word.istitle() else changed


def without_style(weapon: str) -> str:
    """Return a weapon's name without the way in which it is used, as Dungeons of Olde adds in shortsword:fencing."""
    return weapon.partition(":")[0]
