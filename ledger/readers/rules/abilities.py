"""Reads the standing rules that are written in a book's entry, each in brackets: hug (when after hit, if …: …)."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ledger.core import presets
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.standing import Ability
from ledger.model.state import State
from ledger.readers.rules.names import Names, labels_set_by
from ledger.readers.rules.parts import read_part, split_line
from ledger.readers.rules.sections import rule_name
from ledger.readers.rules.text import QUOTE, Quotes, split


class WrittenAbility(NamedTuple):
    """A named rule in an entry, as the GM wrote it."""

    name: str
    text: str
    """What is inside its brackets."""


def read_abilities(
    state: State | None, written: Sequence[WrittenAbility], on_a_mark: bool = False
) -> tuple[Ability, ...]:
    """Return the abilities. Each may ask about a mark that another of them puts.

    A built-in entry has no `state`, so that nothing in a GM's tables or book can spoil it, and it is read only once.
    """
    if state is None:
        return _built_in(tuple(written), on_a_mark)
    limits.at_most(limits.ABILITIES, len(written), "rules in one entry", "Leave some out.")
    circumstances = [name for named in state.rules.standing.values() for name, _ in named.circumstances]
    names = Names(state.rules, state.book, circumstances, labels_set_by(each.text for each in written))
    return tuple(_read_ability(rule_name(each.name), each.text, names, on_a_mark) for each in written)


@cache
def _built_in(written: tuple[WrittenAbility, ...], on_a_mark: bool) -> tuple[Ability, ...]:
    return read_abilities(State(rulebook=presets.preset(presets.DEFAULT)), written, on_a_mark)


def _read_ability(name: str, text: str, names: Names, on_a_mark: bool) -> Ability:
    """Read the parts of one ability. Words in quotes before the first say what it is about."""
    about, lines = _about_and_parts(text)
    limits.at_most(limits.RULE_PARTS, len(lines), "parts in one rule", "Make two rules of it.")
    try:
        return Ability(name, tuple(read_part(split_line(line), name, names, on_a_mark) for line in lines), about)
    except Refusal as refusal:
        raise Refusal(f"In the rule {name}: {refusal.cause}", refusal.hint) from None


def _about_and_parts(text: str) -> tuple[str, tuple[str, ...]]:
    quotes = Quotes()
    first, *rest = split(" ".join(quotes.hidden(text).split()), "; ?(?=when )") or [""]
    if re.fullmatch(QUOTE, first):
        return quotes.name(first) or "", tuple(map(quotes.restored, rest))
    return "", tuple(map(quotes.restored, (first, *rest)))
