"""The event of a caster's list of spells, which `prepare` and a roster both record."""

from collections.abc import Iterator

from ledger.core.event import GameEvent, public_if_known
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.model.ids import Id
from ledger.model.state import State


class Prepared(GameEvent, frozen=True, tag="Prepared"):
    """A caster chose the day's spells."""

    who: Id
    spells: tuple[str, ...]

    for_players = public_if_known("spells")

    def apply(self, state: State) -> State:
        return changed(state, self.who, prepared=self.spells, ready=self.spells)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        if self is not narrator.index.about(Prepared, self.who)[-1]:
            return
        spells = ", ".join(self.spells)
        yield from narrator.about(self.who, f" prepares {spells}" if spells else " keeps no list of spells")
