"""Lists the book's entries, both built in and the GM's own, and finds one by name."""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import permutations, product
from pathlib import Path

from ledger.language.words.matching import did_you_mean
from ledger.language.words.plurals import singular
from ledger.model import limits
from ledger.model.book import Entry, Section
from ledger.model.refusal import Ambiguous, Refusal
from ledger.model.words import fold, listed

DATA = Path(__file__).with_name("data")
NOUNS: dict[Section, str] = {"monsters": "monster", "spells": "spell", "items": "item", "wandering": "wandering table"}
_MOST_WORDS = 5
"""A name of more words than this is matched only as typed, since its orders and plurals are too many to try."""


@cache
def built_in(section: Section) -> list[Entry]:
    """Return the entries that come with Affray."""
    written = tomllib.loads((DATA / f"{section}.toml").read_text(encoding="utf-8"))[section]
    return [
        Entry(section, name, text) if isinstance(text, str) else Entry(section, name, text["stats"], text["like"])
        for name, text in written.items()
    ]


def entries(own: Sequence[Entry], section: Section) -> dict[str, Entry]:
    """Return a section's entries by name. The GM's own take the place of built-in ones of the same name."""
    by_words = {words_of(entry.name): entry for entry in (*built_in(section), *own) if entry.section == section}
    return {entry.name: entry for entry in by_words.values()}


def lineage(entry: Entry, known: Mapping[str, Entry]) -> list[Entry]:
    """Return the chain of entries that a variant is built from: the base first, and the variant itself last."""
    line = [entry]
    while like := line[0].like:
        limits.at_most(limits.NESTING, len(line), "variants of variants")
        model = find(like, known, NOUNS[entry.section])
        if model in line:  # A GM's ghoul may be like the built-in one that it replaces.
            replaced = (each for each in built_in(entry.section) if words_of(each.name) == words_of(model.name))
            model = next(replaced, model)
        if model in line:
            raise Refusal(f'"{model.name}" is, in the end, like itself.', "Give one of them a whole stat line.")
        line.insert(0, model)
    return line


def find(text: str, known: Mapping[str, Entry], what: str = "monster") -> Entry:
    """Return the one entry that the text means. Refuse if there is none, or more than one."""
    found = matching(text, known)
    if len(found) > 1:
        raise could_be(text, found, f"Type more of the {what}'s name.")
    if not found:
        raise Refusal(f'There is no {what} "{text}" in the book.', did_you_mean(text, known) or "`book` lists them.")
    return known[found[0]]


def could_be(text: str, names: Sequence[str], hint: str) -> Ambiguous:
    """Return the refusal for a text that fits several names."""
    return Ambiguous(f'"{text}" could be {listed(names, "or", most=40)}.', hint)


def matching(text: str, names: Collection[str]) -> list[str]:
    """Return the names that the text gives whole, else those that have its words, else those that start with it."""
    typed = words_of(text)
    if (found := called(text, names)) or not "".join(typed).strip("0123456789"):
        return found
    readings = _readings(typed)
    found = [
        name
        for name in names
        if any({*reading} <= {*words_of(name)} or "".join(reading) in words_of(name) for reading in readings)
    ]
    start = "".join(typed)
    return found or [name for name in names if not start[-1].isdigit() and "".join(words_of(name)).startswith(start)]


def called(text: str, names: Collection[str]) -> list[str]:
    """Return the names that the text gives whole, singular or plural, in any order. "Wolf" gives "normal wolf"."""
    typed = words_of(text)
    joined = {name: "".join(words_of(name)) for name in names}
    spellings = {"".join(order) for reading in _readings(typed) for order in _orders(reading)}
    for wanted in ({"".join(typed)}, spellings, {f"normal{each}" for each in spellings}):
        if found := [name for name in names if joined[name] in wanted]:
            return found
    return []


def without_bracket(name: str) -> str:
    """Return the name without its closing bracket, so that "hydra (7)" gives "hydra"."""
    return re.sub(r"\s*\(.*\)$", "", name) or name


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """Return a name's folded words. "Of" is left out, so that a potion of healing is a healing potion."""
    parts = re.findall(r"[0-9]+|[^\s0-9,()\[\]/_‐‑–—-]+", re.sub(r"(?i)[ -]of[ -]", " ", text[: limits.NAME * 2]))
    return tuple(filter(None, (fold(part).replace("gray", "grey").replace("mold", "mould") for part in parts)))


def _readings(typed: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Return each way to take the words, given that any of them may be a plural."""
    if len(typed) > _MOST_WORDS:
        return [typed]
    return list(product(*({word, singular(word), word.removesuffix("s")} - {""} for word in typed)))


def _orders(words: tuple[str, ...]) -> Iterable[tuple[str, ...]]:
    return permutations(words) if len(words) <= _MOST_WORDS else [words]
