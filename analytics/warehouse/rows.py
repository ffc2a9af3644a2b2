"""Versions of actions as rows, in the files that sql/load.sql reads."""

from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import get_args

import msgspec

from ledger.history.fold import When
from ledger.model import events as e
from ledger.model.commands import Command
from ledger.model.record import Version
from ledger.model.value import tag_of
from ledger.rules.games import ruleset_of
from ledger.store.snapshots import Snapshot
from ledger.views.audience.view import View

_SOURCES: dict[type, str] = {
    e.Joined: "sheets",
    e.SheetRevised: "sheets",
    e.Rolled: "rolls",
    e.Attacked: "attacks",
    e.OpeningFound: "openings",
    **dict.fromkeys(get_args(e.Attempted), "attempts"),
    **dict.fromkeys((e.Damaged, e.Died, e.KnockedOut, e.Collapsed), "harm"),
    e.PowerTried: "powers",
    e.SaveRolled: "saves",
    e.Tallied: "tallies",
    e.SpellCast: "spells",
    e.ItemUsed: "uses",
    e.TurningTried: "turnings",
    **dict.fromkeys((e.Healed, e.Marked, e.Unmarked, e.Routed, e.Drained, e.Spared), "effects"),
    **dict.fromkeys((e.RoundBegan, e.TimePassed, e.WanderingChecked), "time"),
    e.Shared: "shares",
    e.LevelGained: "levels",
    e.Counted: "items",
}
_EVEN_IF_STRUCK = (e.Joined, e.Rolled)


def write(view: View, folder: Path, dice: bool, start: Snapshot | None, first_position: int) -> None:
    """A file for each raw table. What is live is worked out once, by the fold, and handed over as a column."""
    sources = {kind: name for kind, name in _SOURCES.items() if dice or kind is not e.Rolled}
    with ExitStack() as stack:
        names = {*_SOURCES.values(), "actions", "typos", "announced", "unknowns", "in_force"}
        files = {name: stack.enter_context((folder / f"{name}.jsonl").open("wb")) for name in names}

        def add(name: str, row: dict[str, object]) -> None:
            files[name].write(msgspec.json.encode(row) + b"\n")

        rules_seen, typos = set[int](), view.typos(start) if dice else set()
        for position, (version, when, live, rules) in enumerate(view.versions(start), first_position):
            add("actions", {"position": position, "live": live, **when._asdict(), **_action(version, when)})
            if live and rules and when.rules not in rules_seen:
                rules_seen.add(when.rules)
                add("in_force", {"position": position, "event": {"kinds": ruleset_of(rules).outcomes_in_force()}})
            ordinals = count(position << 32)
            for event in version.events:
                if (name := sources.get(type(event))) and (live or isinstance(event, _EVEN_IF_STRUCK)):
                    add(name, {"position": position, "ordinal": next(ordinals), "event": _row(event)})
                if live and (name := _aside(event)):
                    add(name, {"position": position, "ordinal": next(ordinals), "event": _row(event)})
                if not live and isinstance(event, e.Rolled) and event.id in typos:
                    add("typos", {"position": position, "event": {"roll": event.id}})


def _action(version: Version, when: When) -> dict[str, object]:
    declared = version.declared
    return {
        "action": version.action,
        "version": version.version,
        # What an amendment put in after an action is no part of a snapshot taken at that action.
        "done_by": version.place[0] + (len(version.place) > 1),
        "played": when.played[:19],
        "command": None if declared.command == Command() else tag_of(type(declared.command)),
        "line": declared.line,
        "remarks": declared.remarks,
    }


def _aside(event: e.Event) -> str | None:
    """The file for an event that tells what a count leaves out."""
    match event:
        case e.Rolled(announced=True):
            return "announced"
        case e.PassedOver(because="face_unknown") if event.rule in e.OUTCOMES:
            return "unknowns"
    return None


def _row(event: e.Event) -> object:
    if isinstance(event, e.Attempted):
        return {"who": event.who, "target": event.target, "weapon": event.weapon, **event.attempt._asdict()}
    return event
