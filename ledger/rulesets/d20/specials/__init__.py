"""Finds each weapon family's special. To add one, put a module that defines SPECIAL in this folder."""

from functools import cache
from importlib import import_module
from pathlib import Path

from ledger.model.rulebook import D20Rules, Weapon
from ledger.rulesets.d20.special import Special


@cache
def by_family() -> dict[str, Special]:
    """Return every special, by the name of its weapon family."""
    modules = sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py"))
    found: list[Special] = [import_module(f"{__name__}.{module}").SPECIAL for module in modules]
    return {special.family: special for special in found}


def of_weapon(rules: D20Rules, weapon: Weapon | None) -> Special | None:
    """Return the weapon's special, if it has one and the settings turn it on."""
    special = by_family().get(weapon.family) if weapon else None
    return special if special and special.in_force(rules.settings) else None
