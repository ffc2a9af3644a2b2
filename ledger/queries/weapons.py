"""The weapons of the rules in force."""

from ledger.core.games import ruleset_of
from ledger.model.rulebook import Rulebook
from ledger.text.tables import Table


def weapons_table(rules: Rulebook) -> Table:
    headings, rows = ruleset_of(rules).weapon_table()
    return Table(headings, rows)
