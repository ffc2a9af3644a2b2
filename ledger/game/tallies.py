"""`tally`: running totals, such as XP and gold."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, public_if_known
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.core.sides import is_charmed_foe
from ledger.core.state_changes import changed, with_spoils
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import argument, option
from ledger.game.supplies import Counted
from ledger.game.things.moving import gain, lose
from ledger.game.things.telling import tell_gain
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import PARTY, XP, Combatant, Item
from ledger.model.ids import Id
from ledger.model.money import COINS
from ledger.model.state import Spoils, State
from ledger.model.tables import SUPPLIES
from ledger.model.things import items_of
from ledger.model.words import singular
from ledger.readers.catalogue.entries import entries
from ledger.readers.words import values
from ledger.readers.words.finder import Finder
from ledger.readers.words.names import new_name
from ledger.text.lines import signed
from ledger.text.quoting import quoted

Why: TypeAlias = Literal["tally", "award", "drain", "so far", "gift"]


class Tallied(GameEvent, frozen=True, kw_only=True, tag="Tallied"):
    """A running total changed."""

    who: Id
    word: str
    amount: int
    why: Why = "tally"
    pays_for_foes: bool = False
    """If True, it stands for the award of the foes defeated so far, so `award` will not count them again."""
    v: Literal[2] = 2  # type: ignore[assignment]

    warehouse_table = "tallies"
    for_players = public_if_known("word amount why")

    def apply(self, state: State) -> State:
        if self.pays_for_foes:
            dead = [one.id for one in state.on_stage.values() if one.dead and one.side != PARTY]
            state = replace(with_spoils(state, dead), spoils=Spoils())
        tallies = state.on_stage[self.who].tallies
        return changed(state, self.who, tallies={**tallies, self.word: tallies.get(self.word, 0) + self.amount})

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        if self.why == "so far":
            yield from narrator.about(self.who, f": {narrator.now(self.who).tallies.get(self.word, 0):,} XP so far")
        elif self.why != "award":
            yield from narrator.about(self.who, f": {signed(self.amount)} {self.word}")


class Tally(GameCommand, frozen=True, tag="tally"):
    """Add to a running total for each one named, or split the amount among them."""

    who: tuple[Id, ...]
    word: str
    amount: int
    split: bool = False
    thing: str | Item | None = None
    """What the word stands for, if that is a thing, a coin or XP. Once counted, that cannot go below nothing."""

    phase = "bookkeeping"

    def decide(self, decision: Decision) -> None:
        members = [decision.who(who) for who in self.who]
        members = [one for one in members if not one.dead] or members
        share, over = divmod(abs(self.amount), len(members)) if self.split else (abs(self.amount), 0)
        amount = share if self.amount > 0 else -share
        pays_for_foes = self.word == XP and self._stands_for_an_award(decision.state)
        for one in members:
            if self.thing not in (None, XP):
                change_count(decision, one.id, self.thing or self.word, amount, "tally")
                continue
            if self.thing:
                _check_enough(one, XP, amount, "tally")
            decision.emit(Tallied(who=one.id, word=self.word, amount=amount, pays_for_foes=pays_for_foes))
        if over:
            decision.note(f"{over} {self.word} left over, and not tallied.")

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        return tell_gain(narrator, event)

    def belongs_to_last_session(self) -> bool:
        return self.word == XP

    def _stands_for_an_award(self, state: State) -> bool:
        """Return False for a bonus or a penalty that is given while XP for foes waits to be awarded."""
        on_stage = state.on_stage.values()
        slain = [one for one in on_stage if one.dead and one.side != PARTY and one.xp_counted_in is None]
        if not (state.spoils.foes or slain):
            return True
        party = {one.id for one in on_stage if one.side == PARTY and not one.dead and not is_charmed_foe(one)}
        return self.amount > 0 and party <= set(self.who)


@play(
    "tally",
    "tally brom gp -15",
    "tally sly arrows 20",
    listed=Listed("Rewards", "Keep any running total", "tally party xp 300 --split"),
    position=30,
)
@argument("names", complete=completions.names)
@argument("word", metavar="xp|gp|WORD")
@argument("amount", metavar="N")
@option("--split", is_flag=True, help="Share it out among the living, in place of giving it to each.")
def parse_tally(find: Finder, names: str, word: str, amount: str, split: bool) -> Tally:
    """Add to a running total, for the reports. A thing's is the same count that `give` keeps."""
    if amount.isalpha():
        word, amount = amount, word
    number = values.number(amount, "The amount", -limits.NUMBER, limits.NUMBER)
    word = new_name(word, "word").lower()
    thing = _thing_called(find.state, word)
    return Tally(find.many(names), str(thing) if thing in (*COINS, XP) else word, number, split, thing)


def change_count(
    decision: Decision, who: Id, thing: str | Item, change: int, why: Why, charges: str = ""
) -> list[Item]:
    """Change how many of anything someone has, or refuse if they have too few. Return any items that they lose."""
    one = decision.who(who)
    if isinstance(thing, str) and thing in COINS:
        _check_enough(one, thing, change, why)
        limits.at_most(limits.NUMBER, one.tallies.get(thing, 0) + change, thing)
        decision.emit(Tallied(who=who, word=thing, amount=change, why=why))
        return []
    _move_old_tallies(decision, one, str(thing))
    if change < 0:
        return lose(decision, who, thing, -change)
    gain(decision, who, thing, change, charges)
    return []


def _check_enough(one: Combatant, word: str, change: int, why: Why) -> None:
    """Refuse if they have too little. A tally of what was never counted, or of a debt, is only a running total."""
    if why == "tally" and one.tallies.get(word, -1) < 0:
        return
    if change < 0 and (had := one.tallies.get(word, 0)) + change < 0:
        raise Refusal(f"{one.name} has only {had:,} {word} counted.", f"See: status {quoted(one.name)}")


def _move_old_tallies(decision: Decision, one: Combatant, thing: str) -> None:
    """Move into a thing's count any tally of it, which an old campaign may have kept apart."""
    for word, amount in one.tallies.items():
        if amount and singular(word) == thing:
            decision.emit(Tallied(who=one.id, word=word, amount=-amount))
            decision.emit(Counted(one.id, thing, max(amount, -decision.who(one.id).items.get(thing, 0))))


def _thing_called(state: State, word: str) -> str | Item | None:
    """Return the thing, coin or XP that a word stands for, or None if it is only a running total."""
    from ledger.readers.book.belongings import thing_meant

    thing = thing_meant(state, word).thing
    had = (each for one in state.on_stage.values() for each in (*one.items, *map(str, items_of(one))))
    known = {*COINS, XP, *SUPPLIES, *entries(state.book, "items"), *had}
    return thing if isinstance(thing, Item) or thing in known else None
