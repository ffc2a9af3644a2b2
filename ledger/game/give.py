"""`give`: counting things, and handing them over."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import FormField, argument, option
from ledger.game.hands.holding import Wielded
from ledger.game.supplies import Counted
from ledger.game.tallies import Tallied
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import XP, Combatant, Hands, Item
from ledger.model.ids import Id
from ledger.model.money import COINS
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.model.words import singular
from ledger.readers.catalogue.entries import entries
from ledger.readers.words import gear, values
from ledger.readers.words.finder import Finder
from ledger.readers.words.name_matching import by_whole_name
from ledger.readers.words.things import thing_name
from ledger.text.quoting import quoted

_COUNT_AND_THING = re.compile(r"(?i)(?:([-+]?[0-9][0-9,]*)\s*[x×]?|an?)\s+(.+)")


class Give(GameCommand, frozen=True, tag="give"):
    """Give things to each one named, who each get the whole count. With a giver, the things come out of theirs."""

    who: tuple[Id, ...]
    count: int
    thing: str | Item
    """This is the name of something to count, or else a weapon or shield to carry."""
    giver: Id | None = None

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        takers = [one.id for one in decision.living(self.who) if one.id != self.giver]
        if not takers:
            raise Refusal("Nobody gives to themselves.", "Name someone else, or leave out --from.")
        for who in takers:
            if isinstance(self.thing, Item) and self.count < 0:
                _lose(decision, decision.who(who), self.thing, -self.count)
            elif isinstance(self.thing, Item):
                _hand_over(decision, self, self.thing, who)
            else:
                if self.giver:
                    _change_count(decision, decision.who(self.giver), self.thing, -self.count)
                _change_count(decision, decision.who(who), self.thing, self.count)

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        if isinstance(event, Wielded):
            return _tell_handing_over(narrator, event)
        if isinstance(event, Counted):
            return event.tell(narrator, used_up=False)
        return event.tell(narrator)


@play(
    "give",
    "give party 6 torches",
    'give sly "sword +1" --from brom',
    "give sly -3 arrows",
    listed=Listed("Exploring", "Count or hand over things", "give sly 20 arrows"),
    position=60,
    up_front="from",
)
@argument("names", complete=completions.names)
@argument(
    "words",
    nargs=-1,
    required=True,
    metavar="[N] ITEM",
    fields=[FormField("n", "number", optional=True), FormField("item")],
    complete=completions.thing,
)
@option("--from", "giver", metavar="NAME", complete=completions.name, help="Who hands it over.")
def parse_give(find: Finder, names: str, words: tuple[str, ...], giver: str | None) -> Give:
    """Give each one named things to count, or a weapon to carry.

    Once counted, arrows, bolts, stones, torches, oil and rations are used up by shooting, `light` and `rest`.
    """
    text, rules = " ".join(words), find.state.rules
    # The +1 of "+1 sword" is no count.
    found = None if text.startswith("+") and _weapon_or_shield(rules, text) else _COUNT_AND_THING.fullmatch(text)
    count = values.number(found[1] or "1", "The count", -limits.NUMBER, limits.NUMBER) if found else 1
    text = found[2] if found else text
    thing = _weapon_or_shield(rules, text) or _counted_as(find.state, text)
    if thing == XP:
        raise Refusal("Experience is not handed over.", f"Type: award {quoted(names)} --xp {count}")
    if (count < 1 and giver) or (count == 0 and isinstance(thing, Item)):
        raise Refusal(f"Nobody can hand over {count} of it.", "Give a count of 1 or more.")
    return Give(find.many(names), count, thing, find.maybe(giver))


def _change_count(decision: Decision, one: Combatant, thing: str, change: int) -> None:
    """Change how many of a thing someone has, or refuse if they have too few."""
    had = (one.tallies if thing in COINS else one.items).get(thing, 0)
    if change < 0 and had + change < 0:
        raise Refusal(
            f"{one.name} has only {had:,} {thing} counted.", f"To count more: give {quoted(one.name)} N {quoted(thing)}"
        )
    limits.at_most(limits.NUMBER, had + change, thing)
    decision.emit(
        Tallied(who=one.id, word=thing, amount=change, why="gift") if thing in COINS else Counted(one.id, thing, change)
    )


def _hand_over(decision: Decision, command: Give, wanted: Item, who: str) -> None:
    """Add weapons or shields to what someone carries, taking them from the giver if there is one."""
    limits.at_most(limits.ROUTINE, abs(command.count), "weapons in one `give`")
    if command.count < 0:
        left = decision.who(who).hands
        for _ in range(-command.count):
            _, left = _take_from(decision.who(who), left, wanted)
        decision.emit(Wielded(who, left))
        return
    items = [wanted] * command.count
    if command.giver:
        giver = decision.who(command.giver)
        hands = giver.hands
        for at in range(command.count):
            items[at], hands = _take_from(giver, hands, wanted)
        decision.emit(Wielded(giver.id, hands))
    hands = decision.who(who).hands
    decision.emit(Wielded(who, replace(hands, carried=(*hands.carried, *items))))


def _lose(decision: Decision, one: Combatant, wanted: Item, count: int) -> None:
    """Take weapons or shields from someone, spares first."""
    hands = one.hands
    for _ in range(count):
        _, hands = _take_from(one, hands, wanted)
    decision.emit(Wielded(one.id, hands))


def _counted_as(state: State, text: str) -> str:
    """Return the name to count a thing under. That is the book's, unless it is already counted under another."""
    name = thing_name(state, text)
    if not (found := by_whole_name(name, entries(state.book, "items"))):
        return name
    return (by_whole_name(name, [thing for one in state.on_stage.values() for thing in one.items]) or found)[0]


def _weapon_or_shield(rules: Rulebook, text: str) -> Item | None:
    """Return the weapon or shield that the text names, or None. A torch can be held too, but is counted instead."""
    items = (gear.anything(rules, each) for each in (text, singular(text)))
    return next((item for item in items if item.name in rules.weapons or "shield" in item.name.split()), None)


def _take_from(giver: Combatant, hands: Hands, wanted: Item) -> tuple[Item, Hands]:
    """Return the item that the giver parts with, and their hands without it.

    A spare goes before one that is in hand. A plain "sword" may mean a sword +1, if they have no plain one.
    """
    places = [
        *(
            (item, replace(hands, carried=hands.carried[:at] + hands.carried[at + 1 :]))
            for at, item in enumerate(hands.carried)
        ),
        (hands.offhand, replace(hands, offhand=None)),
        (hands.main, replace(hands, main=None, two_hands=False)),
    ]
    alike = [(item, left) for item, left in places if item and item.name == wanted.name]
    for item, left in alike:
        if str(item) == str(wanted):
            return item, left
    if alike and wanted == Item(wanted.name):
        return alike[0]
    raise Refusal(f"{giver.name} has no {wanted} to give.", f"See: status {quoted(giver.name)}")


def _tell_handing_over(narrator: Narrator, event: Wielded) -> Iterator[Said]:
    """Yield what changed hands. It is read from the hands, since players are not shown the command."""
    had, has = _count_gear(narrator.one(event.who).hands), _count_gear(narrator.now(event.who).hands)
    for verb, weapons in (("takes", has - had), ("hands over", had - has)):
        for weapon, count in weapons.items():
            yield from narrator.about(event.who, f" {verb} {count} × {weapon}" if count > 1 else f" {verb} {weapon}")


def _count_gear(hands: Hands) -> Counter[str]:
    """Count the items that are held or carried, by name."""
    return Counter(str(item) for item in (hands.main, hands.offhand, *hands.carried) if item)
