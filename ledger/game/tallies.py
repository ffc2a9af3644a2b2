"""`tally`: running totals, such as XP and gold."""

from collections.abc import Iterator
from typing import Literal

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
from ledger.model import limits
from ledger.model.combatant import PARTY, XP
from ledger.model.ids import Id
from ledger.model.state import Spoils, State
from ledger.readers.words import values
from ledger.readers.words.finder import Finder
from ledger.readers.words.names import new_name
from ledger.text.lines import signed


class Tallied(GameEvent, frozen=True, kw_only=True, tag="Tallied"):
    """A running total changed."""

    who: Id
    word: str
    amount: int
    why: Literal["tally", "award", "drain", "so far", "gift"] = "tally"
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

    phase = "bookkeeping"

    def decide(self, decision: Decision) -> None:
        members = [decision.who(who) for who in self.who]
        members = [one for one in members if not one.dead] or members
        share, over = divmod(abs(self.amount), len(members)) if self.split else (abs(self.amount), 0)
        amount = share if self.amount > 0 else -share
        pays_for_foes = self.word == XP and self._stands_for_an_award(decision.state)
        for one in members:
            decision.emit(Tallied(who=one.id, word=self.word, amount=amount, pays_for_foes=pays_for_foes))
        if over:
            decision.note(f"{over} {self.word} left over, and not tallied.")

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
    """Add to a running total, for the reports."""
    if amount.isalpha():
        word, amount = amount, word
    number = values.number(amount, "The amount", -limits.NUMBER, limits.NUMBER)
    return Tally(find.many(names), new_name(word, "word").lower(), number, split)
