"""`level`: going up a level."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core import levels
from ledger.core.command import GameCommand
from ledger.core.decision import Decision, amount_of
from ledger.core.dice_supply import Ask
from ledger.core.event import GameEvent
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import with_hp
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import takes_faces
from ledger.declaring.parameters import argument
from ledger.dice.formula import Dice
from ledger.game.combatants.joining import SheetRevised
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import XP
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.rulings import Modifier, modifiers, total_of
from ledger.model.state import State
from ledger.readers.words.finder import Finder
from ledger.text.quoting import quoted


class LevelGained(GameEvent, frozen=True, tag="LevelGained"):
    """Someone gained a level, and its hit points. The revised sheet comes just before."""

    who: Id
    roll: str | None
    modifiers: tuple[Modifier, ...]
    hp: int

    warehouse_table = "levels"

    def apply(self, state: State) -> State:
        return with_hp(state, self.who, self.hp)

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, "who modifiers hp", roll=redactor.show(self.roll)) if redactor.knows(self.who) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        one, roll = narrator.now(self.who), narrator.rolls.get(self.roll or "")
        working = sums.added_up(roll, self.modifiers, self.hp) if roll else str(self.hp)
        yield Said(
            f"LEVEL {one.sheet.level}: {one.name} gains {working} hp, and has {one.hp}/{one.sheet.max_hp}", "good"
        )


class GainLevel(GameCommand, frozen=True, tag="level"):
    """Raise a character by one level. They roll a new hit die or, at high levels, gain a fixed number of hp."""

    who: Id

    phase = "bookkeeping"
    rolls = ("hp",)

    def decide(self, decision: Decision) -> None:
        ruleset = ruleset_of(decision.state.rules)
        if not ruleset.has_levels():
            raise Refusal("Dungeons of Olde has no levels.", "Raise a stat with `set`.")
        (one,), tables = decision.living((self.who,)), decision.tables()
        sheet, row = one.sheet, levels.next_level(tables, one)
        if not sheet.class_name:
            raise Refusal(f"{one.name} has no class to gain a level in.", "Rule on it with `set`.")
        if row is None:
            cause = f"The table has no level {sheet.level + 1} for a {sheet.class_name}."
            raise Refusal(cause, "Rule on it with `set`.")
        if (xp := one.tallies.get(XP, 0)) < row.xp:
            cause = f"{one.name} has {xp:,} XP, and level {sheet.level + 1} needs {row.xp:,}."
            decision.forbid("level", one, cause, f"If they had earned some before: set {quoted(one.name)} earned=N.")
        before, roll = levels.level_row(tables, sheet.class_name, sheet.level), None
        if before and row.hit_dice == before.hit_dice:
            terms = modifiers(flat_hp=row.flat_hp - before.flat_hp)
        else:
            die = Dice(1, ruleset.hit_die_sides(sheet.class_name))
            roll = decision.ask(Ask("hp", one.id, one.name, die, sheet.own_dice))
            terms = () if roll.announced else modifiers(constitution=ruleset.hit_die_bonus(sheet))
            terms += modifiers(least_hp=max(0, 1 - amount_of(roll) - total_of(terms)))
        hp = (amount_of(roll) if roll else 0) + total_of(terms)
        limits.at_most(limits.NUMBER, sheet.max_hp + hp, "hit points")
        raised = replace(ruleset.at_rank(sheet, sheet.level + 1), max_hp=max(1, sheet.max_hp + hp))
        decision.emit(SheetRevised(one.id, raised))
        decision.emit(LevelGained(one.id, roll.id if roll else None, terms, hp))

    def belongs_to_last_session(self) -> bool:
        return True


@play("level", "level brom 5", listed=Listed("Rewards", "Go up a level", "level brom"), position=20)
@argument("name", complete=completions.name)
@takes_faces
def parse_level(find: Finder, name: str) -> GainLevel:
    """Go up a level, once the XP is earned, and roll the new hit die."""
    return GainLevel(find.one(name))
