"""`give`: counting things, and handing them over."""

from collections.abc import Iterable

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option
from ledger.declaring.parameters import FormField, argument, option
from ledger.game.hands.finding import fitting, partly_named
from ledger.game.light import PassLight, handing_over
from ledger.game.tallies import change_count
from ledger.game.things.moving import carry
from ledger.game.things.telling import tell_gain
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import XP, Combatant, Item
from ledger.model.ids import Id
from ledger.model.money import COINS
from ledger.model.redacted import only
from ledger.model.things import as_seen, items_of
from ledger.readers.words import gear, values
from ledger.readers.words.finder import Finder
from ledger.text.quoting import quoted


class Give(GameCommand, frozen=True, tag="give"):
    """Give things to each one named, who each get the whole count. With a giver, the things come out of theirs."""

    who: tuple[Id, ...]
    count: int
    thing: str | Item
    """This is the name of something to count, or else an item to carry."""
    giver: Id | None = None
    charges: str = ""
    """The number or dice of each new item's charges."""

    phase = "set-up"
    rolls = ("charges",)

    def decide(self, decision: Decision) -> None:
        # Things can be taken from the dead, though not given to them.
        named = [*map(decision.who, self.who)] if self.count < 0 else []
        group = named if len(named) == 1 else decision.living(self.who)
        takers = [one.id for one in group if one.id != self.giver]
        if not takers:
            raise Refusal("Nobody gives to themselves.", "Name someone else, or leave out --from.")
        for who in takers:
            if self.giver:
                _hand_over(decision, self.giver, who, self.thing, self.count)
            else:
                change_count(decision, who, self.thing, self.count, "gift", self.charges)
        if self.count > 0 and isinstance(self.thing, Item):
            _note_if_only_carried(decision, decision.who(takers[0]), self.thing)

    def for_players(self, redactor: Redactor) -> GameCommand:
        return only(self, count=-1 if self.count < 0 else 1)

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        return tell_gain(narrator, event, "no longer has" if self.count < 0 else "hands over")


@play(
    "give",
    "give party 6 torches",
    'give sly "sword +1" --from brom',
    "give sly -3 arrows",
    'give mira wand of cold --charges 7 --as "bone wand"',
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
@option("--as", "seems", metavar="NAME", help="What players know it as, until `identify`.")
@option("--charges", metavar="N", help="For a wand or a staff. Otherwise the book's dice are rolled.")
@dice_option
def parse_give(
    find: Finder, names: str, words: tuple[str, ...], giver: str | None, seems: str | None, charges: str | None
) -> Give | PassLight:
    """Give things to each one named. A count below 0 takes them away.

    Once counted, arrows, bolts, stones, torches, oil and rations are used up by shooting, `light` and the passing days.
    """
    from ledger.readers.book import belongings

    if not (seems or charges) and (passing := handing_over(find, names, words, giver)):
        return passing
    count, text = belongings.count_and_name(find.state, " ".join(words))
    thing, usual_charges = belongings.thing_meant(find.state, text)
    if thing == XP:
        raise Refusal("Experience is not handed over.", f"Type: award {quoted(names)} --xp {count}")
    if (count < 1 and giver) or (count == 0 and isinstance(thing, Item)):
        raise Refusal(f"Nobody can hand over {count} of it.", "Give a count of 1 or more.")
    if (seems or charges) and (giver or count < 1 or str(thing) in COINS):
        raise Refusal("--as and --charges are for a new item.", "Leave them out: what is handed over stays as it is.")
    if seems:
        find.notes += belongings.notes_if_unknown(find.state, thing)
        thing = belongings.disguised(find.state, thing, seems)
    elif count > 0 and not giver:
        belongings.check_curse_is_hidden(find.state, thing)
    if charges:
        usual_charges = str(values.number(charges, "The charges", 0, limits.RULE_NUMBER))
        thing = Item(thing) if isinstance(thing, str) else thing
    if who := find.maybe(giver):
        holder = find.state.on_stage[who]
        if isinstance(thing, str) and not belongings.is_known(find.state, text):
            thing = _in_full(holder, thing)
        elif isinstance(thing, Item) and (disguised := gear.by_disguise(items_of(holder), text)):
            thing = str(as_seen(disguised))
    return Give(find.many(names), count, thing, who, usual_charges)


def _in_full(giver: Combatant, name: str) -> str:
    """Return the whole name of the giver's item, if `name` is only part of it."""
    items = items_of(giver)
    if name in giver.items or fitting(items, name) or not (item := partly_named(items, name)):
        return name
    # They may have a second sword +1, which only the disguise tells from this one.
    seen = str(as_seen(item))
    return seen if fitting(items, seen)[0] == item else str(item)


def _hand_over(decision: Decision, giver: Id, taker: Id, thing: str | Item, count: int) -> None:
    """Move things from one to another. Each item stays as it is, with its charges and its secrets."""
    items = change_count(decision, giver, thing, -count, "gift")
    if items:
        carry(decision, taker, items)
    if count > len(items):
        change_count(decision, taker, str(thing), count - len(items), "gift")


def _note_if_only_carried(decision: Decision, one: Combatant, item: Item) -> None:
    if gear.is_to_be_worn(decision.state.rules, item):
        decision.note(f"The {item} is only carried. To put it on: wear {quoted(one.name)} {quoted(str(item))}")
