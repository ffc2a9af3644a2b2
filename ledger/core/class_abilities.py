"""The standing rules that the d20 games give to classes and to everyone. They are written in class-abilities.toml."""

from functools import cache
from pathlib import Path

import msgspec

from ledger.model.standing import Ability

FILE = Path(__file__).with_name("data") / "class-abilities.json"
EVERYONE = "everyone"
"""Each of these rules needs a circumstance, so they cost nothing until one is given."""


@cache
def by_class() -> dict[str, tuple[Ability, ...]]:
    return msgspec.json.decode(FILE.read_bytes(), type=dict[str, tuple[Ability, ...]])


@cache
def class_abilities(class_name: str | None) -> tuple[Ability, ...]:
    return by_class().get(class_name or "", ()) + by_class()[EVERYONE]
