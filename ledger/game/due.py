"""Works out what needs the GM's attention, such as a failing light, wandering monsters or a level to gain."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from ledger.core import levels, turns
from ledger.core.presets import tables_of
from ledger.game.burning_lights import is_failing, lights
from ledger.game.days import living_party
from ledger.game.experience import uncounted_foes
from ledger.game.spare_lights import FUEL
from ledger.model.combatant import Combatant
from ledger.model.state import State
from ledger.model.tables import RATION
from ledger.text.lines import roster

Kind: TypeAlias = Literal[
    "surprise",
    "blow",
    "unseen",
    "wandering",
    "dark",
    "fallen light",
    "light",
    "bleeding",
    "routed",
    "rations",
    "rest",
    "award",
    "level",
]


class Due(NamedTuple):
    """One thing that needs the GM's attention."""

    kind: Kind
    who: tuple[Combatant, ...] = ()
    what: str = ""


def due(state: State) -> list[Due]:
    """Return what needs attention, the most pressing first. What can wait is left out until a fight is over."""
    found = [*_about_the_foes(state), *_about_the_light(state)]
    return found if state.fight.open else [*found, *_between_fights(state)]


def _about_the_foes(state: State) -> Iterator[Due]:
    sides = {one.side for one in state.on_stage.values() if not one.dead}
    yield from (Due("surprise", what=side) for side in state.surprised if side in sides)
    if owed := turns.owed_a_blow(state):
        yield Due("blow", tuple(owed))
    if unseen := [one for one in state.on_stage.values() if one.id in state.secrets.struck_unseen]:
        yield Due("unseen", tuple(unseen))
    if state.wanderers:
        yield Due("wandering", what=next(iter(state.wanderers.lines), ""))


def _about_the_light(state: State) -> Iterator[Due]:
    if not (party := living_party(state)):
        return
    if state.in_the_dark:
        yield Due("dark")
    burning = lights(state)
    if not any(mark.light for one in party if not one.helpless for mark in one.marks):
        # One who drops a torch to fight means it to lie there. And nobody can pick up a spell.
        fallen = (lit for lit in burning if lit.bearer.dead or lit.bearer.helpless or not state.fight.open)
        if lying := next((lit for lit in fallen if lit.label in FUEL), None):
            yield Due("fallen light", (lying.bearer,), lying.label)
    yield from (Due("light", (lit.bearer,), lit.label) for lit in burning if is_failing(state, lit))


def _between_fights(state: State) -> Iterator[Due]:
    party, tables = living_party(state), tables_of(state.rules)
    yield from (Due("bleeding", (one,)) for one in party if one.wounds)
    if routed := [one for one in party if one.standing == "routed"]:
        yield Due("routed", tuple(routed))
    if unfed := [one for one in party if one.items.get(RATION) == 0]:
        yield Due("rations", tuple(unfed))
    if state.exploring.since_rest and 0 < tables.rest_after <= state.exploring.since_rest:
        yield Due("rest")
    if xp := state.spoils.xp + sum(one.sheet.xp for one in uncounted_foes(state)):
        yield Due("award", what=f"{xp:,} XP")
    yield from (Due("level", (one,)) for one in party if one.tallies and levels.can_level_up(tables, one))


def due_in_words(each: Due) -> str:
    """Return a short reminder, such as "Brom can level up"."""
    names, is_or_are = roster(one.name for one in each.who), "is" if len(each.who) == 1 else "are"
    return {
        "surprise": f"{each.what} surprised",
        "blow": f"{names} may still strike: the round was tied",
        "unseen": f"{names} acted, and {is_or_are} still secret",
        "wandering": f"wandering monsters: {each.what}" if each.what else "wandering monsters to meet",
        "dark": "in the dark",
        "fallen light": f"{names}'s {each.what} is on the ground",
        "light": f"{names}'s {each.what} is failing",
        "bleeding": f"{names} is bleeding",
        "routed": f"{names} {is_or_are} still routed",
        "rations": f"{names} {is_or_are} out of rations",
        "rest": "rest due",
        "award": f"{each.what} to award",
        "level": f"{names} can level up",
    }[each.kind]
