"""Drains levels or hit dice."""

from msgspec.structs import replace

from ledger.model.combatant import XP, Combatant
from ledger.model.effects import Effect
from ledger.model.events import Cause, Died, Drained, SheetRevised, Tallied
from ledger.model.value import Id
from ledger.rules.core.scene import Scene
from ledger.rules.games import ruleset_of
from ledger.rules.levels import level_row


def drain(scene: Scene, effect: Effect, one: Combatant, cause: Cause, by: Id | None) -> None:
    """Take levels from the victim, with the hit points and XP that go with them. Losing the last level kills."""
    rank = one.rank - effect.drain
    if rank < 1:
        scene.emit(Drained(one.id, by, effect.drain, one.hp))
        scene.emit(Died(one.id, cause, by))
        return
    max_hp = one.sheet.max_hp
    for level in range(one.rank, rank, -1):
        max_hp -= max_hp // level
    scene.emit(Drained(one.id, by, effect.drain, min(one.sheet.max_hp - max_hp, max(0, one.hp - 1))))
    scene.emit(SheetRevised(one.id, replace(ruleset_of(scene.state.rules).at_rank(one.sheet, rank), max_hp=max_hp)))
    if one.sheet.class_name and (xp := one.tallies.get(XP, 0)):
        start, end = (level_row(scene.tables(), one.sheet.class_name, each) for each in (rank, rank + 1))
        if start is None:
            return
        left = (start.xp + end.xp) // 2 if effect.halfway and end else start.xp
        if left < xp:
            scene.emit(Tallied(one.id, XP, left - xp, "drain"))
