"""The scratch paper on which one command is decided."""

from msgspec.structs import replace

from ledger.dice.cup import WHOLE_ACTION, Ask, DiceSource
from ledger.dice.formula import Formula
from ledger.model.combatant import Combatant
from ledger.model.events import (
    Counted,
    Event,
    HandsSwitched,
    Overruled,
    Remarks,
    Rolled,
    RoundSpent,
    SaveRolled,
    TablesAdopted,
    WeaponBroke,
    WeaponDropped,
)
from ledger.model.refusal import Forbidden, Refusal
from ledger.model.rulebook import SaveCategory
from ledger.model.rulings import Ruling
from ledger.model.state import State
from ledger.model.tables import Tables
from ledger.model.value import Id
from ledger.rules import presets
from ledger.rules.core.checks import Check
from ledger.rules.quoting import quoted
from ledger.rules.reducers import evolve

NO_REMARKS = Remarks()
_PLAYERS_OWN = frozenset({"hit", "defense", "damage", "offhand", "maneuver", "turning", "hd"})


class Scene:
    """Gathers a decision's events, and keeps the state up with them so that each blow sees the one before."""

    def __init__(
        self,
        state: State,
        dice: DiceSource,
        action: int = 0,
        remarks: Remarks = NO_REMARKS,
        tables: Tables | None = None,
    ) -> None:
        self._offered = tables
        self.state = state
        self.dice = dice
        self.action = action
        self.remarks = remarks
        self.events: list[Event] = []
        self.notes: list[str] = []
        self.part = WHOLE_ACTION
        """The blow, target or condition that the next rolls are for."""

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def note(self, text: str) -> None:
        """Advice for the GM. It is shown, and not recorded."""
        if text not in self.notes:
            self.notes.append(text)

    def tables(self) -> Tables:
        """They go into the log when they are first needed: as they were then, if this is being decided again."""
        rules = self.state.rules
        tables = rules.tables or self._offered or presets.tables()
        if rules.tables is None:
            self.emit(TablesAdopted(tables))
        return tables

    def who(self, who: Id) -> Combatant:
        if found := self.state.cast.get(who):
            return found
        if away := self.state.offstage.get(who):
            raise Refusal(f"{away.name} is off stage.", f"Bring them back with: enter {quoted(away.name)}")
        raise Refusal(f"The combatant added by action #{who.partition('.')[0]} is not in play.", "Check `status`.")

    def living(self, group: tuple[Id, ...], hint: str = "To bring back the dead: set NAME hp=1") -> list[Combatant]:
        """A group without its dead, who are refused only if there is nobody else."""
        members = [self.who(who) for who in group]
        if alive := [one for one in members if not one.dead]:
            return alive
        raise Refusal(f"{members[0].name} is dead." if len(members) == 1 else "All of them are dead.", hint)

    def acting(self, who: Id | None) -> Combatant | None:
        """Whoever is behind a spell or a deed, which takes up their round."""
        if who is None:
            return None
        one = self.who(who)
        if self.state.round.number and who not in self.state.round.acted:
            self.emit(RoundSpent(who))
        return one

    def use_up(self, one: Combatant, item: str) -> None:
        """If `give` has counted theirs."""
        if item not in one.items:
            return
        if one.items[item] > 0:
            self.emit(Counted(one.id, item, -1))
        else:
            self.forbid(
                "supplies",
                one,
                f"{one.name} has no {item} left.",
                f"If there are more: give {quoted(one.name)} N {quoted(item)}.",
            )

    def lose(self, loss: WeaponDropped | WeaponBroke) -> None:
        """One who loses the main weapon fights on with the second."""
        self.emit(loss)
        second = self.who(loss.who).hands.offhand
        if loss.hand == "main" and second and second.name in self.state.rules.weapons:
            self.emit(HandsSwitched(loss.who))

    def roll(self, purpose: str, roller: Combatant | None, dice: Formula, judged: bool = False) -> Rolled:
        if roller is None:
            return self.ask(Ask(purpose, None, "", dice, False, judged))
        own = roller.sheet.own_dice and purpose in _PLAYERS_OWN
        return self.ask(Ask(purpose, roller.id, roller.sheet.name, dice, own, judged))

    def ask(self, ask: Ask) -> Rolled:
        rolled = self.dice.roll(ask if self.part is WHOLE_ACTION else replace(ask, part=self.part))
        self.events.append(rolled)
        return rolled

    def save(self, one: Combatant, category: SaveCategory, check: Check) -> Ruling:
        ask = Ask("save", one.id, one.name, check.dice, one.sheet.own_dice, judged=True, against=category)
        ruling = check.judge(self.ask(ask))
        self.emit(SaveRolled(one.id, category, ruling))
        return ruling

    def forbid(self, rule: str, who: Combatant, cause: str, hint: str = "") -> None:
        """A rule says no. With --force the GM says yes, and that is recorded."""
        if not self.remarks.force:
            raise Forbidden(cause, f"{hint} To overrule this, add --force.".strip())
        self.emit(Overruled(rule, who.id))


def amount_of(roll: Rolled) -> int:
    """The total of a roll that no word can stand for."""
    assert roll.total is not None
    return roll.total
