"""The library of published house rules, which is a house-rules file like any other."""

import tomllib
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from ledger.kernel.refusal import Refusal
from ledger.model.rulebook import Rulebook
from ledger.readers.rules import sections
from ledger.readers.rules.sections import WrittenRule


@cache
def _library() -> tuple[dict[str, WrittenRule], dict[str, str]]:
    tree = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return sections.written_rules(tree["rules"]), sections.meanings(tree["circumstances"])


def rules() -> dict[str, WrittenRule]:
    """Return the library's rules as they are written, by name."""
    return _library()[0]


def names() -> list[str]:
    """Return the names of the library's rules."""
    return [*rules()]


def adopted(name: str, rulebook: Rulebook) -> Rulebook:
    """Return the rulebook with that rule of the library in force."""
    return replace(rulebook, standing=sections.read_rules({name: rules()[name]}, _library()[1], rulebook))


def is_playable(name: str, rulebook: Rulebook) -> bool:
    """Return False if the rule needs something that the game lacks, such as classes or a d20."""
    try:
        adopted(name, replace(rulebook, standing={}))
    except Refusal:
        return False
    return True
