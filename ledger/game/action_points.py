"""The Action Points of Dungeons of Olde."""

from collections.abc import Iterator

from ledger.core.event import GameEvent, hidden, not_told, public_if_seen
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.text.lines import signed


class PointsGained(GameEvent, frozen=True, tag="PointsGained"):
    """Someone gained Action Points."""

    who: Id
    points: int

    for_players = hidden
    tell = not_told

    def apply(self, state: State) -> State:
        return changed(state, self.who, points=state.on_stage[self.who].points + self.points)


class PointsSpent(GameEvent, frozen=True, tag="PointsSpent"):
    """Someone spent Action Points on an attack, or gave them up."""

    who: Id
    kind: str
    points: int
    defense: int

    for_players = public_if_seen("defense")

    def apply(self, state: State) -> State:
        one = state.on_stage[self.who]
        return changed(state, one.id, points=one.points - self.points, defense=one.defense + self.defense)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        if self.defense:
            one = narrator.now(self.who)
            yield Said(f"{one.name} is {signed(one.defense)} to defend this turn", "quiet")
