"""Losing hit points, and what comes of losing the last."""

from ledger.model.events import Collapsed, Damaged, Died
from ledger.model.rulebook import OldeRules
from ledger.rules.scene import Scene


def suffer(scene: Scene, damage: Damaged) -> None:
    scene.emit(damage)
    victim = scene.who(damage.who)
    if victim.hp > 0:
        return
    if not isinstance(scene.state.rules, OldeRules):
        scene.emit(Died(victim.id, damage.cause, damage.by))
    elif victim.standing != "unconscious":
        scene.emit(Collapsed(victim.id, damage.cause, damage.by))
