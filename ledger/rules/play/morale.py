"""Morale: when a check is due, making one, and rallying."""

from ledger.dice.formula import Dice
from ledger.model.combatant import PARTY, Combatant
from ledger.model.commands import CheckMorale, Rally
from ledger.model.events import MoraleChecked, Recovered, Routed, Unmarked
from ledger.model.refusal import Refusal
from ledger.model.rulings import Modifier, modifiers
from ledger.model.state import Losses, State
from ledger.model.words import listed
from ledger.rules.core.checks import Check, foregone
from ledger.rules.core.scene import Scene
from ledger.rules.play.turning import TURNED
from ledger.rules.quoting import quoted

FEARLESS = 12
CRAVEN = 2
_2D6 = Dice(2, 6)


def check_morale(scene: Scene, command: CheckMorale) -> None:
    able = [one for one in map(scene.who, command.who) if one.fighting]
    able = [one for one in able if not one.charmed] or able
    if not able:
        raise Refusal("Nobody named is still in the fight.", "Check the names with `status`.")
    scores = {one.id: one.sheet.morale for one in able if one.sheet.morale is not None}
    if unscored := [one.name for one in able if one.id not in scores]:
        cause, hint = f"No morale score for {listed(unscored)}.", f"Give one with: set {quoted(unscored[0])} morale=7"
        if not scores:
            raise Refusal(cause, hint)
        scene.note(f"{cause} {hint}")
    in_doubt = any(CRAVEN < score < FEARLESS for score in scores.values())
    roll = scene.roll("morale", None, _2D6, judged=True) if in_doubt else None
    for who, score in scores.items():
        if roll and CRAVEN < score < FEARLESS:
            terms = modifiers(condition=sum(mark.morale_mod for mark in scene.who(who).marks), gm=command.mod)
            ruling = Check(_2D6, (), (Modifier("morale", score), *terms), under=True).judge(roll)
        else:
            ruling = foregone(score >= FEARLESS)
        scene.emit(MoraleChecked(who, ruling))
        if not ruling.passed:
            scene.emit(Routed(who))


def rally(scene: Scene, command: Rally) -> None:
    routed = [one for one in map(scene.who, command.who) if one.standing == "routed"]
    if not routed:
        raise Refusal("Nobody named is routed.", "`status` shows who is.")
    for one in routed:
        scene.emit(Recovered(one.id))
        if any(mark.label == TURNED for mark in one.marks):
            scene.emit(Unmarked(one.id, TURNED))


def due(before: State, after: State) -> list[str]:
    """The sides that have just had their first death, or lost half their number."""
    if not after.fight.open or before.cast is after.cast:
        return []
    sides = dict.fromkeys(one.side for one in after.cast.values() if one.fighting and _can_break(one))
    return [side for side in sides if _shaken(before.losses(side), after.losses(side))]


def unchecked(state: State) -> list[str]:
    """The sides for which one came due and has not been made, and who have a score to make it against."""
    scored = (one for one in state.cast.values() if one.fighting and one.sheet.morale and _can_break(one))
    sides = dict.fromkeys(one.side for one in scored) if state.fight.open else ()
    return [side for side in sides if _shaken(state.borne.get(side, Losses(of=1)), state.losses(side))]


def _can_break(one: Combatant) -> bool:
    if one.charmed:
        return False
    return one.side != PARTY if one.sheet.morale is None else one.sheet.morale < FEARLESS


def _shaken(before: Losses, after: Losses) -> bool:
    return bool(after.dead and not before.dead) or (2 * after.out >= after.of and 2 * before.out < before.of)
