"""Finds which names some typed words stand for.

Each way of matching takes the text and the names, and returns those that fit. A `find_` function lists its ways from
strictest to loosest, and the first way that finds anything gives the answer.
"""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import permutations, product
from operator import eq

from ledger.model import limits
from ledger.model.words import normalize, plurals, singular
from ledger.readers.words.matching import matches, numbered

WayToMatch = Callable[[str, Collection[str]], list[str]]

_WORD = re.compile(r'[^\s\-‐‑–—_/.:;()\[\]"“”]+')
_MOST_WORDS = 5
"""A name of more words than this is matched only as typed, since its orders and plurals are too many to try."""


def find_combatants(text: str, names: Collection[str]) -> list[str]:
    """Return the names of all who could be meant, such as "Brother Cadoc" for "br" or "cadoc"."""
    return _first_found(text, names, by_start, _by_plural, _by_start_of_any_word)


def find_titles(text: str, names: Collection[str]) -> list[str]:
    """Return the names of the book's entries or plans that could be meant, such as "giant rat" for "rats"."""
    if "".join(words_of(text)).isdigit():
        return _first_found(text, names, by_whole_name, _by_number_in_a_key)
    return _first_found(text, names, by_whole_name, _by_words_in_any_order, _by_start_of_title)


def find_near_titles(text: str, names: Collection[str]) -> list[str]:
    """Return the names that the text just misses, such as "crab spider" for "giant spider"."""
    return _first_found(text, names, _by_words_in_any_order, _by_close_spelling, _by_last_word, _by_first_word)


def find_titles_in_line(text: str, names: Collection[str], by_starts: bool = True) -> list[str]:
    """Return the spells or things that could be meant, such as "cure light wounds" for "cure li".

    Words must come in order here, since the next word of the line may begin another name.
    """
    text = re.sub(r"(?<=[0-9]) ?(?:['’]|feet\b|foot\b)", " ft ", text)
    ways: list[WayToMatch] = [by_whole_name, _by_words_in_order]
    if by_starts:
        ways.append(_by_starts_in_order)
    return _first_found(text, names, *ways)


def find_one_kind(text: str, names: Collection[str]) -> list[str]:
    """Return all of the kind that a plural names, such as every wolf for "wolves".

    Return none if the text is also the start of just one name, or fits two kinds, such as dire and winter wolves.
    """
    found = [] if len(by_start(text, names)) == 1 else _by_plural(text, names)
    return found if len({normalize(without_number(name)) for name in found}) == 1 else []


def find_starred(start: str, names: Collection[str]) -> list[str]:
    """Return the names that orc* means, given "orc": those that begin so, or else those with a word that does."""
    wanted = normalize(start)
    found = [name for name in names if normalize(name).startswith(wanted)]
    return found or [name for name in names if any(normalize(part).startswith(wanted) for part in _parts(name))]


def _first_found(text: str, names: Collection[str], *ways: WayToMatch) -> list[str]:
    for way in ways:
        if found := way(text, names):
            return found
    return []


def by_start(text: str, names: Collection[str]) -> list[str]:
    """Match a whole name, or else its start, as a keyword is matched."""
    return matches(text, ((name, name) for name in names))


def by_whole_name(text: str, names: Collection[str]) -> list[str]:
    """Match all of a name's words, singular or plural, in any order. "Wolf" also matches "normal wolf"."""
    typed = words_of(text)
    joined = {name: "".join(words_of(name)) for name in names}
    spellings = {"".join(typed)}
    if len(typed) <= _MOST_WORDS:
        spellings = {"".join(order) for reading in _readings(typed) for order in permutations(reading)}
    for wanted in ({"".join(typed)}, spellings, {f"normal{each}" for each in spellings}):
        if found := [name for name in names if joined[name] in wanted]:
            return found
    return []


def _by_number_in_a_key(text: str, names: Collection[str]) -> list[str]:
    """Match "2" with "2. Turnip store" or "Room 2"."""
    return [name for name in names if name.startswith(f"{text}. ") or name.lower() == f"room {text}"]


def _by_start_of_any_word(text: str, names: Collection[str]) -> list[str]:
    return matches(text, ((part, name) for name in names for part in _parts(name)))


def _by_plural(text: str, names: Collection[str]) -> list[str]:
    """Match the plural of a name without its number, or else the plural of one of its words."""
    wanted, kinds = normalize(text), {without_number(name) for name in names}
    # A group may have been added under its plural, as wolves1 and wolves2.
    whole = {
        kind for kind in kinds if _is_plural(wanted, kind) or (wanted == normalize(kind) and kind != singular(kind))
    }
    fitting = whole or {kind for kind in kinds if any(_is_plural(wanted, part) for part in _parts(kind))}
    return [name for name in names if without_number(name) in fitting]


def _by_words_in_any_order(text: str, names: Collection[str]) -> list[str]:
    readings = [reading for reading in _readings(words_of(text)) if reading]
    return [
        name
        for name in names
        if any({*reading} <= {*words_of(name)} or "".join(reading) in words_of(name) for reading in readings)
    ]


def _by_close_spelling(text: str, names: Collection[str]) -> list[str]:
    """Match a name with a slip or two after its first letter, as "gobiln" has. A bracket at its end is left out."""
    from difflib import get_close_matches

    spelt = {name: "".join(words_of(name.partition("(")[0])) for name in names}
    typed = {"".join(words_of(each)) for each in (text, singular(text))}
    close = {word for each in typed for word in get_close_matches(each, set(spelt.values()), cutoff=0.8)}
    return [name for name in names if spelt[name] in close and spelt[name][:1] == normalize(text)[:1]]


def _by_last_word(text: str, names: Collection[str]) -> list[str]:
    """Match the names that end in the same word, which says what they are."""
    last = {form for word in words_of(text)[-1:] for form in (word, singular(word))}
    return [name for name in names if last.intersection(words_of(name.partition("(")[0])[-1:])]


def _by_first_word(text: str, names: Collection[str]) -> list[str]:
    """Match the name that is the text's first word, as "orc" is of "orc chief"."""
    return [name for name in names if words_of(name) == words_of(text)[:1]]


def _by_words_in_order(text: str, names: Collection[str]) -> list[str]:
    typed = words_of(text)
    singulars = [singular(word) for word in typed]
    return [name for name in names if _fit_in_order(typed, name, eq) or _fit_in_order(singulars, name, eq)]


def _by_start_of_title(text: str, names: Collection[str]) -> list[str]:
    """Match the start of a name, unless the text ends in a number: "hydra 1" must not find "hydra (10)"."""
    start = "".join(words_of(text))
    if not start or start[-1].isdigit():
        return []
    return [name for name in names if "".join(words_of(name)).startswith(start)]


def _by_starts_in_order(text: str, names: Collection[str]) -> list[str]:
    typed = words_of(text)
    if not typed:
        return []
    return [
        name
        for name in names
        if _fit_in_order(typed, name, str.startswith) or "".join(words_of(name)).startswith("".join(typed))
    ]


def _fit_in_order(typed: Sequence[str], name: str, fits: Callable[[str, str], bool]) -> bool:
    """Return True if some words were typed, and each fits a word of the name, in the same order."""
    rest = iter(words_of(name))
    return bool(typed) and all(any(fits(word, each) for word in rest) for each in typed)


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """Return a name's folded words. "Of" is left out, so that a potion of healing is a healing potion."""
    parts = re.findall(r"[0-9]+|[^\s0-9,()\[\]/_‐‑–—-]+", re.sub(r"(?i)[ -]of[ -]", " ", text[: limits.NAME * 2]))
    return tuple(filter(None, (normalize(part).replace("gray", "grey").replace("mold", "mould") for part in parts)))


def _readings(typed: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Return each way to take the words, given that any of them may be a plural."""
    if len(typed) > _MOST_WORDS:
        return [typed]
    return list(product(*({word, singular(word), word.removesuffix("s")} - {""} for word in typed)))


def _is_plural(folded: str, noun: str) -> bool:
    return folded in map(normalize, plurals(noun))


def without_number(name: str) -> str:
    """Return the name without its number, so that "orc2" gives "orc"."""
    split = numbered(name)
    return split[0].rstrip(" -_#") if split else name


def _parts(name: str) -> list[str]:
    """Return each word of the name, both alone and with all that follow it.

    Numbers are left out, or a die's face might be taken for a name.
    """
    words = _WORD.findall(name)
    return [part for at, word in enumerate(words) if not word.isdigit() for part in (word, " ".join(words[at:]))]
