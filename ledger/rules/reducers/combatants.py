"""Who is in the story, what they have, and their experience."""

from collections.abc import Mapping

from msgspec.structs import replace

from ledger.model import events as e
from ledger.model.combatant import PARTY, XP, Combatant, Sheet
from ledger.model.state import Spoils, State
from ledger.model.value import Id
from ledger.rules.reducers.changes import changed, with_hp, with_one, with_one_anywhere, with_spoils
from ledger.rules.reducers.table import on
from ledger.rules.sides import is_worth_xp


@on(e.Joined)
def joined(state: State, event: e.Joined) -> State:
    state = replace(_named(state, event.sheet), joined=state.joined + 1)
    return with_one(state, Combatant(event.who, state.joined, event.sheet, event.hands, event.hp))


@on(e.SheetRevised)
def sheet_revised(state: State, event: e.SheetRevised) -> State:
    one = state.cast.get(event.who) or state.offstage[event.who]
    return with_one_anywhere(_named(state, event.sheet), replace(one, sheet=event.sheet))


def _named(state: State, sheet: Sheet) -> State:
    names = {sheet.name, sheet.side, sheet.player or sheet.name}
    return state if names <= state.names else replace(state, names=state.names | names)


@on(e.HpRuled)
def hp_ruled(state: State, event: e.HpRuled) -> State:
    return with_hp(state, event.who, event.change)


@on(e.Left)
def left(state: State, event: e.Left) -> State:
    fight = state.fight.number if state.fight.open else None
    one = replace(state.cast[event.who], absence=event.absence, left_fight=fight, left_with_side=event.together)
    state = replace(state, cast=_without(state.cast, one.id), offstage={**state.offstage, one.id: one})
    beaten = fight is None and is_worth_xp(one, state.clashes) and (one.dead or event.absence != "absent")
    return with_spoils(state, [one.id]) if beaten else state


@on(e.Returned)
def returned(state: State, event: e.Returned) -> State:
    one = replace(state.offstage[event.who], absence=None, left_fight=None, left_with_side=False)
    cast = sorted([*state.cast.values(), one], key=lambda each: each.joined)
    return replace(state, cast={each.id: each for each in cast}, offstage=_without(state.offstage, one.id))


@on(e.WrittenOut)
def written_out(state: State, event: e.WrittenOut) -> State:
    return replace(state, cast=_without(state.cast, event.who), offstage=_without(state.offstage, event.who))


@on(e.Revealed)
def revealed(state: State, event: e.Revealed) -> State:
    one = state.find(event.who)
    return with_one_anywhere(state, replace(one, sheet=replace(one.sheet, secret=False))) if one else state


@on(e.Tallied)
def tallied(state: State, event: e.Tallied) -> State:
    if (event.word, event.why) == (XP, "tally"):
        dead = [one.id for one in state.cast.values() if one.dead and one.side != PARTY]
        state = replace(with_spoils(state, dead), spoils=Spoils())
    tallies = state.cast[event.who].tallies
    return changed(state, event.who, tallies={**tallies, event.word: tallies.get(event.word, 0) + event.amount})


@on(e.Counted)
def counted(state: State, event: e.Counted) -> State:
    items = state.cast[event.who].items
    return changed(state, event.who, items={**items, event.item: items.get(event.item, 0) + event.change})


@on(e.Awarded)
def awarded(state: State, event: e.Awarded) -> State:
    return replace(with_spoils(state, event.on_stage), spoils=Spoils())


@on(e.LevelGained)
def level_gained(state: State, event: e.LevelGained) -> State:
    return with_hp(state, event.who, event.hp)


def _without(group: Mapping[Id, Combatant], who: Id) -> dict[Id, Combatant]:
    rest = dict(group)
    rest.pop(who, None)
    return rest
