"""Lists the party's lights that are burning, and how long each will last."""

from typing import NamedTuple

from ledger.model.combatant import PARTY, Combatant
from ledger.model.state import State


class Lit(NamedTuple):
    """A light that one of the party is carrying, or has dropped."""

    bearer: Combatant
    label: str
    rounds: int | None
    """The rounds until it goes out, or None if it never does."""


def lights(state: State, secret_too: bool = True) -> list[Lit]:
    """Return the party's lights, the longest lasting first."""
    lit = [
        Lit(one, mark.label, None if ends is None else max(0, ends - state.clock))
        for one in state.on_stage.values()
        if one.side == PARTY
        for mark, ends in one.conditions
        if mark.light and (secret_too or not (mark.secret or one.sheet.secret))
    ]
    lit += [
        Lit(owner, each.label, max(0, each.ends - state.clock))
        for each in state.spare_lights
        if each.ends is not None and (owner := state.on_stage.get(each.owner)) and owner.side == PARTY
        if secret_too or not (each.secret or owner.sheet.secret)
    ]
    return sorted(lit, key=lambda each: (each.rounds is not None, -(each.rounds or 0)))


def is_failing(state: State, lit: Lit) -> bool:
    return lit.rounds is not None and lit.rounds <= state.rules.base.rounds_per_turn
