"""Gaining and losing things of every kind. `give`, `tally`, `use` and rosters all come here."""

from msgspec.structs import replace

from ledger.core.decision import Decision
from ledger.core.phrases.things import some
from ledger.core.state_changes import without_one
from ledger.dice.notation import parse
from ledger.game.hands.finding import check_can_let_go, fitting
from ledger.game.hands.holding import Wielded
from ledger.game.supplies import Counted
from ledger.game.things.changing import Worn
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import Combatant, Hands, Item, Magic
from ledger.model.ids import Id
from ledger.model.things import held, items_of, worn
from ledger.text.quoting import quoted


def gain(decision: Decision, who: Id, thing: str | Item, count: int, charges: str = "") -> None:
    """Add things to what someone has. `charges` is the number or dice for each item's."""
    one = decision.who(who)
    if isinstance(thing, str):
        limits.at_most(limits.NUMBER, one.items.get(thing, 0) + count, thing)
        decision.emit(Counted(who, thing, count))
    else:
        limits.at_most(limits.ROUTINE, count, "weapons in one `give`")
        carry(decision, who, [_charged(decision, thing, charges) for _ in range(count)])


def carry(decision: Decision, who: Id, items: list[Item]) -> None:
    hands = decision.who(who).hands
    decision.emit(Wielded(who, replace(hands, carried=(*hands.carried, *items))))


def lose(decision: Decision, who: Id, thing: str | Item, count: int) -> list[Item]:
    """Take things from someone, or refuse if they have too few. Return those that were more than a count."""
    one, name = decision.who(who), str(thing)
    alike = _alike(one, name)
    from_count = min(count, one.items.get(name, 0))
    if from_count + len(alike) < count:
        raise _too_few(one, thing, from_count + len(alike))
    if from_count:
        decision.emit(Counted(who, name, -from_count))
    return remove(decision, who, alike[: count - from_count])


def remove(decision: Decision, who: Id, items: list[Item]) -> list[Item]:
    """Take these very items from someone, and return them as they are once they are off."""
    if not items:
        return []
    spare = [*decision.who(who).hands.carried]
    for item in items:
        if item in spare and not item.worn:
            spare.remove(item)
        elif item in worn(one := decision.who(who)):
            take_off(decision, one, item)
        elif item in held(one):
            check_can_let_go(decision, one, item)
    items = [replace(item, worn=False) for item in items]
    hands = decision.who(who).hands
    for item in items:
        hands = _without(hands, item)
    decision.emit(Wielded(who, hands))
    return items


def take_off(decision: Decision, one: Combatant, item: Item) -> None:
    check_can_let_go(decision, one, item)
    decision.emit(Worn(one.id, item, False, item == one.sheet.armor))


def _charged(decision: Decision, item: Item, charges: str) -> Item:
    if not charges:
        return item
    number = decision.amount("charges", parse(charges))
    return replace(item, magic=replace(item.magic or Magic(), charges=max(0, number)))


def _alike(one: Combatant, name: str) -> list[Item]:
    """Return their items of that name, and then any others that it fits."""
    exact = [item for item in items_of(one) if str(item) == name]
    others = [item for item in items_of(one) if item not in exact]
    return exact + fitting(others, name)


def _without(hands: Hands, item: Item) -> Hands:
    if item in hands.carried:
        return replace(hands, carried=without_one(hands.carried, item))
    return replace(hands, offhand=None) if hands.offhand == item else replace(hands, main=None, two_hands=False)


def _too_few(one: Combatant, thing: str | Item, had: int) -> Refusal:
    name = quoted(one.name)
    if isinstance(thing, str) and thing not in one.items and items_of(one):
        return Refusal(f"{one.name} has no {thing}.", f"See what they have, and by what name: status {name}")
    if isinstance(thing, str):
        hint = f"To count more: give {name} N {quoted(thing)}"
        return Refusal(f"{one.name} has only {some(had, thing)} counted.", hint)
    return Refusal(f"{one.name} has {f'only {had}' if had else 'no'} {thing} to give.", f"See: status {name}")
