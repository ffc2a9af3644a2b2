"""Conditions being put on and taken off."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core import knowledge
from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.phrases import effects, sheets, sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.game.harm import with_felled
from ledger.kernel.events import Event
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.standing import Condition
from ledger.model.state import State
from ledger.text.lines import Tone


class Marked(GameEvent, frozen=True, tag="Marked"):
    """A condition was put on someone."""

    who: Id
    condition: Condition
    rounds: int | None

    warehouse_table = "effects"

    def apply(self, state: State) -> State:
        ends = None if self.rounds is None else state.clock + self.rounds
        others = [each for each in state.on_stage[self.who].conditions if each[0].label != self.condition.label]
        state = changed(state, self.who, conditions=(*others, (self.condition, ends)))
        return with_felled(state, self.who, self.condition.by) if self.condition.helpless else state

    def for_players(self, redactor: Redactor) -> Event | None:
        # Players know the figures of a condition that is put on one of them, or by one of them.
        felled_in_sight = self.condition.helpless and redactor.knows(self.condition.by)
        if self.condition.secret or not (redactor.sees(self.who) or felled_in_sight):
            return None
        known = redactor.knows(self.who) or redactor.knows(self.condition.by)
        redactor.shows_durations |= known
        condition = replace(knowledge.condition(self.condition, known), by=redactor.id(self.condition.by))
        return only(self, who=redactor.id(self.who), condition=condition, rounds=self.rounds if known else None)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        condition = self.condition
        alike = [each for each in narrator.index.about(Marked, self.who) if each.condition.label == condition.label]
        if self is not alike[-1]:
            return
        does = effects.condition(condition)
        lasting = f" for {sheets.duration(self.rounds, narrator.after.rules)}" if self.rounds else ""
        if roll := narrator.last_roll("duration"):
            does.append(f"{roll.dice}: {sums.added_up(roll, (), roll.total)}")
        effect = f" ({', '.join(does)})" if does else ""
        tone: Tone = "quiet" if condition.count else "notable"
        yield from narrator.about(self.who, f": {sheets.label(condition)}{lasting}{effect}", tone)


class Unmarked(GameEvent, frozen=True, tag="Unmarked"):
    """A condition ended."""

    who: Id
    label: str

    warehouse_table = "effects"

    def apply(self, state: State) -> State:
        others = [each for each in state.on_stage[self.who].conditions if each[0].label != self.label]
        return changed(state, self.who, conditions=tuple(others))

    def for_players(self, redactor: Redactor) -> Event | None:
        known = redactor.sees(self.who) and redactor.is_openly_marked(self.who, self.label)
        return only(self, "who label") if known else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        marks = [mark for mark in narrator.one(self.who).marks if mark.label == self.label]
        if any(mark.light for mark in marks):
            yield Said(f"{narrator.name(self.who)}'s {self.label} goes out", "notable")
        elif any(mark.count for mark in marks):
            yield from narrator.about(self.who, f": no more {self.label}", tone="quiet")
        else:
            yield from narrator.about(self.who, f": no longer {self.label}", tone="good")


def release_the_bound(decision: Decision) -> None:
    """End each mark that lasts only while the one whom it is by is alive."""
    for one in decision.state.on_stage.values():
        for mark, _ in one.conditions:
            if mark.bound and not _is_held(decision.state, mark):
                decision.emit(Unmarked(one.id, mark.label))


def _is_held(state: State, mark: Condition) -> bool:
    """Return True while a bound mark's holder lives. A charm holds from afar, and a grip does not."""
    holder = state.find(mark.by)
    return holder is not None and not holder.dead and (mark.charmed or holder.id in state.on_stage)
