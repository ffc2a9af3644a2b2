"""Reads the standing rules that are written in a book's entry, each in brackets: hug (when after hit, if …: …)."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.standing import Ability
from ledger.model.state import State
from ledger.readers.rules.names import Names, labels_set_by
from ledger.readers.rules.parts import read_part, split_line
from ledger.readers.rules.sections import rule_name
from ledger.readers.rules.text import QUOTE, Quotes, split


class WrittenAbility(NamedTuple):
    name: str
    text: str
    """What is inside its brackets."""


def read_abilities(state: State, written: Sequence[WrittenAbility]) -> tuple[Ability, ...]:
    """Return the abilities. Each may ask about a mark that another of them puts."""
    limits.at_most(limits.ABILITIES, len(written), "rules in one entry", "Leave some out.")
    names = names_for_an_entry(state, [each.text for each in written])
    return tuple(read_ability(rule_name(each.name), each.text, names) for each in written)


def names_for_an_entry(state: State, texts: Sequence[str]) -> Names:
    circumstances = [name for named in state.rules.standing.values() for name, _ in named.circumstances]
    return Names(state.rules, state.book, circumstances, labels_set_by(texts))


def read_ability(name: str, text: str, names: Names, on_a_mark: bool = False) -> Ability:
    """Read the parts of one ability. Words in quotes before the first say what it is about."""
    about, lines = _about_and_parts(text)
    limits.at_most(limits.RULE_PARTS, len(lines), "parts in one rule", "Make two rules of it.")
    try:
        return Ability(name, tuple(read_part(split_line(line), name, names, on_a_mark) for line in lines), about)
    except Refusal as refusal:
        raise Refusal(f"In the rule {name}: {refusal.cause}", refusal.hint) from None


@lru_cache(maxsize=512)
def _about_and_parts(text: str) -> tuple[str, tuple[str, ...]]:
    quotes = Quotes()
    first, *rest = split(" ".join(quotes.hidden(text).split()), "; ?(?=when )") or [""]
    if re.fullmatch(QUOTE, first):
        return quotes.name(first) or "", tuple(map(quotes.restored, rest))
    return "", tuple(map(quotes.restored, (first, *rest)))
