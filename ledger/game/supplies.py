"""Things that are counted, such as arrows, torches and rations."""

from collections.abc import Iterator

from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.phrases import things
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.kernel.events import Event
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.text.quoting import quoted


class Counted(GameEvent, frozen=True, tag="Counted"):
    """Things were gained, handed over or used up."""

    who: Id
    item: str
    change: int

    warehouse_table = "items"

    def apply(self, state: State) -> State:
        items = state.on_stage[self.who].items
        return changed(state, self.who, items={**items, self.item: items.get(self.item, 0) + self.change})

    def for_players(self, redactor: Redactor) -> Event | None:
        if not redactor.knows(self.who):
            return None
        change = redactor.count(self.who, self.item, self.change)
        return only(self, "who item", change=change) if change or not self.change else None

    def tell(self, narrator: Narrator, used_up: bool = True) -> Iterator[Said]:
        # All of an action's changes to one count share a line, which the last of them gives.
        alike = [each for each in narrator.index.about(Counted, self.who) if each.item == self.item]
        if self is not alike[-1]:
            return
        change, now = sum(each.change for each in alike), narrator.now(self.who).items.get(self.item, 0)
        if change < 0 and used_up:
            yield from narrator.about(self.who, f": {things.some(now, self.item)} left", "quiet" if now else "notable")
        else:
            sign = "−" if change < 0 else "+"
            total = f", now {now:,}" if now != change else ""
            yield from narrator.about(self.who, f": {sign}{things.some(abs(change), self.item)}{total}")


def use_up(decision: Decision, one: Combatant, item: str) -> None:
    """Take one of the item from someone, if `give` has counted theirs."""
    if item not in one.items:
        return
    if one.items[item] > 0:
        decision.emit(Counted(one.id, item, -1))
    else:
        hint = f"If there are more: give {quoted(one.name)} N {quoted(item)}."
        decision.forbid("supplies", one, f"{one.name} has {things.none(item)} left.", hint)
