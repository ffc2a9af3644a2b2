"""Changes to the state that the reducers of several features make."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.state import Spoils, State

T = TypeVar("T")


def with_one(state: State, combatant: Combatant) -> State:
    """Return the state with that combatant on stage, in place of any with the same id."""
    return replace(state, on_stage={**state.on_stage, combatant.id: combatant})


def with_one_anywhere(state: State, one: Combatant) -> State:
    """Return the state with that combatant updated, whether they are on stage or off."""
    return (
        with_one(state, one) if one.id in state.on_stage else replace(state, offstage={**state.offstage, one.id: one})
    )


def with_spoils(state: State, defeated: Iterable[Id]) -> State:
    """Return the state with the defeated foes' XP added to the next award. Each foe counts only once."""
    for one in map(state.find, defeated):
        if one and one.xp_counted_in is None:
            spoils = Spoils(state.spoils.foes + 1, state.spoils.xp + one.sheet.xp)
            state = replace(with_one_anywhere(state, replace(one, xp_counted_in=state.fight.number)), spoils=spoils)
    return state


def changed(state: State, who: Id, **fields: Any) -> State:
    """Return the state with those fields of a combatant on stage replaced."""
    return with_one(state, replace(state.on_stage[who], **fields))


def with_turn_taken(state: State, who: Id) -> State:
    """Return the state with someone among those who have acted this round."""
    return replace(state, round=replace(state.round, acted=state.round.acted | {who}))


def with_hp(state: State, who: Id, change: int) -> State:
    """Return the state with someone's hp changed. Once all other damage is healed, healing removes scars too."""
    one = state.on_stage[who]
    scars = min(one.scars, max(0, one.sheet.max_hp - one.hp - change))
    return changed(state, who, hp=one.hp + change, scars=scars, excess=0 if change else one.excess)


def without_one(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    """Return the values without the first that equals this one, if any does."""
    if value not in values:
        return values
    at = values.index(value)
    return values[:at] + values[at + 1 :]
