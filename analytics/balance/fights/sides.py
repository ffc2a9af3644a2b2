"""Says who fights whom in a simulated fight."""

from collections.abc import Collection

from msgspec.structs import replace

from ledger.core.sides import Clash, are_opposed, friendly_sides
from ledger.model.combatant import ALLIES, PARTY, Combatant
from ledger.model.state import State


def sides_up(state: State) -> list[str]:
    """Return the sides that still have someone fighting."""
    return list(dict.fromkeys(one.side for one in state.on_stage.values() if one.fighting))


def rivals_up(state: State) -> list[str]:
    """Return the same, without the allies while the party is up. A fight goes on as long as there are two."""
    sides = sides_up(state)
    return [side for side in sides if side != ALLIES] if PARTY in sides else sides


def has_won(side: str, winner: str | None) -> bool:
    """Return True if the side is the winner, or fought beside it."""
    return winner is not None and not are_opposed(side, winner)


def with_friends_as_allies(state: State, clashes: Collection[Clash]) -> State:
    """Return the state with each side that has fought for the party among its allies."""
    if not any(one.side == PARTY for one in state.on_stage.values()):
        return state
    friends = friendly_sides(clashes) - {PARTY}
    cast = {who: _as_an_ally(one) if one.side in friends else one for who, one in state.on_stage.items()}
    return replace(state, on_stage=cast)


def _as_an_ally(one: Combatant) -> Combatant:
    return replace(one, sheet=replace(one.sheet, side=ALLIES))
