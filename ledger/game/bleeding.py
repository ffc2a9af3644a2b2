"""Open wounds, and `bandage`."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, public_if_seen
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import by_option
from ledger.declaring.parameters import argument
from ledger.game.acting import spend_round
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.readers.words.finder import Finder
from ledger.text.quoting import quoted


class WoundOpened(GameEvent, frozen=True, tag="WoundOpened"):
    """A blow opened a wound that bleeds."""

    who: Id
    by: Id

    def apply(self, state: State) -> State:
        return changed(state, self.who, wounds=(*state.on_stage[self.who].wounds, self.by))

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, who=redactor.id(self.who), by=redactor.id(self.by))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        wounds = len(narrator.now(self.who).wounds)
        bleeding = f"{wounds} open wounds" if wounds > 1 else "an open wound"
        yield Said(f"BLEEDING: {narrator.name(self.who)} has {bleeding}", "notable")


class WoundsClosed(GameEvent, frozen=True, tag="WoundsClosed"):
    """All of someone's wounds stopped bleeding."""

    who: Id
    how: Literal["bandage", "magic", "lost round", "rules"]

    for_players = public_if_seen("how")

    def apply(self, state: State) -> State:
        if self.how == "lost round" and state.round.number and not state.round.order:
            state = replace(state, round=replace(state.round, sitting_out=state.round.sitting_out | {self.who}))
        return changed(state, self.who, wounds=())

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        how = {"bandage": "bandaged, and no longer bleeding", "lost round": "this round goes on binding wounds"}
        yield from narrator.about(self.who, f": {how.get(self.how, 'no longer bleeding')}", tone="good")


class Bandage(GameCommand, frozen=True, tag="bandage"):
    """Close all of someone's wounds. It takes the round of whoever does it, who by default is the patient."""

    who: Id
    by: Id | None = None

    def decide(self, decision: Decision) -> None:
        (one,) = decision.living((self.who,))
        if not one.wounds:
            raise Refusal(f"{one.name} is not bleeding.", f"To give back hit points: heal {quoted(one.name)} AMOUNT")
        if self.by or not one.helpless:
            spend_round(decision, self.by or one.id)
        decision.emit(WoundsClosed(one.id, "bandage"))

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.by or self.who]


@play(
    "bandage",
    "bandage brom --by sly",
    listed=Listed("Effects", "Stop the bleeding", "bandage brom"),
    position=30,
    by_players=True,
)
@argument("name", complete=completions.name)
@by_option
def parse_bandage(find: Finder, name: str, by: str | None) -> Bandage:
    """Spend a round closing all of someone's bleeding wounds."""
    return Bandage(find.one(name), find.maybe(by))
