"""`use`: using up an item, or using a power."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, changes_nothing, public_if_seen
from ledger.core.hostility import is_hostile
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option, rule_options
from ledger.declaring.parameters import FormField, argument
from ledger.game.acting import check_able, spend_round
from ledger.game.effects.applying import EffectSource, apply
from ledger.game.effects.unapplied import Reminded
from ledger.game.hands.holding import Wielded
from ledger.game.powers import UsePower
from ledger.game.standing.offered import UseRule, offers
from ledger.game.things.spending import item_to_use, spend
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import Combatant
from ledger.model.effects import Power
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.model.things import as_seen, is_disguised, items_of
from ledger.model.words import listed
from ledger.readers.book import naming
from ledger.readers.catalogue.entries import could_be, entries
from ledger.readers.words import gear
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import did_you_mean
from ledger.readers.words.name_matching import by_whole_name
from ledger.readers.words.things import thing_name
from ledger.text.quoting import quoted


class ItemUsed(GameEvent, frozen=True, tag="ItemUsed"):
    """Someone used an item."""

    who: Id
    item: str

    warehouse_table = "uses"
    apply = changes_nothing
    for_players = public_if_seen("item")

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield from narrator.about(self.who, f" uses {self.item}")


class UseItem(GameCommand, frozen=True, tag="use item"):
    """Use up an item, and apply its effect to the targets or, if there are none, to its user."""

    who: Id
    item: Power
    targets: tuple[Id, ...] = ()

    rolls = ("hd", "targets", "hit", "damage", "hp", "save", "duration")
    reads_the_book = True

    def decide(self, decision: Decision) -> None:
        one, item = decision.who(self.who), self.item
        check_able(decision, one, "use anything")
        own = item_to_use(one, item.name)
        if item.name not in one.items and own is None:
            if had := _usable(decision.state, one):
                hint = f"{one.name} has {listed([*had])}."
            else:
                hint = f"To count some: give {quoted(one.name)} N {quoted(item.name)}."
            decision.forbid("supplies", one, f"{one.name} has no {item.name}.", hint)
        if own and is_disguised(own):
            item = _in_disguise(item, str(as_seen(own)))
        is_cursed = own and own.magic and own.magic.cursed
        if item.effect and is_hostile(item.effect) and not (self.targets or is_cursed):
            raise Refusal(f"The {item.name} needs a target.", "Name whoever it reaches, after the item.")
        decision.emit(ItemUsed(one.id, item.name))
        spend(decision, one, self.item.name)
        spend_round(decision, one.id)
        if item.effect:
            targets = decision.living(self.targets or (one.id,))
            apply(decision, item.effect, targets, EffectSource(one, item.name, "item"))
        if item.reminder:
            decision.emit(Reminded(one.id, item.reminder))

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # An item that is used up leaves the hands as they were.
        return () if isinstance(event, Wielded) else event.tell(narrator)

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]


@play(
    "use",
    "use medusa gaze party",
    "use brom potion 4",
    "use odo holy water ghoul1",
    listed=Listed("Magic", "Use a power or an item", "use dragon breath party"),
    position=40,
    faces_after="words",
)
@argument("name", complete=completions.name)
@argument(
    "words",
    nargs=-1,
    required=True,
    metavar="POWER|ITEM [TARGETS] [FACES]",
    fields=[FormField("power|item"), FormField("targets", "combatants", optional=True)],
    complete=completions.using,
)
@dice_option
@rule_options
def parse_use(find: Finder, name: str, words: tuple[str, ...]) -> UsePower | UseRule | UseItem:
    """Use a power that takes no blow, such as breath; an action that a house rule offers; or a thing, such as a potion.

    Damage is rolled once, and then each one saves. With no targets, an item acts on its user.
    """
    one = find.on_stage.one(name)
    powers, known = [each.name for each in one.sheet.powers], entries(find.state.book, "items")
    # Whatever fits the most words wins, and of those a power, then an action, then a thing that they have.
    actions, had = [*offers(find.state, one)], _usable(find.state, one)
    choices = [naming.leading(words, names, find) for names in (powers, actions, had, known)]
    choices += [_had_by_another_name(find.state, one, words)]
    found, count = max(choices, key=lambda choice: choice[1])
    if not found:
        raise _no_such_thing(one, " ".join(words), [*powers, *actions, *had])
    if len(found) > 1:
        raise could_be(" ".join(words[:count]), found, "Type more of its name.")
    targets = naming.targets(find, words[count:])
    if found[0] in powers:
        return UsePower(one.id, found[0], targets)
    if found[0] in actions:
        return UseRule(one.id, found[0], targets)
    thing = _look_up_item(find.state, one, had.get(found[0], found[0]))
    if targets and not thing.effect:
        find.notes.append(f"The book has no figures for {thing.name}, so nothing befalls them. See: book items")
    return UseItem(one.id, thing, targets)


def _usable(state: State, one: Combatant) -> dict[str, str]:
    """Return each name by which they could use a thing, with its true name."""
    items = [item for item in items_of(one) if item.magic or not gear.arms(state.rules, item.name)]
    seeming = {str(as_seen(item)): str(item) for item in reversed(items)}
    return seeming | {name: name for name in (*one.items, *map(str, items))}


def _in_disguise(power: Power, name: str) -> Power:
    """Return an unidentified item's power under the name that players know, with any mark kept from them."""
    effect = power.effect
    if effect and effect.condition and not (effect.condition.helpless or effect.condition.stops_blows):
        effect = replace(effect, condition=replace(effect.condition, secret=True))
    return replace(power, name=name, effect=effect)


def _had_by_another_name(state: State, one: Combatant, words: tuple[str, ...]) -> tuple[list[str], int]:
    """Find a thing that they count under another name, as a flask of oil is counted as oil.

    Return it as `naming.leading` does: in a list, with the number of words that named it.
    """
    for count in range(len(words), 0, -1):
        with suppress(Refusal):
            if (thing := thing_name(state, " ".join(words[:count]))) in one.items:
                return [thing], count
    return [], 0


def _look_up_item(state: State, one: Combatant, name: str) -> Power:
    """Return the book's figures for an item, if it has any, under the name by which its owner counts it."""
    from ledger.readers.book.items import item, named

    if not (entry := named(state, name)):
        return Power(name)
    power = item(state, entry)
    names = [*one.items, *map(str, items_of(one))]
    had = by_whole_name(name, names) or by_whole_name(power.name, names)
    return replace(power, name=had[0]) if had else power


def _no_such_thing(one: Combatant, text: str, usable: list[str]) -> Refusal:
    if not usable:
        hint = "Monsters get powers from `meet`, and things are counted by `give`. Else use `hurt` or `mark`."
        return Refusal(f"{one.name} has no power or thing to use.", hint)
    hint = did_you_mean(text, usable) or f"Choose from {listed(usable, 'or')}."
    return Refusal(f'{one.name} has no power or thing called "{text[: limits.NAME]}".', hint)
