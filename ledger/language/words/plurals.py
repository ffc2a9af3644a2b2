"""English nouns, from one to many and back."""

import re
from functools import lru_cache

_TABLE = """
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
"""Endings, as singular/plural, with _ for the start of a word. The longest that fits wins, and then the first."""
_ENDINGS = [(one, many) for one, _, many in (pair.partition("/") for pair in _TABLE.split())]
_PHRASE = re.compile(r"(.*?)([^\W\d_]*)((?:[\s-](?:of|at|in|with|from)[\s-].*|\s*\(.*)?)", re.DOTALL | re.IGNORECASE)
"""The noun is the last word, unless something hangs on it: giant RAT, MAN-at-arms, FLASK of oil."""


def plural(noun: str) -> str:
    return plurals(noun)[0]


def plurals(noun: str) -> list[str]:
    """Every plural that people might type, the usual one first: dwarves, dwarfs."""
    before, word, after = _parts(noun)
    fitting = [(one, many) for one, many in _ENDINGS if _ends(word, one)]
    fitting.sort(key=lambda pair: -len(pair[0]))
    return list(dict.fromkeys(before + _with_ending(word, one, many) + after for one, many in fitting))


@lru_cache(maxsize=4096)
def singular(noun: str) -> str:
    """One that is singular already comes back as it is. This is a guess: with a list of nouns, use their `plurals`."""
    before, word, after = _parts(noun)
    changes = [*((many, one) for one, many in _ENDINGS), *((one, one) for one, _ in _ENDINGS)]
    fitting = [(old, new) for old, new in changes if _ends(word, old)]
    return before + _with_ending(word, *max(fitting, key=lambda change: len(change[0]))) + after


def _parts(noun: str) -> tuple[str, ...]:
    found = _PHRASE.fullmatch(noun)
    assert found, "every part of the pattern may be empty"
    return found.groups()


def _ends(word: str, ending: str) -> bool:
    return f"_{word.lower()}".endswith(ending)


def _with_ending(word: str, old: str, new: str) -> str:
    changed = word[: len(word) - len(old.lstrip("_"))] + new.lstrip("_")
    return changed.upper() if word.isupper() else changed.capitalize() if word.istitle() else changed
