"""Builds the check for a saving throw."""

from ledger.core.checks import Check
from ledger.dice.formula import D20
from ledger.model.combatant import Combatant
from ledger.model.rulebook import D20Rules, SaveCategory
from ledger.model.rulings import Modifier, modifiers
from ledger.model.tables import by_score
from ledger.rulesets.d20.lookups import save_number


def check(rules: D20Rules, one: Combatant, category: SaveCategory, terms: tuple[Modifier, ...], magic: bool) -> Check:
    """Return the check for a save, with WIS and the sheet's bonus added to `terms`."""
    sheet = one.sheet
    is_against_magic = category in ("spells", "wands") or (magic and category != "breath")
    terms += modifiers(
        wisdom=by_score(rules.base.strength, sheet.wisdom) if is_against_magic else 0,
        save_mod=sheet.save_mod,
    )
    return Check(D20, terms, (Modifier("save", save_number(rules, one, category)),))
