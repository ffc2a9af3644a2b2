"""The library of house rules, as the terminal and the Rules page show it."""

from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from ledger.model.rulebook import Rulebook
from ledger.readers.files.rule_files import standing_lines
from ledger.readers.rules import library
from ledger.readers.rules.adding import library_name
from ledger.standing import wording
from ledger.text.lines import Line


class LibraryRule(NamedTuple):
    name: str
    about: str
    author: str
    source: str
    in_force: bool
    playable: bool
    """False if it needs something that this game lacks, such as classes."""


def library_rules(rules: Rulebook) -> list[LibraryRule]:
    playable = _playable(json.encode(replace(rules, standing={})))
    return [
        LibraryRule(name, each.about, each.by, each.source, name in rules.standing, name in playable)
        for name, each in library.rules().items()
    ]


@lru_cache(maxsize=8)
def _playable(encoded_rules: bytes) -> frozenset[str]:
    """Return the names of the rules that a game can play. That means reading them all, so the answer is kept."""
    rules = json.decode(encoded_rules, type=Rulebook)
    return frozenset(name for name in library.names() if library.is_playable(name, rules))


def listing(rules: Rulebook) -> tuple[dict[str, Any], list[Line]]:
    found, lines = library_rules(rules), []
    for each in found:
        title = each.name
        if each.in_force:
            title += ", in force"
        elif not each.playable:
            title += ", not for this game"
        lines += [Line(title, "heading"), Line(f"{each.about} ({each.author})", depth=1)]
    lines.append(Line("`rules library NAME` shows one in full, and `rules add NAME` adopts it.", "quiet"))
    return {"rules": [each._asdict() for each in found]}, lines


def one_rule(rules: Rulebook, text: str) -> tuple[dict[str, Any], list[Line]]:
    """Return one rule with its credit, how it is read, and its lines for a rules file."""
    name = library_name(text)
    entry = next(each for each in library_rules(rules) if each.name == name)
    lines = [
        Line(f"{name} ({entry.author})", "heading"),
        *(Line(each, depth=1) for each in (entry.about, entry.source) if each),
    ]
    if not entry.playable:
        return entry._asdict() | {"text": None, "toml": None}, [*lines, Line("It is not for this game.", "notable")]
    named = library.adopted(name, replace(rules, standing={})).standing[name]
    toml = "\n".join(standing_lines({name: named})).strip()
    lines += [
        *(Line(wording.sentence(part)) for part in named.parts),
        Line(""),
        *(Line(each, "quiet") for each in toml.splitlines()),
    ]
    return entry._asdict() | {"text": wording.whole(named), "toml": toml}, lines
