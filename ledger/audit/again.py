"""Deciding a recorded action again, from its recorded dice."""

from itertools import zip_longest

import msgspec

from ledger.dice.cup import Cup, Part
from ledger.history.fold import Step
from ledger.model.events import Event
from ledger.model.record import Version
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.rules.decide import decide


def decide_again(version: Version, state: State) -> tuple[Event, ...] | Refusal:
    """It never rolls: a die that was not recorded is a refusal."""
    return _decide(version, state, Cup(f"{version.action}.{version.version}", recorded=version.rolls))


def _decide(version: Version, state: State, cup: Cup) -> tuple[Event, ...] | Refusal:
    declared = version.declared
    try:
        return decide(state, declared.command, cup, version.action, declared.remarks, version).events
    except Refusal as refusal:
        return refusal


def parts_of(step: Step) -> list[Part] | None:
    """Return the blow, target or condition that each of an action's rolls was for.

    The log does not store this, so the action is decided again. None if today's rules would ask for other rolls.
    """
    rolls = step.version.rolls
    cup = Cup("", recorded=rolls)
    _decide(step.version, step.before, cup)
    if [(ask.purpose, ask.roller) for ask in cup.asked] != [(roll.purpose, roll.roller) for roll in rolls]:
        return None
    return [ask.part for ask in cup.asked]


def first_difference(recorded: tuple[Event, ...], decided: tuple[Event, ...]) -> str:
    for old, new in zip_longest(recorded, decided):
        if old == new:
            continue
        if type(old) is not type(new):
            names = [type(event).__name__ if event else "nothing more" for event in (old, new)]
            return f"the record has {names[0]} where the rules give {names[1]}"
        path, was, now = _first_field(type(old).__name__, msgspec.to_builtins(old), msgspec.to_builtins(new))
        return f"{path} is {was} in the record, and {now} by the rules"
    return ""


def _first_field(path: str, old: object, new: object) -> tuple[str, object, object]:
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        key = next(key for key in old if old[key] != new[key])
        return _first_field(f"{path}.{key}", old[key], new[key])
    return path, old, new
