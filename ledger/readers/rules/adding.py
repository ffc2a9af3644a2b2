"""Reads what `rules add` is given."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.kernel.refusal import Refusal
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.readers.rules import library, sections
from ledger.readers.rules.parts import split_line
from ledger.readers.words import values
from ledger.readers.words.matching import did_you_mean, the_one
from ledger.readers.words.name_matching import by_start, by_whole_name, find_titles


def library_name(text: str) -> str:
    """Return the library's rule that the text names or abbreviates, or that has those words in its name."""
    found = by_start(text, library.names()) or find_titles(text, library.names())
    if not found:
        hint = did_you_mean(text, library.names()) or "`rules library` lists them. For one of your own, add --rule."
        raise Refusal(f'The library has no rule "{text[:80]}".', hint)
    return the_one(found, text, (), "rule's name")


def from_the_library(rules: Rulebook, text: str) -> Rulebook:
    """Return the rules in force with the library's rule that the text names, or refuse."""
    if not library.is_playable(name := library_name(text), rules):
        raise Refusal(f"{name} needs something that the {rules.preset} rules lack.", "`rules library` says which do.")
    new = library.adopted(name, rules)
    if new == rules:
        raise Refusal(f"{name} is in force already.", "`rules show` lists the rules.")
    return new


def name_in_force(rules: Rulebook, text: str) -> str | None:
    """Return the rule in force that has that name, however it is spelt."""
    return next(iter(by_whole_name(text, rules.standing)), None)


def own_rule(
    state: State, name: str, lines: Sequence[str], by: str | None, about: str | None, circumstances: Sequence[str]
) -> Rulebook:
    """Return the rules in force with one that is given as lines, a line for each part."""
    whole = {key: text for key, text in (("by", by), ("about", about)) if text}
    tables = [whole | sections.as_table(split_line(line)) for line in lines]
    meanings = sections.meanings(dict(values.pair(text, "uphill=On higher ground") for text in circumstances))
    written = sections.written_rules({name_in_force(state.rules, name) or name: tables})
    return replace(state.rules, standing=sections.read_rules(written, meanings, state.rules, state.book))
