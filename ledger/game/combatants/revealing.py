"""Revealing someone who was secret until they left."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import with_one_anywhere
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State


class Revealed(GameEvent, frozen=True, tag="Revealed"):
    """Someone who was secret until they left the stage was revealed, with their part in the past."""

    who: Id
    name: str

    def apply(self, state: State) -> State:
        one = state.find(self.who)
        return with_one_anywhere(state, replace(one, sheet=replace(one.sheet, secret=False))) if one else state

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, "who name") if self.who in redactor.knowledge.now.revealed else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"{self.name}: revealed, with all that they did")


class Reveal(GameCommand, frozen=True, tag="reveal"):
    """Reveal those who were secret until they left the stage. It is typed as `set NAME secret=no`."""

    who: tuple[Id, ...]

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        for who in self.who:
            if (name := decision.state.secrets.names.get(who)) is None:
                action = who.partition(".")[0]
                raise Refusal(f"The combatant added by action #{action} is no secret.", "Leave them be.")
            decision.emit(Revealed(who, name))
