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
from ledger.model.combatant import GP, XP, Combatant, Hands, Item
from ledger.model.ids import Id
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.model.words import singular
from ledger.readers.book.entries import entries
from ledger.readers.words import gear, values
from ledger.readers.words.finder import Finder
from ledger.readers.words.name_matching import by_whole_name
from ledger.readers.words.things import thing_name
from ledger.text.quoting import quoted

_COUNT = re.compile(r"(?i)(?:([-+]?[0-9][0-9,]*)\s*[x×]?|an?)\s+(.+)")


class Give(GameCommand, frozen=True, tag="give"):
    who: tuple[Id, ...]
    count: int
    thing: str | Item
    """Something to count, or a weapon or shield to carry."""
    giver: Id | None = None

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        """Each one named gets the whole count."""
        takers = [one.id for one in decision.living(self.who) if one.id != self.giver]
        if not takers:
            raise Refusal("Nobody gives to themselves.", "Name someone else, or leave out --from.")
        for who in takers:
            if isinstance(self.thing, Item):
                _hand_over(decision, self, self.thing, who)
            else:
                if self.giver:
                    _count(decision, decision.who(self.giver), self.thing, -self.count)
                _count(decision, decision.who(who), self.thing, self.count)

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
    found = None if text.startswith("+") and _gear(rules, text) else _COUNT.fullmatch(text)
    count = values.number(found[1] or "1", "The count", -limits.NUMBER, limits.NUMBER) if found else 1
    text = found[2] if found else text
    thing = _gear(rules, text) or _counted_as(find.state, text)
    if thing == XP:
        raise Refusal("Experience is not handed over.", f"Type: award {quoted(names)} --xp {count}")
    if count < 1 and (giver or isinstance(thing, Item)):
        raise Refusal(f"Nobody can hand over {count} of it.", "Give a count of 1 or more.")
    return Give(find.many(names), count, thing, find.maybe(giver))


def _count(decision: Decision, one: Combatant, thing: str, change: int) -> None:
    had = (one.tallies if thing == GP else one.items).get(thing, 0)
    if change < 0 and had + change < 0:
        raise Refusal(
            f"{one.name} has only {had:,} {thing} counted.", f"To count more: give {quoted(one.name)} N {quoted(thing)}"
        )
    limits.at_most(limits.NUMBER, had + change, thing)
    decision.emit(
        Tallied(who=one.id, word=GP, amount=change, why="gift") if thing == GP else Counted(one.id, thing, change)
    )


def _hand_over(decision: Decision, command: Give, wanted: Item, who: str) -> None:
    limits.at_most(limits.ROUTINE, command.count, "weapons in one `give`")
    items = [wanted] * command.count
    if command.giver:
        giver = decision.who(command.giver)
        hands = giver.hands
        for at in range(command.count):
            items[at], hands = _taken(giver, hands, wanted)
        decision.emit(Wielded(giver.id, hands))
    hands = decision.who(who).hands
    decision.emit(Wielded(who, replace(hands, carried=(*hands.carried, *items))))


def _counted_as(state: State, text: str) -> str:
    """An item of the book's goes by the book's name, unless some are already counted under another."""
    name = thing_name(state, text)
    if not (found := by_whole_name(name, entries(state.book, "items"))):
        return name
    return (by_whole_name(name, [thing for one in state.on_stage.values() for thing in one.items]) or found)[0]


def _gear(rules: Rulebook, text: str) -> Item | None:
    """A weapon or a shield. A torch can be held too, but is for counting."""
    items = (gear.anything(rules, each) for each in (text, singular(text)))
    return next((item for item in items if item.name in rules.weapons or "shield" in item.name.split()), None)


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


def _tell_handing_over(narrator: Narrator, event: Wielded) -> Iterator[Said]:
    """Yield what changed hands. It is read from the hands, since players are not shown the command."""
    had, has = _owned(narrator.one(event.who).hands), _owned(narrator.now(event.who).hands)
    for verb, weapons in (("takes", has - had), ("hands over", had - has)):
        for weapon, count in weapons.items():
            yield from narrator.about(event.who, f" {verb} {count} × {weapon}" if count > 1 else f" {verb} {weapon}")


def _owned(hands: Hands) -> Counter[str]:
    return Counter(str(item) for item in (hands.main, hands.offhand, *hands.carried) if item)
