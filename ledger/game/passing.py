"""`pass`: holding back, or spending the round on something that needs no ruling."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.core import turns
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, public_if_seen
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.core.state_changes import with_turn_taken
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import argument
from ledger.kernel.refusal import Refusal
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.readers.words.finder import Finder


class Passed(GameEvent, frozen=True, tag="Passed"):
    """Someone let their turn go by."""

    who: Id

    for_players = public_if_seen()

    def apply(self, state: State) -> State:
        return with_turn_taken(state, self.who)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield from narrator.about(self.who, ": passed")


class Pass(GameCommand, frozen=True, tag="pass"):
    """End the turn of each one named who is yet to act, or is owed a blow."""

    who: tuple[Id, ...]

    def decide(self, decision: Decision) -> None:
        state, named = decision.state, [decision.who(who) for who in self.who]
        if not state.round.number:
            raise Refusal("No round has begun, so there is no turn to pass.", "Begin one with: round")
        waiting = {one.id for one in (*turns.yet_to_act(state), *turns.owed_a_blow(state))}
        if not (passing := [one for one in named if one.id in waiting]):
            cause = f"{named[0].name} has no turn" if len(named) == 1 else "None of them has a turn"
            raise Refusal(f"{cause} left this round.", "`status` shows who has.")
        for one in passing:
            decision.emit(Passed(one.id))
            ruleset_of(state.rules).end_turn(decision, one)

    def doers(self, state: State) -> Sequence[str | None]:
        return self.who

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # The new order of play is left to "Yet to act".
        return event.tell(narrator) if isinstance(event, Passed) else ()


@play("pass", "pass party", listed=Listed("Fighting", "Let a turn go by", "pass brom"), position=55, by_players=True)
@argument("names", complete=completions.names)
def parse_pass(find: Finder, names: str) -> Pass:
    """Hold back, or do something that needs no ruling. They count as having acted this round.

    In Dungeons of Olde, they give up the Action Points that they have left.
    """
    return Pass(find.many(names))
