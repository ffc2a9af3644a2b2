"""Looks up the sentence for each rule by its key, and for each reason why a rule may not apply."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from ledger.core.games import ruleset_of
from ledger.core.presets import tables_of
from ledger.model.rulebook import Rulebook
from ledger.model.standing import RULE_KEY

_AUTHORS = {
    "Spalding": "Oakes Spalding",
    "JB": "JB of B/X Blackrazor",
    "commenters": "B/X Blackrazor's commenters",
    "George": "Jeff George",
    "ours": "Affray's own",
    "GM": "the GM",
}
BASES = {"bx": "B/X", "odd": "OD&D", "whitebox": "Whitebox"}


class RuleText(NamedTuple):
    """A rule's sentence, with its author."""

    sentence: str
    source: str
    """Whose rule it is."""
    remark: str = ""
    """A note on the source, such as "our reading"."""

    @property
    def author(self) -> str:
        return f"{self.source}, {self.remark}" if self.remark else self.source

    @property
    def is_of_the_base_game(self) -> bool:
        return self.source in BASES.values()


@cache
def _table(name: str) -> dict[str, list[str]]:
    lines = (Path(__file__).with_name("data") / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return {key: cells for key, *cells in (line.split("|") for line in lines[1:])}


def is_known(key: str) -> bool:
    return key in _table("rules")


def label(key: str) -> str:
    return _table("rules")[key][0] if is_known(key) else key.removeprefix(RULE_KEY)


def key_giving(figure: str) -> str:
    """Return the key of the rule whose sentence quotes that figure."""
    keys = (key for key, (*_, sentence) in _table("rules").items() if f"{{{figure}}}" in sentence)
    return next(keys, figure).partition("=")[0]


def rule(key: str, rules: Rulebook) -> RuleText:
    """Return a rule's text, with the rulebook's figures filled in."""
    if not is_known(key):
        return RuleText("A rule that this release has no words for.", "unknown")
    _, authors, sentence = _table("rules")[key]
    figures = msgspec.to_builtins(ruleset_of(rules).settings() or rules.base)
    figures |= msgspec.structs.asdict(tables_of(rules))
    names = _AUTHORS | {"base": BASES.get(figures.get("base"), "Affray's own")}
    sources, _, remark = authors.partition(", ")
    return RuleText(sentence.format_map(figures), " ".join(names.get(word, word) for word in sources.split()), remark)


def reason(key: str, otherwise: str) -> str:
    """Return a reason's sentence, with blanks such as {who} still to fill, or `otherwise` if the key has none."""
    return _table("reasons").get(key, [otherwise])[0]
