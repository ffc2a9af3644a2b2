"""Brings old shapes of events up to date as they are read. The stored bytes never change, so their hashes hold."""

import json

import msgspec

from ledger.core.mark_rules import FIGURES, rules_for
from ledger.kernel.codec import Fields, Upgrades
from ledger.model.combatant import XP


def _with_no_figures(event: Fields) -> Fields:
    """Mark the book entries or the plan in a v1 event as having only their text, which is read when they are used.

    Reading it here would make the state depend on today's readers, and would slow every replay.
    The command in the action's `Declared` needs no step, since `figures` is None by default.
    """
    if "entries" in event:
        return event | {"entries": [entry | {"figures": None} for entry in event["entries"]]}
    if event["encounter"]:
        return event | {"encounter": event["encounter"] | {"figures": None}}
    return event


def _with_what_it_paid_for(event: Fields) -> Fields:
    """In v1, every `tally` of XP stood for the award of the foes defeated so far."""
    return event | {"pays_for_foes": event["word"] == XP and event.get("why", "tally") == "tally"}


def _without_its_limit(command: Fields) -> Fields:
    """A `wait` used to store the limit on how often it could deal damage."""
    return {name: value for name, value in command.items() if name != "most_harms"}


def with_rules_on_its_mark(value: Fields) -> Fields:
    """A mark used to have a field for each thing that it could do. Now it carries a rule for each."""
    if not {"label", "helpless", "mod"} <= value.keys():
        return value
    rules = rules_for(**{name: value[name] for name in FIGURES if name in value})
    return {name: each for name, each in value.items() if name not in FIGURES} | {"rules": msgspec.to_builtins(rules)}


def sheet_fields_in_todays_shape(fields: Fields) -> Fields:
    """Upgrade the marks among a command's fields of a sheet. Those are plain JSON, so reading them finds no fault."""
    has_marks = "strikes" in fields or "powers" in fields
    upgraded: Fields = (
        json.loads(msgspec.json.encode(fields), object_hook=with_rules_on_its_mark) if has_marks else fields
    )
    return upgraded


UPGRADES = Upgrades(
    events={
        ("EntriesLoaded", 1): _with_no_figures,
        ("RoomPlanned", 1): _with_no_figures,
        ("Tallied", 1): _with_what_it_paid_for,
    },
    commands={"wait": _without_its_limit},
    values=with_rules_on_its_mark,
)
