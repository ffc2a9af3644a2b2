"""Lists the book's entries, both built in and the GM's own, and finds one by name."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from ledger.kernel.refusal import Ambiguous, Refusal
from ledger.model import limits
from ledger.model.book import Entry, Section
from ledger.model.words import listed
from ledger.readers.catalogue.shared_abilities import with_abilities
from ledger.readers.words.matching import did_you_mean
from ledger.readers.words.name_matching import find_titles, words_of

DATA = Path(__file__).with_name("data")
NOUNS: dict[Section, str] = {"monsters": "monster", "spells": "spell", "items": "item", "wandering": "wandering table"}


@cache
def built_in(section: Section) -> list[Entry]:
    """Return the entries that come with Affray."""
    import tomllib

    written = tomllib.loads((DATA / f"{section}.toml").read_text(encoding="utf-8"))[section]
    found = [
        Entry(section, name, text) if isinstance(text, str) else Entry(section, name, text["stats"], text["like"])
        for name, text in written.items()
    ]
    return with_abilities(found) if section == "monsters" else found


def is_built_in(entry: Entry) -> bool:
    """Return True if the entry comes with Affray."""
    return entry in _all_built_in(entry.section)


@cache
def _all_built_in(section: Section) -> frozenset[Entry]:
    return frozenset(built_in(section))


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
    found = find_titles(text, known)
    if len(found) > 1:
        raise could_be(text, found, f"Type more of the {what}'s name.")
    if not found:
        raise Refusal(f'There is no {what} "{text}" in the book.', did_you_mean(text, known) or "`book` lists them.")
    return known[found[0]]


def could_be(text: str, names: Sequence[str], hint: str) -> Ambiguous:
    """Return the refusal for a text that fits several names."""
    return Ambiguous(f'"{text}" could be {listed(names, "or", most=40)}.', hint)


def without_bracket(name: str) -> str:
    """Return the name without its closing bracket, so that "hydra (7)" gives "hydra"."""
    return re.sub(r"\s*\(.*\)$", "", name) or name
