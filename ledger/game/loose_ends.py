"""Keeps up what a whole action leaves for the GM to see to: wandering monsters to meet, and the dark."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.game.burning_lights import lights
from ledger.game.combatants.joining import Joined
from ledger.game.combatants.stage import Left, Returned
from ledger.game.effects.conditions import Unmarked
from ledger.game.harm import Died
from ledger.game.meet import RoomMet
from ledger.game.rest import Rested
from ledger.game.spare_lights import LightSetAside, SpareLightGone
from ledger.kernel.events import Event
from ledger.model.combatant import PARTY
from ledger.model.state import State, Wanderers

_MAY_TAKE_A_LIGHT = frozenset({Unmarked, SpareLightGone, Died, Left})


def after_meeting(state: State, events: Sequence[Event]) -> State:
    """Strike off the next of the wandering monsters, if the action brought any foes on."""
    if state.wanderers is None or not any(_brings_foes(state, event) for event in events):
        return state
    rest = state.wanderers.lines[1:]
    return replace(state, wanderers=Wanderers(rest) if rest else None)


def _brings_foes(state: State, event: Event) -> bool:
    if isinstance(event, Joined | Returned):
        return (one := state.find(event.who)) is not None and one.side != PARTY
    return isinstance(event, RoomMet)


def after_lights(before: State, state: State, events: Sequence[Event]) -> State:
    """Record whether the party is in the dark, and whether it seems so to the players."""
    if not (state.in_the_dark or state.secrets.in_the_dark) and _MAY_TAKE_A_LIGHT.isdisjoint(map(type, events)):
        return state
    if (is_dark := _is_dark(state.in_the_dark, before, state, events, secret_too=True)) != state.in_the_dark:
        state = replace(state, in_the_dark=is_dark)
    secrets = state.secrets
    if (seems_dark := _is_dark(secrets.in_the_dark, before, state, events, secret_too=False)) != secrets.in_the_dark:
        state = replace(state, secrets=replace(secrets, in_the_dark=seems_dark))
    return state


def _is_dark(was_dark: bool, before: State, state: State, events: Sequence[Event], secret_too: bool) -> bool:
    """Return True if the last light is gone. Those who sleep, or put their light out, are taken to need none."""
    if not was_dark and (_MAY_TAKE_A_LIGHT.isdisjoint(map(type, events)) or not lights(before, secret_too)):
        return False
    return not lights(state, secret_too) and not any(_needs_no_light(event, secret_too) for event in events)


def _needs_no_light(event: Event, secret_too: bool) -> bool:
    if isinstance(event, LightSetAside):
        return event.light.ends is None and (secret_too or not event.light.secret)
    return isinstance(event, Rested) and event.slept
