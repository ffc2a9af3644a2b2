"""Writes the versions of actions as rows, to the files that sql/load.sql reads."""

from contextlib import ExitStack
from itertools import count
from pathlib import Path

import msgspec

from ledger.core.command import GameCommand
from ledger.core.event import GameEvent
from ledger.core.games import ruleset_of
from ledger.core.rolls import Rolled
from ledger.core.transition import When
from ledger.game.attack.attempts import Attempted, PassedOver
from ledger.game.combatants.joining import Joined, SheetRevised
from ledger.kernel.events import Event
from ledger.kernel.records import Version
from ledger.kernel.snapshots import Snapshot
from ledger.kernel.values import tag_of
from ledger.model.combatant import Combatant, Magic
from ledger.model.redacted import Outline, OutlineWithHp
from ledger.model.rulings import OUTCOMES
from ledger.model.standing import RULE_KEY
from ledger.model.state import State
from ledger.model.things import Thing, things_of
from ledger.queries.audience.view import View
from ledger.queries.disputes import Hearing, hearings

_EVEN_IF_STRUCK = (Joined, Rolled)


def write(view: View, folder: Path, dice: bool, start: Snapshot[State] | None, first_position: int) -> None:
    """Write a file for each raw table. What is live is worked out once, by the fold, and handed over as a column."""
    tables = {kind: kind.warehouse_table for kind in GameEvent.__subclasses__() if kind.warehouse_table}
    sources: dict[type, str] = {kind: name for kind, name in tables.items() if dice or kind is not Rolled}
    with ExitStack() as stack:
        names = {*tables.values(), "actions", "typos", "announced", "unknowns", "in_force", "things", "disputes"}
        files = {name: stack.enter_context((folder / f"{name}.jsonl").open("wb")) for name in names}

        def add(name: str, row: dict[str, object]) -> None:
            files[name].write(msgspec.json.encode(row) + b"\n")

        for one in view.now().everyone:
            for thing in things_of(one):
                add("things", {"event": _thing(one, thing, view.for_players)})
        for hearing in hearings(view):
            add("disputes", {"event": _dispute(view.now(), hearing)})
        rules_seen, typos = set[int](), view.typos(start) if dice else set()
        for position, (version, when, live, rules) in enumerate(view.versions(start), first_position):
            add("actions", {"position": position, "live": live, **when._asdict(), **_action(version, when)})
            if live and rules and when.rules not in rules_seen:
                rules_seen.add(when.rules)
                kinds = [*ruleset_of(rules).outcomes_in_force(), *(RULE_KEY + name for name in rules.standing)]
                add("in_force", {"position": position, "event": {"kinds": kinds}})
            ordinals = count(position << 32)
            for event in version.events:
                if (name := sources.get(type(event))) and (live or isinstance(event, _EVEN_IF_STRUCK)):
                    add(name, {"position": position, "ordinal": next(ordinals), "event": _row(event)})
                if live and (name := _file_of_the_uncounted(event)):
                    add(name, {"position": position, "ordinal": next(ordinals), "event": _row(event)})
                if not live and isinstance(event, Rolled) and event.id in typos:
                    add("typos", {"position": position, "event": {"roll": event.id}})


def _action(version: Version, when: When) -> dict[str, object]:
    declared = version.declared
    return {
        "action": version.action,
        "version": version.version,
        # What an amendment put in after an action is no part of a snapshot taken at that action.
        "done_by": version.order_key[0] + (len(version.order_key) > 1),
        "played": when.played[:19],
        "command": None if declared.command == GameCommand() else tag_of(type(declared.command)),
        "line": declared.line,
        "remarks": declared.remarks,
    }


def _thing(one: Combatant, thing: Thing, for_players: bool) -> dict[str, object]:
    magic = (thing.item and thing.item.magic) or Magic()
    return {
        "combatant_id": one.id,
        "combatant": one.name,
        "player": one.sheet.player,
        "side": one.side,
        "thing": thing.name,
        "number": thing.number,
        "place": thing.place,
        "charges": magic.charges,
        # A thing that looks harmless to players may not be.
        "cursed": None if for_players and not magic.cursed else magic.cursed,
        "known_as": magic.seems and str(magic.seems),
    }


def _dispute(state: State, hearing: Hearing) -> dict[str, object]:
    dispute, settlement = hearing.dispute, hearing.dispute.settlement
    one = state.find(dispute.who)
    return {
        "action": dispute.action,
        "ruling": dispute.ruling,
        "combatant_id": dispute.who,
        "combatant": hearing.by,
        "player": one.sheet.player if one else None,
        "text": dispute.text,
        "outcome": settlement.how if settlement else "waiting",
        "settled_by": settlement.action if settlement else None,
        "reason": hearing.reason,
    }


def _file_of_the_uncounted(event: Event) -> str | None:
    """Return the file for an event that tells what a count leaves out, or None for any other event."""
    match event:
        case Rolled(announced=True):
            return "announced"
        case PassedOver(because="face_unknown") if event.rule in OUTCOMES:
            return "unknowns"
    return None


def _row(event: Event) -> object:
    if isinstance(event, Attempted):
        return {"who": event.who, "target": event.target, "weapon": event.weapon, **event.attempt._asdict()}
    if isinstance(event, Joined | SheetRevised) and isinstance(event.sheet, Outline):
        return {"who": event.who, "sheet": _without_placeholders(event.sheet)}
    return event


def _without_placeholders(sheet: Outline) -> dict[str, object]:
    """Return the true parts of a foe's sheet as players know it. Whatever is missing is loaded as null."""
    known: dict[str, object] = {"name": sheet.name, "side": sheet.side, "player": sheet.player, "secret": sheet.secret}
    return known | {"max_hp": sheet.max_hp} if isinstance(sheet, OutlineWithHp) else known
