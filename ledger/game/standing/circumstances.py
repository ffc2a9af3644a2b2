"""`circumstance`: what only the table knows, set on someone or on the whole scene until it is cleared."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, hidden
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import argument, option
from ledger.kernel.refusal import Refusal
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.readers.words.finder import Finder
from ledger.readers.words.rule_names import circumstance_named
from ledger.standing.words import CIRCUMSTANCES


class CircumstanceChanged(GameEvent, frozen=True, tag="CircumstanceChanged"):
    """A circumstance began or ended, for someone or for the whole scene."""

    who: Id | None
    name: str
    holds: bool

    for_players = hidden

    def apply(self, state: State) -> State:
        old = state.on_stage[self.who].circumstances if self.who else state.circumstances
        new = (*(name for name in old if name != self.name), *([self.name] if self.holds else []))
        return changed(state, self.who, circumstances=new) if self.who else replace(state, circumstances=new)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        words = f": {self.name}, until it is cleared" if self.holds else f": {self.name} is cleared"
        yield from narrator.about(self.who, words) if self.who else [Said(f"The scene{words}")]


class SetCircumstance(GameCommand, frozen=True, tag="circumstance"):
    """Set or clear a circumstance for those named or, with none, for the scene. Clearing that clears all."""

    name: str
    who: tuple[Id, ...] = ()
    holds: bool = True

    phase = "set-up"
    always_secret = True

    def decide(self, decision: Decision) -> None:
        state = decision.state
        held = {None: state.circumstances} | {who: one.circumstances for who, one in state.on_stage.items()}
        named: list[Id | None] = [decision.who(who).id for who in self.who] or ([None] if self.holds else [*held])
        changing = [who for who in named if (self.name in held[who]) != self.holds]
        if not changing:
            raise Refusal(f"{self.name} is {'set already' if self.holds else 'not set'}.", "`status` shows what is.")
        for who in changing:
            decision.emit(CircumstanceChanged(who, self.name, self.holds))


@play(
    "circumstance",
    "circumstance mounted brom",
    "circumstance daylight --clear",
    listed=Listed("Effects", "Say what rules cannot see", "circumstance daylight"),
    position=70,
    up_front="clear",
)
@argument("circumstance", metavar="NAME", complete=completions.circumstance)
@argument("names", required=False, complete=completions.names)
@option("--clear", is_flag=True, help="It no longer holds.")
def parse_circumstance(find: Finder, circumstance: str, names: str | None, clear: bool) -> SetCircumstance:
    """Say that a circumstance holds, for those named or for the whole scene, until it is cleared.

    For one action, give it --if instead.
    """
    # One that Affray knows may be set ahead of meeting the monster that asks about it.
    name = normalize(circumstance) if normalize(circumstance) in CIRCUMSTANCES else None
    return SetCircumstance(
        name or circumstance_named(find.state, circumstance), find.many(names) if names else (), not clear
    )
