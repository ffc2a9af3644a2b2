"""`give`, and `use` of an item."""

from msgspec.structs import replace

from ledger.model import limits
from ledger.model.combatant import GP, Combatant, Hands, Item
from ledger.model.commands import Give, UseItem
from ledger.model.events import Counted, ItemUsed, Reminded, Tallied, Wielded
from ledger.model.refusal import Refusal
from ledger.model.words import listed
from ledger.rules.core.scene import Scene
from ledger.rules.effects import reach
from ledger.rules.effects.applying import EffectSource, apply
from ledger.rules.play.powers import check_able
from ledger.rules.quoting import quoted


def give(scene: Scene, command: Give) -> None:
    """Each one named gets the whole count."""
    takers = [one.id for one in scene.living(command.who) if one.id != command.giver]
    if not takers:
        raise Refusal("Nobody gives to themselves.", "Name someone else, or leave out --from.")
    for who in takers:
        if isinstance(command.thing, Item):
            _hand_over(scene, command, command.thing, who)
        else:
            if command.giver:
                _count(scene, scene.who(command.giver), command.thing, -command.count)
            _count(scene, scene.who(who), command.thing, command.count)


def _count(scene: Scene, one: Combatant, thing: str, change: int) -> None:
    had = (one.tallies if thing == GP else one.items).get(thing, 0)
    if change < 0 and had + change < 0:
        raise Refusal(
            f"{one.name} has only {had:,} {thing} counted.", f"To count more: give {quoted(one.name)} N {quoted(thing)}"
        )
    limits.at_most(limits.NUMBER, had + change, thing)
    scene.emit(Tallied(one.id, GP, change, "gift") if thing == GP else Counted(one.id, thing, change))


def _hand_over(scene: Scene, command: Give, wanted: Item, who: str) -> None:
    limits.at_most(limits.ROUTINE, command.count, "weapons in one `give`")
    items = [wanted] * command.count
    if command.giver:
        giver = scene.who(command.giver)
        hands = giver.hands
        for at in range(command.count):
            items[at], hands = _taken(giver, hands, wanted)
        scene.emit(Wielded(giver.id, hands))
    hands = scene.who(who).hands
    scene.emit(Wielded(who, replace(hands, carried=(*hands.carried, *items))))


def _taken(giver: Combatant, hands: Hands, wanted: Item) -> tuple[Item, Hands]:
    """A spare before one in hand, and the very thing named before another of its kind."""
    places = [
        *(
            (item, replace(hands, carried=hands.carried[:at] + hands.carried[at + 1 :]))
            for at, item in enumerate(hands.carried)
        ),
        (hands.offhand, replace(hands, offhand=None)),
        (hands.main, replace(hands, main=None, two_hands=False)),
    ]
    alike = [(item, left) for item, left in places if item and item.name == wanted.name]
    if found := [each for each in alike if str(each[0]) == str(wanted)] or alike * (wanted == Item(wanted.name)):
        return found[0]
    raise Refusal(f"{giver.name} has no {wanted} to give.", f"See: status {quoted(giver.name)}")


def use_item(scene: Scene, command: UseItem) -> None:
    one, item = scene.who(command.who), command.item
    check_able(scene, one, "use anything")
    if item.name not in one.items:
        hint = (
            f"{one.name} has {listed([*one.items])}."
            if one.items
            else f"To count some: give {quoted(one.name)} N {quoted(item.name)}."
        )
        scene.forbid("supplies", one, f"{one.name} has no {item.name}.", hint)
    if item.effect and reach.is_hostile(item.effect) and not command.targets:
        raise Refusal(f"The {item.name} needs a target.", "Name whoever it reaches, after the item.")
    scene.emit(ItemUsed(one.id, item.name))
    scene.use_up(one, item.name)
    scene.acting(one.id)
    if item.effect:
        apply(scene, item.effect, scene.living(command.targets or (one.id,)), EffectSource(one, item.name, "item"))
    if item.reminder:
        scene.emit(Reminded(one.id, item.reminder))
