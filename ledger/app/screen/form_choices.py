"""The spells and things that a form offers: only those that its command would take."""

from collections.abc import Callable, Iterable, Sequence

from ledger.core import levels
from ledger.core.presets import all_tables_of, tables_of
from ledger.core.prices import DAY_IN_TOWN, price_list
from ledger.game.standing.offered import offers
from ledger.model.combatant import Combatant
from ledger.model.effects import Spell
from ledger.model.state import State
from ledger.model.things import held, is_disguised, items_of, things_of, worn
from ledger.readers.book.spells import on_list
from ledger.readers.words.gear import is_for_the_hands, is_to_be_worn


def castable(state: State, one: Combatant) -> list[str]:
    """Return the names of the spells that they can cast now."""
    if one.prepared:
        return [*dict.fromkeys(one.ready)]
    slots = levels.slots_left(tables_of(state.rules), one)
    return [spell.name for spell in _within(state, one, slots)]


def _preparable(state: State, one: Combatant) -> list[str]:
    row = levels.level_reached(tables_of(state.rules), one.sheet)
    return [spell.name for spell in _within(state, one, row.slots if row else ())]


def _within(state: State, one: Combatant, slots: Sequence[int]) -> list[Spell]:
    """Return the spells on their list of any level that has a slot."""
    with_slots = {level for level, count in enumerate(slots, 1) if count}
    return [spell for spell in on_list(state, one) if spell.level in with_slots] if with_slots else []


def usable(state: State, one: Combatant) -> list[str]:
    """Return the names of their powers, the actions that house rules offer them, and the things that they could use."""
    counted = (name for name, count in one.items.items() if count)
    magic = (str(item) for item in items_of(one) if item.magic)
    return [*(each.name for each in one.sheet.powers), *offers(state, one), *counted, *magic]


def for_sale(state: State) -> list[str]:
    return [name for name in price_list(state.rules, all_tables_of(state.rules)) if name != DAY_IN_TOWN]


def _means_of_attack(state: State, one: Combatant) -> list[str]:
    return [*(strike.name for strike in one.sheet.strikes), *_weapons(state, one)]


def _weapons(state: State, one: Combatant) -> list[str]:
    return [str(item) for item in (*held(one), *one.hands.carried) if item.name in state.rules.weapons]


def to_wield(state: State, one: Combatant, in_the_off_hand: bool) -> list[str]:
    """Return what they have that the hand could take."""
    if not in_the_off_hand:
        return _weapons(state, one)
    return [str(item) for item in (*held(one), *one.hands.carried) if is_for_the_hands(state.rules, item)]


def _wearable(state: State, one: Combatant) -> list[str]:
    return [str(item) for item in (*worn(one), *one.hands.carried) if is_to_be_worn(state.rules, item)]


THEIR_OWN: dict[str, Callable[[State, Combatant], Iterable[str]]] = {
    "attack with": _means_of_attack,
    "cast spell": castable,
    "identify item": lambda state, one: (str(item) for item in items_of(one) if is_disguised(item)),
    "pickup item": lambda state, one: (str(each.item) for owner in state.on_stage.values() for each in owner.dropped),
    "prepare spell": _preparable,
    "sell item": lambda state, one: (thing.name for thing in things_of(one)),
    "unmark label": lambda state, one: (mark.label for mark in one.marks),
    "use power|item": usable,
    "wear item": _wearable,
}
"""What someone could give in a field, by "command field"."""
