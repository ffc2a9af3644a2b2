"""How much someone carries, and how fast that lets them move."""

from typing import NamedTuple

from ledger.core.presets import adventuring_of, own_tables
from ledger.model.adventuring import Loads, RateUpTo
from ledger.model.combatant import Combatant, Item
from ledger.model.money import COINS
from ledger.model.rulebook import SHIELDS, UNARMORED, D20Rules, Rulebook
from ledger.model.things import things_of


class Load(NamedTuple):
    coins: int
    """The weight that counts, at ten coins to the pound."""
    rate: int
    """Feet in a turn of exploring. A third of it is a round's move."""


def load_of(rules: Rulebook, one: Combatant) -> Load | None:
    """Return someone's load, or None if it is not kept. It is kept only for those with a class."""
    if not isinstance(rules, D20Rules) or rules.settings.load == "off" or not one.sheet.class_name:
        return None
    table = adventuring_of(rules).load
    treasure = sum(max(0, one.tallies.get(coin, 0)) for coin in COINS)
    if rules.settings.load == "basic":
        return Load(treasure, _basic_rate(rules, table, one, treasure))
    things = [(thing, _weight(rules, table, thing.item)) for thing in things_of(one)]
    ammunition = own_tables(rules).kinds_of_ammunition
    has_gear = any(weight is None and thing.name not in ammunition for thing, weight in things)
    total = (
        treasure + sum(thing.number * (weight or 0) for thing, weight in things) + (table.other_gear if has_gear else 0)
    )
    return Load(total, _rate_for(table.by_weight, total))


def in_words(rules: Rulebook, one: Combatant) -> str:
    load = load_of(rules, one)
    return f"{load.coins:,} cn, move {load.rate} ft ({load.rate // 3} ft a round)" if load else ""


def _rate_for(rows: tuple[RateUpTo, ...], amount: int) -> int:
    return next((row.rate for row in rows if amount <= row.most), 0)


def _basic_rate(rules: D20Rules, table: Loads, one: Combatant, treasure: int) -> int:
    if treasure > table.by_weight[-1].most:
        return 0
    ac = rules.armor[one.sheet.armor.name].ac if one.sheet.armor else UNARMORED
    rate = _rate_for(table.by_armor, UNARMORED - ac)
    return max(0, rate - table.laden_penalty) if treasure >= table.laden_from else rate


def _weight(rules: D20Rules, table: Loads, item: Item | None) -> int | None:
    """Return the weight of a weapon, a shield or armour, or None for any other gear."""
    if item is None:
        return None
    if weapon := rules.weapons.get(item.name):
        return weapon.encumbrance_cn or weapon.weight_lb * 10
    if armor := rules.armor.get(item.name):
        weight = max(0, min(table.heaviest_armor, table.armor_per_point * (UNARMORED - armor.ac)))
        return weight // 2 if item.plus > 0 else weight
    row = rules.offhand.get(item.name)
    return (row.encumbrance_cn or table.shield) if row and row.kind in SHIELDS else None
