"""Sessions and fights: opening and closing them."""

from ledger.model import commands as c
from ledger.model.combatant import PARTY, Combatant
from ledger.model.commands import EndFight, EndSession, StartFight, StartSession
from ledger.model.events import FightBegan, FightEnded, Left, SessionBegan, SessionEnded, WrittenOut
from ledger.model.record import Version
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.rules.core.scene import Scene
from ledger.rules.sides import is_charmed_foe, is_worth_xp

_BOOKKEEPING = (c.Award, c.GainLevel, c.Tally, c.Note, c.Tell, c.Roll)
_DOWNTIME = (c.Rest, c.Wait, c.Heal, c.Unmark)


def is_play(state: State, command: c.Command) -> bool:
    """Return True if the command opens a session. Once one has ended, the party can rest without opening the next."""
    if isinstance(command, _DOWNTIME):
        return state.session.number == 0
    return not isinstance(command, (*c.SET_UP, *_BOOKKEEPING))


def opened_a_session(earlier: Version, command: c.Command) -> bool:
    """Return True if the same kind of command opened a session unasked, as bookkeeping did in older logs."""
    same = type(command) is type(earlier.declared.command) and not isinstance(command, StartSession)
    return same and any(isinstance(event, SessionBegan) for event in earlier.events[:1])


def open_session(scene: Scene) -> None:
    if not scene.state.session.open:
        scene.emit(SessionBegan("", None, False))


def open_fight(scene: Scene) -> None:
    if not scene.state.fight.open:
        scene.emit(FightBegan("", False))


def start_session(scene: Scene, command: StartSession) -> None:
    if scene.state.session.open:
        raise Refusal(f"Session {scene.state.session.number} is still open.", "Close it first with: session end")
    scene.emit(SessionBegan(command.title, command.date, scene.remarks.secret))


def end_session(scene: Scene, command: EndSession) -> None:
    if not scene.state.session.open:
        raise Refusal("No session is open.", "Any play opens one, and so does: session start")
    scene.emit(SessionEnded())


def start_fight(scene: Scene, command: StartFight) -> None:
    if scene.state.fight.open:
        raise Refusal(f"Fight {scene.state.fight.number} is still going on.", "Close it first with: fight end")
    scene.emit(FightBegan(command.title, scene.remarks.secret))


def end_fight(scene: Scene, command: EndFight) -> None:
    state = scene.state
    if not state.fight.open:
        raise Refusal("No fight is going on.", "To clear the stage, use: leave foes")
    others = [one for one in state.cast.values() if one.side != PARTY or is_charmed_foe(one)]
    gone = [one for one in state.offstage.values() if one.side != PARTY and one.left_fight == state.fight.number]
    uncounted = (one for one in (*others, *gone) if one.xp_counted_in in (None, state.fight.number))
    foes = (one for one in uncounted if is_worth_xp(one, state.clashes))
    defeated = sorted(filter(is_defeated, foes), key=lambda one: one.joined)
    for one in others:
        if not (one.dead or one.charmed):
            scene.emit(Left(one.id, "fled" if one.standing == "routed" else "absent"))
    scene.emit(FightEnded(tuple(one.id for one in defeated), sum(one.sheet.xp for one in defeated)))
    for one in (*others, *gone):
        if one.dead:
            scene.emit(WrittenOut(one.id))


def is_defeated(one: Combatant) -> bool:
    return not one.fighting or one.charmed or one.absence in ("fled", "captive")
