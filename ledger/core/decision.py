"""The working state of one command while it is being decided."""

from msgspec.structs import replace

from ledger.core import presets
from ledger.core.adopted_tables import TablesAdopted
from ledger.core.dice_supply import WHOLE_ACTION, Ask, DiceSource
from ledger.core.event import GameEvent
from ledger.core.overruling import Overruled
from ledger.core.rolls import Rolled
from ledger.dice.formula import Formula
from ledger.kernel.events import Remarks
from ledger.kernel.refusal import Forbidden, Refusal
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.model.tables import Tables
from ledger.text.quoting import quoted

NO_REMARKS = Remarks()
_PLAYERS_OWN = frozenset({"hit", "defense", "damage", "offhand", "maneuver", "turning", "hd"})
"""The rolls that a player with their own dice makes."""


class Decision:
    """Gathers a command's events, and applies each at once, so that every blow sees the one before."""

    def __init__(
        self,
        state: State,
        dice: DiceSource,
        action: int = 0,
        remarks: Remarks = NO_REMARKS,
        tables: Tables | None = None,
    ) -> None:
        """Start a decision. `tables` are those that the action adopted before, if it is being decided again."""
        self._earlier_tables = tables
        self.state = state
        self.dice = dice
        self.action = action
        self.remarks = remarks
        self.events: list[GameEvent] = []
        self.notes: list[str] = []
        self.part = WHOLE_ACTION
        """The blow, target or condition that the next rolls are for."""

    def emit(self, event: GameEvent) -> None:
        """Record an event, and apply it to the working state."""
        self.events.append(event)
        self.state = event.apply(self.state)

    def note(self, text: str) -> None:
        """Add advice for the GM. It is shown, and not recorded."""
        if text not in self.notes:
            self.notes.append(text)

    def forbid(self, rule: str, who: Combatant, cause: str, hint: str = "") -> None:
        """Refuse the command because of a rule or, with --force, record that the GM overruled it."""
        if not self.remarks.force:
            raise Forbidden(cause, f"{hint} To overrule this, add --force.".strip())
        self.emit(Overruled(rule, who.id))

    def tables(self) -> Tables:
        """Return the tables of levels, XP and the like, and put them in the log if this is their first use."""
        rules = self.state.rules
        tables = rules.tables or self._earlier_tables or presets.tables()
        if rules.tables is None:
            self.emit(TablesAdopted(tables))
        return tables

    def who(self, who: Id) -> Combatant:
        """Return a combatant as they are now, or refuse if they are not on stage."""
        if found := self.state.on_stage.get(who):
            return found
        if away := self.state.offstage.get(who):
            raise Refusal(f"{away.name} is off stage.", f"Bring them back with: enter {quoted(away.name)}")
        raise Refusal(f"The combatant added by action #{who.partition('.')[0]} is not in play.", "Check `status`.")

    def living(self, group: tuple[Id, ...], hint: str = "To bring back the dead: set NAME hp=1") -> list[Combatant]:
        """Return the living members of a group, or refuse if all are dead."""
        members = [self.who(who) for who in group]
        if alive := [one for one in members if not one.dead]:
            return alive
        raise Refusal(f"{members[0].name} is dead." if len(members) == 1 else "All of them are dead.", hint)

    def roll(self, purpose: str, roller: Combatant | None, dice: Formula, judged: bool = False) -> Rolled:
        """Get a roll for a combatant, or for nobody. One that is `judged` passes or fails, so a word may give it."""
        if roller is None:
            return self.ask(Ask(purpose, None, "", dice, False, judged))
        own = roller.sheet.own_dice and purpose in _PLAYERS_OWN
        return self.ask(Ask(purpose, roller.id, roller.sheet.name, dice, own, judged))

    def ask(self, ask: Ask) -> Rolled:
        """Get a roll from the dice that were handed in, and record it."""
        rolled = self.dice.roll(ask if self.part is WHOLE_ACTION else replace(ask, part=self.part))
        self.events.append(rolled)
        return rolled


def amount_of(roll: Rolled) -> int:
    """Return the total of a roll that is not judged, and so always has one."""
    assert roll.total is not None
    return roll.total
