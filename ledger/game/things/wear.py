"""`wear`: putting on armour, rings and cloaks, and taking them off."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import argument, option
from ledger.game.hands.finding import named
from ledger.game.hands.holding import Wielded
from ledger.game.supplies import Counted
from ledger.game.things.changing import Worn
from ledger.game.things.moving import carry, take_off
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant, Item
from ledger.model.ids import Id
from ledger.model.things import as_seen, items_of, worn
from ledger.readers.words import gear
from ledger.readers.words.finder import Finder
from ledger.readers.words.names import new_name
from ledger.text.quoting import quoted


class Wear(GameCommand, frozen=True, tag="wear"):
    """Put on a thing that is carried, or take one off. New armour takes the place of the old, which is then carried."""

    who: Id
    thing: str
    off: bool = False

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        if self.off:
            one = decision.who(self.who)
            take_off(decision, one, named(one, worn(one), self.thing, "on"))
            return
        (one,) = decision.living((self.who,))
        item = _to_put_on(decision, one, self.thing)
        is_armor = item.name in decision.state.rules.armor
        if is_armor and one.sheet.armor:
            take_off(decision, one, one.sheet.armor)
        decision.emit(Worn(one.id, item, True, is_armor))

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # Taking a thing out of its count is only bookkeeping.
        return () if isinstance(event, Counted | Wielded) else event.tell(narrator)


@play(
    "wear",
    'wear sly "ring of protection"',
    "wear brom plate --off",
    listed=Listed("People", "Put on armour or a ring", "wear brom plate"),
    position=35,
    up_front="off",
)
@argument("name", complete=completions.name)
@argument("item", nargs=-1, required=True, metavar="ITEM", complete=completions.thing)
@option("--off", is_flag=True, help="Take it off, and carry it.")
def parse_wear(find: Finder, name: str, item: tuple[str, ...], off: bool) -> Wear:
    """Put on armour, a ring or a cloak that they have. It counts only while it is worn."""
    text = new_name(" ".join(item), "thing's name")
    one = find.on_stage.one(name)
    disguised = gear.by_disguise(items_of(one), text)
    return Wear(one.id, str(as_seen(disguised) if disguised else gear.arms(find.state.rules, text) or text), off)


def _to_put_on(decision: Decision, one: Combatant, text: str) -> Item:
    """Return the carried item that is meant, or refuse. One that was only counted is taken out of the count."""
    rules = decision.state.rules
    counted = {name: gear.arms(rules, name) or Item(name) for name, count in one.items.items() if count > 0}
    item = named(one, [*items_of(one), *counted.values()], text, "to wear")
    if gear.is_for_the_hands(rules, item):
        option = "" if item.name in rules.weapons else "--offhand "
        raise Refusal(f"The {item} is held, not worn.", f"Type: wield {quoted(one.name)} {option}{quoted(str(item))}")
    if item in worn(one) or (replace(item, worn=True) in worn(one)):
        raise Refusal(f"{one.name} is wearing the {item} already.", "To take it off, add --off.")
    if item not in one.hands.carried:
        if item in items_of(one):
            raise Refusal(f"{one.name} is holding the {item}.", f"First type: wield {quoted(one.name)} --offhand none")
        decision.emit(Counted(one.id, next(name for name, each in counted.items() if each == item), -1))
        carry(decision, one.id, [item])
    return item
