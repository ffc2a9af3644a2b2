"""Sets up a duel of Ann against Bob, who are both too hardy to die by accident."""

from ledger.core.rolls import Rolled
from ledger.game.attack.blows import Attacked
from ledger.game.harm import Damaged
from tests.support.table import Table, of, only


def duel(rules="bx", ann="", bob=""):
    """Return a table with Ann and Bob.

    `rules` is a preset, then any settings. `ann` and `bob` are options for `add`.
    """
    return Table(*rules.split(), given=f"add Ann --side party --hp 50 {ann}\nadd Bob --hp 50 {bob}")


def swing(table, options="", who="Ann Bob"):
    """Return the ruling on an attack that is announced as a miss, so that no other die is asked for."""
    return only(Attacked, table.do(f"attack {who} miss {options}")).ruling


def bonus(table, options="", who="Ann Bob"):
    return sum(each.amount for each in swing(table, options, who).modifiers)


def dealt(table, arguments, who="Ann Bob"):
    return sum(each.amount for each in of(Damaged, table.do(f"attack {who} {arguments}")))


def dice(events):
    return {each.purpose: each.dice for each in of(Rolled, events)}


def damage_die(table, options=""):
    return dice(table.do(f"attack Ann Bob 19 1 {options}"))["damage"]
