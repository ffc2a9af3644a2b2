"""State from events. A reducer applies what was recorded and never judges, so no later rule can alter the past."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.model import events as e
from ledger.model.record import Version
from ledger.model.state import State

# Importing them is what puts their reducers in the table.
from ledger.rules.reducers import campaign, combatants, deeds, hands, harm, preparation  # noqa: F401
from ledger.rules.reducers.table import REDUCERS
from ledger.rules.secrecy import secrets_after

REDUCER_VERSION = 12
"""Raise it when a reducer or the state's shape changes: that voids every snapshot."""


def evolve(state: State, event: e.Event) -> State:
    reducer = REDUCERS[type(event)]
    return reducer(state, event) if reducer else state


def replay(state: State, events: Iterable[e.Event]) -> State:
    for event in events:
        state = evolve(state, event)
    return state


def after(state: State, version: Version) -> State:
    if version.declared.script:
        state = replace(state, scripts=state.scripts | {version.declared.script})
    if (about := version.declared.remarks.answers) is not None:
        state = replace(state, answered={**state.answered, about: (*state.answered.get(about, ()), version.action)})
    if version.correction:
        # It is no deed at the table, so it tells the players nothing and uses nobody's turn.
        return state
    new = campaign.after_morale(replay(state, version.events), version.events)
    secrets = secrets_after(state, new, version)
    return new if secrets is state.secrets else replace(new, secrets=secrets)
