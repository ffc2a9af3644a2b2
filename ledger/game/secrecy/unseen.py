"""Tracks which combatants, and which of their deeds, the players have not seen."""

from msgspec.structs import replace

from ledger.core.command import game_command
from ledger.game.acting import RoundSpent
from ledger.game.attack.blows import Attacked
from ledger.game.attack.choosing import ChoiceMade, ChoiceOffered
from ledger.game.combatants.joining import Joined, SheetRevised, WrittenOut
from ledger.game.combatants.revealing import Revealed
from ledger.game.combatants.stage import Left
from ledger.game.fights import FightEnded
from ledger.game.passing import Passed
from ledger.game.passing_time import TimePassed
from ledger.game.rounds import RoundBegan
from ledger.game.surprise import SurpriseChecked
from ledger.kernel.events import Declared, Event
from ledger.kernel.records import Version
from ledger.model.combatant import PARTY, Combatant
from ledger.model.state import Secrets, State

_TRACKED_EVENTS = frozenset(
    {Joined, SheetRevised, Left, WrittenOut, RoundBegan, ChoiceOffered, ChoiceMade}
    | {SurpriseChecked, TimePassed, FightEnded, Revealed}
)


def track(secrets: Secrets, before: State, version: Version) -> Secrets:
    """Return the secrets with one action's arrivals, departures and hidden deeds taken into account."""
    declared = version.declared
    if secrets.unmet and not secrets.unmet.isdisjoint(before.on_stage):
        open_play = not (declared.remarks.secret or game_command(declared).phase == "set-up")
        secrets = replace(secrets, unmet=secrets.unmet.difference(before.on_stage)) if open_play else secrets
    if declared.remarks.secret or secrets.acted:
        doers = {event.who for event in version.events if isinstance(event, Attacked | RoundSpent | Passed)}
        acted = secrets.acted | (doers - before.round.acted) if declared.remarks.secret else secrets.acted - doers
        secrets = replace(secrets, acted=acted & (before.round.acted | doers))
    for event in version.events:
        if type(event) in _TRACKED_EVENTS:
            secrets = _after_event(secrets, event, before, declared)
    return secrets


def _after_event(secrets: Secrets, event: Event, before: State, declared: Declared) -> Secrets:
    """Return the secrets after one event."""
    match event:
        case Joined(who=who, sheet=sheet):
            names = {**secrets.names, who: sheet.name} if sheet.secret else secrets.names
            return replace(secrets, names=names, unmet=secrets.unmet if sheet.side == PARTY else secrets.unmet | {who})
        case SheetRevised(who=who, sheet=sheet):
            names = {other: name for other, name in secrets.names.items() if other != who}
            secrets = replace(secrets, names={**names, who: sheet.name} if sheet.secret else names)
            if sheet.secret and who in secrets.revealed:
                secrets = replace(secrets, revealed=secrets.revealed - {who})
            if sheet.secret and who in secrets.unmet:
                secrets = replace(secrets, withdrawn={**secrets.withdrawn, who: declared.place})
            if sheet.side == PARTY:
                return replace(secrets, turncoats=secrets.turncoats - {who}, unmet=secrets.unmet - {who})
            if (one := before.find(who)) and one.side == PARTY:
                return replace(secrets, turncoats=secrets.turncoats | {who})
        case Revealed(who=who):
            names = {other: name for other, name in secrets.names.items() if other != who}
            return replace(secrets, names=names, revealed=secrets.revealed | {who})
        case Left(who=who, absence="absent") if who in secrets.unmet:
            return replace(secrets, withdrawn={**secrets.withdrawn, who: declared.place})
        case Left(who=who) | WrittenOut(who=who) if who in secrets.unmet:
            return replace(secrets, unmet=secrets.unmet - {who})
        case RoundBegan(surprised=surprised):
            left_out = tuple(
                who for who, one in before.on_stage.items() if _secretly_helpless(one) and who not in surprised
            )
            if left_out != secrets.left_out or secrets.surprised:
                return replace(secrets, left_out=left_out, surprised=())
        case SurpriseChecked(side=side, ruling=ruling) if not declared.remarks.secret:
            if any(one.side == side and not one.sheet.secret for one in before.on_stage.values()):
                others = tuple(each for each in secrets.surprised if each != side)
                return replace(secrets, surprised=(*others, side) if ruling.passed else others)
        case TimePassed() | FightEnded() if secrets.surprised:
            return replace(secrets, surprised=())
        case ChoiceOffered() | ChoiceMade():
            return replace(secrets, waiting_hit=isinstance(event, ChoiceOffered) and declared.remarks.secret)
    return secrets


def _secretly_helpless(one: Combatant) -> bool:
    """Return True if the combatant is helpless, and only through conditions that are secret."""
    return bool(one.conditions) and {mark.secret for mark, _ in one.conditions if mark.helpless} == {True}
