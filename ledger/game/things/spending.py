"""What using a thing costs: a charge, or the thing itself."""

from ledger.core.decision import Decision
from ledger.game.supplies import use_up
from ledger.game.things.changing import ChargeSpent
from ledger.game.things.moving import remove
from ledger.model.combatant import Combatant, Item
from ledger.model.things import in_use, items_of
from ledger.model.words import normalize


def item_to_use(one: Combatant, name: str) -> Item | None:
    """Return the item that using a thing of that name draws on, or None if it comes out of a count."""
    if one.items.get(name, 0) > 0:
        return None
    alike = [item for item in items_of(one) if normalize(str(item)) == normalize(name)]
    return min(alike, key=lambda item: item.magic is not None and item.magic.charges == 0, default=None)


def spend(decision: Decision, one: Combatant, name: str) -> None:
    """Spend a charge of the thing or, unless it lasts, use it up. What was never counted is not missed."""
    name = next((each for each in one.items if normalize(each) == normalize(name)), name)
    item = item_to_use(one, name)
    if item is None:
        use_up(decision, one, name)
    elif item.magic and item.magic.charges is not None:
        spend_a_charge(decision, one, item)
    elif not (item in in_use(one) or item.name in decision.state.rules.weapons or (item.magic and item.magic.lasts)):
        remove(decision, one.id, [item])


def spend_a_charge(decision: Decision, one: Combatant, item: Item) -> None:
    if item.magic and item.magic.charges:
        decision.emit(ChargeSpent(one.id, item, item.magic.charges - 1))
    else:
        decision.forbid("supplies", one, f"{one.name}'s {item} has no charge left.")
