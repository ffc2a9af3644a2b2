"""Attacks, powers and spells: who has acted, and what they have used up."""

from msgspec.structs import replace

from ledger.model import events as e
from ledger.model.combatant import FOES, PARTY
from ledger.model.state import State
from ledger.rules.reducers.changes import changed
from ledger.rules.reducers.table import on
from ledger.rules.sides import clash_of


@on(e.Attacked)
def attacked(state: State, event: e.Attacked) -> State:
    now, clash = state.round, clash_of(state.cast[event.who], state.cast[event.target])
    if clash and clash != (FOES, PARTY) and clash not in state.clashes:
        state = replace(state, clashes=state.clashes | {clash})
    acted, engaged = now.acted | {event.who}, now.engaged | {event.who, event.target}
    return replace(state, round=replace(now, acted=acted, engaged=engaged))


@on(e.RoundSpent)
def round_spent(state: State, event: e.RoundSpent) -> State:
    return replace(state, round=replace(state.round, acted=state.round.acted | {event.who}))


@on(e.ChoiceOffered)
def choice_offered(state: State, event: e.ChoiceOffered) -> State:
    return replace(state, pending=event)


@on(e.ChoiceMade)
def choice_made(state: State, event: e.ChoiceMade) -> State:
    return replace(state, pending=None)


@on(e.PowerUsed)
def power_used(state: State, event: e.PowerUsed) -> State:
    uses = (*state.cast[event.who].uses, (event.power, state.clock))
    return changed(state, event.who, uses=uses) if event.counted else state


@on(e.Prepared)
def prepared(state: State, event: e.Prepared) -> State:
    return changed(state, event.who, prepared=event.spells, ready=event.spells)


@on(e.SpellCast)
def spell_cast(state: State, event: e.SpellCast) -> State:
    if event.paid_with != "slot":
        return state
    one = state.cast[event.who]
    at = one.ready.index(event.spell) if event.spell in one.ready else len(one.ready)
    spent = (*one.slots_spent, event.spell_level)
    return changed(state, one.id, slots_spent=spent, ready=one.ready[:at] + one.ready[at + 1 :])
