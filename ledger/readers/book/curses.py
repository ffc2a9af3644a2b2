"""Arms with a minus are cursed, and pass for plain ones, however they come into the game."""

import msgspec
from msgspec.structs import replace

from ledger.core.patches import as_json
from ledger.model.combatant import Item
from ledger.model.details import Details
from ledger.model.state import State
from ledger.readers.words import gear


def cursed_if_minus(state: State, item: Item) -> Item:
    """Return arms with a minus as `give` would hand them over, and any other thing as it is."""
    if item.plus >= 0 or item.magic or not (arms := gear.arms(state.rules, str(item))):
        return item
    from ledger.readers.book.belongings import with_any_curse
    from ledger.readers.book.items import named

    return with_any_curse(state, replace(arms, damage=item.damage), named(state, str(arms)))


def with_curses(state: State, details: Details) -> Details:
    """Return a sheet's details with a curse on whatever is held, worn or carried and has a minus."""
    sheet, grasp = details.sheet, details.grasp
    if sheet.get("armor"):
        sheet = sheet | {"armor": as_json(cursed_if_minus(state, msgspec.convert(sheet["armor"], Item)))}
    main, offhand = (held and cursed_if_minus(state, held) for held in (grasp.main, grasp.offhand))
    carry = tuple(cursed_if_minus(state, item) for item in details.carry)
    return replace(details, sheet=sheet, grasp=replace(grasp, main=main, offhand=offhand), carry=carry)
