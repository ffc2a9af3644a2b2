"""The campaign and its clock."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ledger.model import events as e
from ledger.model.state import Chapter, Round, State
from ledger.rules.reducers.changes import with_one_anywhere, with_spoils
from ledger.rules.reducers.table import on


@on(e.Founded)
def founded(state: State, event: e.Founded) -> State:
    return replace(state, name=event.name)


@on(e.RulesAdopted)
def rules_adopted(state: State, event: e.RulesAdopted) -> State:
    if state.rulebook and state.rules.base.rounds_per_turn != event.rules.base.rounds_per_turn:
        state = replace(state, recounted=(state.clock, state.turns))
    return replace(state, rulebook=event.rules, rules_number=state.rules_number + 1)


@on(e.TablesAdopted)
def tables_adopted(state: State, event: e.TablesAdopted) -> State:
    return replace(state, rulebook=replace(state.rules, tables=event.tables))


@on(e.SessionBegan)
def session_began(state: State, event: e.SessionBegan) -> State:
    return replace(state, session=Chapter(state.session.number + 1, True, event.title, event.secret, event.date))


@on(e.SessionEnded)
def session_ended(state: State, event: e.SessionEnded) -> State:
    return replace(state, session=replace(state.session, open=False))


@on(e.FightBegan)
def fight_began(state: State, event: e.FightBegan) -> State:
    sides = dict.fromkeys(one.side for one in state.cast.values())
    return replace(
        state,
        fight=Chapter(state.fight.number + 1, True, event.title, event.secret),
        round=Round(),
        clashes=frozenset(),
        borne={side: state.losses(side) for side in sides},
    )


def after_morale(state: State, events: Iterable[e.Event]) -> State:
    """Record the losses of each side that has just checked morale. They are counted once, not for each member."""
    sides = {state.cast[event.who].side for event in events if type(event) is e.MoraleChecked}
    return replace(state, borne=state.borne | {side: state.losses(side) for side in sorted(sides)}) if sides else state


@on(e.FightEnded)
def fight_ended(state: State, event: e.FightEnded) -> State:
    state = _change_all(with_spoils(state, event.defeated), reach_lost=False, reach_lost_to=(), points=0, defense=0)
    away = {
        who: replace(one, reach_lost=False, reach_lost_to=()) if one.reach_lost or one.reach_lost_to else one
        for who, one in state.offstage.items()
    }
    return replace(state, surprised=(), offstage=away, fight=replace(state.fight, open=False), round=Round())


@on(e.RoundBegan)
def round_began(state: State, event: e.RoundBegan) -> State:
    if any(one.points or one.defense for one in state.cast.values()):
        state = _change_all(state, points=0, defense=0)
    begun = Round(state.round.number + 1, sitting_out=frozenset(event.surprised))
    return replace(state, round=begun, clock=state.clock + 1, surprised=())


@on(e.InitiativeRolled)
def initiative_rolled(state: State, event: e.InitiativeRolled) -> State:
    rolls = (*state.round.initiative, (event.roller, event.total))
    return replace(state, round=replace(state.round, initiative=rolls))


@on(e.OrderSet)
def order_set(state: State, event: e.OrderSet) -> State:
    return replace(state, round=replace(state.round, order=event.steps))


@on(e.TimePassed)
def time_passed(state: State, event: e.TimePassed) -> State:
    return replace(state, clock=state.clock + event.rounds, surprised=())


@on(e.TurnExplored)
def turn_explored(state: State, event: e.TurnExplored) -> State:
    so_far = state.exploring
    return replace(state, exploring=replace(so_far, turns=so_far.turns + 1, since_rest=so_far.since_rest + 1))


@on(e.TableChosen)
def table_chosen(state: State, event: e.TableChosen) -> State:
    return replace(state, exploring=replace(state.exploring, table=event.name))


@on(e.Rested)
def rested(state: State, event: e.Rested) -> State:
    for one in state.everyone if event.slept else ():
        if one.uses or one.slots_spent or one.ready != one.prepared:
            state = with_one_anywhere(state, replace(one, uses=(), slots_spent=(), ready=one.prepared))
    return replace(state, exploring=replace(state.exploring, since_rest=0))


@on(e.SurpriseChecked)
def surprise_checked(state: State, event: e.SurpriseChecked) -> State:
    others = tuple(side for side in state.surprised if side != event.side)
    return replace(state, surprised=(*others, event.side) if event.ruling.passed else others)


def _change_all(state: State, **fields: Any) -> State:
    return replace(state, cast={who: replace(one, **fields) for who, one in state.cast.items()})
