"""Drains levels or hit dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.games import ruleset_of
from ledger.core.levels import level_row
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.game.combatants.joining import SheetRevised
from ledger.game.harm import Cause, Died
from ledger.game.tallies import Tallied
from ledger.kernel.events import Event
from ledger.model.combatant import XP, Combatant
from ledger.model.effects import Effect
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.model.words import counted


class Drained(GameEvent, frozen=True, tag="Drained"):
    """Someone was drained of levels. Their revised sheet follows, or their death."""

    who: Id
    by: Id | None
    levels: int
    hp: int

    warehouse_table = "effects"

    def apply(self, state: State) -> State:
        return changed(state, self.who, hp=state.on_stage[self.who].hp - self.hp)

    def for_players(self, redactor: Redactor) -> Event | None:
        if redactor.knows(self.who):
            return only(self, "who levels hp", by=redactor.id(self.by))
        hp = self.hp if redactor.knows_hp(self.who) else 0
        return only(self, "who", by=redactor.id(self.by), levels=0, hp=hp) if redactor.sees(self.who) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        was = narrator.one(self.who)
        lost = counted(self.levels, "level") if self.levels else "strength"
        hp = f", hp {was.hp} → {was.hp - self.hp}" if self.hp else ""
        yield Said(f"DRAINED: {was.name} loses {lost}{hp}", "grim")


def drain(decision: Decision, effect: Effect, one: Combatant, cause: Cause, by: Id | None) -> None:
    """Take levels from the victim, with the hit points and XP that go with them. Losing the last level kills."""
    rank = one.rank - effect.drain
    if rank < 1:
        decision.emit(Drained(one.id, by, effect.drain, one.hp))
        decision.emit(Died(one.id, cause, by))
        return
    max_hp = one.sheet.max_hp
    for level in range(one.rank, rank, -1):
        max_hp -= max_hp // level
    decision.emit(Drained(one.id, by, effect.drain, min(one.sheet.max_hp - max_hp, max(0, one.hp - 1))))
    lowered = ruleset_of(decision.state.rules).at_rank(one.sheet, rank)
    decision.emit(SheetRevised(one.id, replace(lowered, max_hp=max_hp)))
    if one.sheet.class_name and (xp := one.tallies.get(XP, 0)):
        start, end = (level_row(decision.tables(), one.sheet.class_name, each) for each in (rank, rank + 1))
        if start is None:
            return
        left = (start.xp + end.xp) // 2 if effect.halfway and end else start.xp
        if left < xp:
            decision.emit(Tallied(who=one.id, word=XP, amount=left - xp, why="drain"))
