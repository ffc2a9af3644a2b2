"""Works out what needs the GM's attention: failing lights, a rest, XP to award and levels to gain."""

from typing import Literal, NamedTuple

from ledger.core import levels
from ledger.core.presets import tables_of
from ledger.game.experience import uncounted_foes
from ledger.model.combatant import PARTY, Combatant
from ledger.model.state import State


class Lit(NamedTuple):
    """A light that one of the party is carrying, or has dropped."""

    bearer: Combatant
    label: str
    rounds: int | None
    """The rounds until it goes out, or None if it never does."""


class Due(NamedTuple):
    """One thing that needs the GM's attention."""

    kind: Literal["light", "rest", "award", "level"]
    who: Combatant | None = None
    what: str = ""


def lights(state: State) -> list[Lit]:
    """Return the party's lights, the longest lasting first."""
    lit = [
        Lit(one, mark.label, None if ends is None else max(0, ends - state.clock))
        for one in state.on_stage.values()
        if one.side == PARTY
        for mark, ends in one.conditions
        if mark.light
    ]
    lit += [
        Lit(owner, each.label, max(0, each.ends - state.clock))
        for each in state.spare_lights
        if each.ends is not None and (owner := state.on_stage.get(each.owner)) and owner.side == PARTY
    ]
    return sorted(lit, key=lambda each: (each.rounds is not None, -(each.rounds or 0)))


def due(state: State) -> list[Due]:
    """Return what needs attention, the most pressing first. In a fight, that is only failing lights."""
    turn = state.rules.base.rounds_per_turn
    found = [
        Due("light", lit.bearer, lit.label) for lit in lights(state) if lit.rounds is not None and lit.rounds <= turn
    ]
    if state.fight.open:
        return found
    if state.exploring.since_rest and 0 < tables_of(state.rules).rest_after <= state.exploring.since_rest:
        found.append(Due("rest"))
    if xp := state.spoils.xp + sum(one.sheet.xp for one in uncounted_foes(state)):
        found.append(Due("award", what=f"{xp:,} XP"))
    party = (one for one in state.on_stage.values() if one.side == PARTY and one.tallies)
    return found + [Due("level", one) for one in party if levels.can_level_up(tables_of(state.rules), one)]


def due_in_words(one: Due) -> str:
    """Return a short reminder, such as "Brom can level up"."""
    name = one.who.name if one.who else ""
    return {
        "light": f"{name}'s {one.what} is failing",
        "rest": "rest due",
        "award": f"{one.what} to award",
        "level": f"{name} can level up",
    }[one.kind]
