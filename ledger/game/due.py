"""What is waiting for the GM, as things stand."""

from typing import Literal, NamedTuple

from ledger.core import levels
from ledger.core.presets import tables_of
from ledger.game.experience import uncounted
from ledger.model.combatant import PARTY, Combatant
from ledger.model.state import State


class Lit(NamedTuple):
    bearer: Combatant
    label: str
    rounds: int | None
    """Until it fails."""


class Due(NamedTuple):
    kind: Literal["light", "rest", "award", "level"]
    who: Combatant | None = None
    what: str = ""


def lights(state: State) -> list[Lit]:
    """The party's, the longest lasting first."""
    lit = [
        Lit(one, mark.label, None if ends is None else max(0, ends - state.clock))
        for one in state.on_stage.values()
        if one.side == PARTY
        for mark, ends in one.conditions
        if mark.light
    ]
    return sorted(lit, key=lambda each: (each.rounds is not None, -(each.rounds or 0)))


def due(state: State) -> list[Due]:
    """Most pressing first. In a fight, only what cannot wait."""
    turn = state.rules.base.rounds_per_turn
    found = [
        Due("light", lit.bearer, lit.label) for lit in lights(state) if lit.rounds is not None and lit.rounds <= turn
    ]
    if state.fight.open:
        return found
    if state.exploring.since_rest and 0 < tables_of(state.rules).rest_after <= state.exploring.since_rest:
        found.append(Due("rest"))
    if xp := state.spoils.xp + sum(one.sheet.xp for one in uncounted(state)):
        found.append(Due("award", what=f"{xp:,} XP"))
    party = (one for one in state.on_stage.values() if one.side == PARTY and one.tallies)
    return found + [Due("level", one) for one in party if levels.can_level_up(tables_of(state.rules), one)]


def due_in_words(one: Due) -> str:
    name = one.who.name if one.who else ""
    return {
        "light": f"{name}'s {one.what} is failing",
        "rest": "rest due",
        "award": f"{one.what} to award",
        "level": f"{name} can level up",
    }[one.kind]
