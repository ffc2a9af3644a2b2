"""How much someone carries, and how fast that lets them move. The figures are the Old-School Essentials SRD's."""

from typing import NamedTuple

from ledger.model.combatant import Combatant, Item
from ledger.model.money import COINS
from ledger.model.rulebook import D20Rules, Rulebook
from ledger.model.things import Thing, things_of

_MOST = 1600
_RATE_UP_TO = {400: 120, 600: 90, 800: 60, _MOST: 30}
_LADEN_FROM = 400
"""Under basic load, this many coins slow their bearer. The book leaves the figure to the GM."""
_OTHER_GEAR = 80
_SHIELD = 100
_UNARMORED, _LIGHT_ARMOR = 9, 7


class Load(NamedTuple):
    coins: int
    """The weight that counts, at ten coins to the pound."""
    rate: int
    """Feet in a turn of exploring. A third of it is a round's move."""


def load_of(rules: Rulebook, one: Combatant) -> Load | None:
    """Return someone's load, or None if it is not kept. It is kept only for those with a class."""
    if not isinstance(rules, D20Rules) or rules.settings.load == "off" or not one.sheet.class_name:
        return None
    treasure = sum(max(0, one.tallies.get(coin, 0)) for coin in COINS)
    if rules.settings.load == "basic":
        return Load(treasure, _basic_rate(rules, one, treasure))
    things = [(thing, _weight(rules, thing.item)) for thing in things_of(one)]
    has_gear = any(weight is None and not _is_ammunition(thing) for thing, weight in things)
    total = treasure + sum(thing.number * (weight or 0) for thing, weight in things) + _OTHER_GEAR * has_gear
    return Load(total, next((rate for most, rate in _RATE_UP_TO.items() if total <= most), 0))


def in_words(rules: Rulebook, one: Combatant) -> str:
    load = load_of(rules, one)
    return f"{load.coins:,} cn, move {load.rate} ft ({load.rate // 3} ft a round)" if load else ""


def _basic_rate(rules: D20Rules, one: Combatant, treasure: int) -> int:
    if treasure > _MOST:
        return 0
    ac = rules.armor[one.sheet.armor.name].ac if one.sheet.armor else _UNARMORED
    rate = 120 if ac >= _UNARMORED else 90 if ac >= _LIGHT_ARMOR else 60
    return rate - 30 if treasure >= _LADEN_FROM else rate


def _weight(rules: D20Rules, item: Item | None) -> int | None:
    """Return the weight of a weapon, a shield or armour, or None for any other gear."""
    if item is None:
        return None
    if weapon := rules.weapons.get(item.name):
        return weapon.encumbrance_cn or weapon.weight_lb * 10
    if armor := rules.armor.get(item.name):
        # 200 for leather, 400 for chain and 500 for plate. Magic armour weighs half.
        weight = max(0, min(500, 100 * (_UNARMORED - armor.ac)))
        return weight // 2 if item.plus > 0 else weight
    row = rules.offhand.get(item.name)
    return row.encumbrance_cn or _SHIELD if row and row.kind in ("shield", "large shield", "buckler") else None


def _is_ammunition(thing: Thing) -> bool:
    return thing.name in ("arrow", "bolt", "stone")
