"""The working state of one command while it is being decided."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ledger.core import presets
from ledger.core.adopted_tables import TablesAdopted
from ledger.core.dice_supply import WHOLE_ACTION, Ask, DiceSource, Part
from ledger.core.event import GameEvent
from ledger.core.overruling import Overruled
from ledger.core.rolls import Rolled
from ledger.dice.formula import Formula
from ledger.kernel.events import Remarks
from ledger.kernel.refusal import Forbidden, Refusal
from ledger.model.adventuring import Adventuring
from ledger.model.combatant import Combatant
from ledger.model.facts import Fact
from ledger.model.ids import Id
from ledger.model.standing import Rule
from ledger.model.state import State
from ledger.model.tables import Tables
from ledger.text.quoting import quoted

NO_REMARKS = Remarks()
ROLLS_OF_A_BLOW = frozenset({"hit", "defense", "damage", "offhand", "maneuver"})
PLAYERS_ROLLS = ROLLS_OF_A_BLOW | {"save", "turning", "hd", "check"}
"""The rolls that a player with their own dice makes."""


class Swung(NamedTuple):
    """A blow that has been struck in this action."""

    who: Id
    target: Id
    weapon: str
    hit: bool


class NotApplied(NamedTuple):
    """A named rule whose moment came, and the fact that stopped it. With no fact, its limit was used up."""

    name: str
    rule: Rule
    who: Id
    fact: Fact | None


class RuleTrail(Struct):
    """What standing rules have to keep track of during one action."""

    blows: list[Swung] = []
    extra_blows: list[tuple[Id, Part]] = []
    """Who struck each blow that a rule gave, and in which part of the action."""
    firing: list[tuple[str, int]] = []
    """The name and part of each rule whose consequences are being decided, the outermost first."""
    set_off: int = 0
    """How many have fired as the consequence of another."""
    not_applied: list[NotApplied] = []


class Decision:
    """Gathers a command's events, and applies each at once, so that every blow sees the one before."""

    def __init__(
        self,
        state: State,
        dice: DiceSource,
        action: int = 0,
        remarks: Remarks = NO_REMARKS,
        tables: Tables | None = None,
        declined: Container[str] | None = None,
    ) -> None:
        """Start a decision. `tables` are those that the action adopted before, if it is being decided again.

        If someone is there to be asked about a rule that they may use, `declined` holds what they have said no to.
        """
        self._earlier_tables = tables
        self.state = state
        self.dice = dice
        self.action = action
        self.remarks = remarks
        self.events: list[GameEvent] = []
        self.notes: list[str] = []
        self.part = WHOLE_ACTION
        """The blow, target or condition that the next rolls are for."""
        self.takes_bare = True
        """False while a face typed with no purpose must be kept for the blow's own dice."""
        self.declined = declined
        self.trail = RuleTrail()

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

    def tables(self, *needed: str) -> Tables:
        """Return the tables of levels, XP and the like, and put them in the log if this is their first use.

        Name any that are needed and that an older log may lack, such as "prices".
        """
        rules = self.state.rules
        tables = rules.tables or self._earlier_tables or presets.tables()
        tables = presets.completed(tables, needed, self._earlier_tables)
        if tables is not rules.tables:
            self.emit(TablesAdopted(tables))
        return presets.with_borrowed_careers(tables, rules)

    def adventuring(self) -> Adventuring:
        """Return the tables for checks, travel and evasion, and put them in the log if this is their first use."""
        self.tables("adventuring")
        return presets.adventuring_of(self.state.rules)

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

    def roll(
        self, purpose: str, roller: Combatant | None, dice: Formula, judged: bool = False, face_by_face: bool = False
    ) -> Rolled:
        """Get a roll for a combatant, or for nobody. One that is `judged` passes or fails, so a word may give it."""
        if roller is None:
            return self.ask(Ask(purpose, None, "", dice, False, judged))
        own = roller.sheet.own_dice and purpose in PLAYERS_ROLLS
        return self.ask(Ask(purpose, roller.id, roller.sheet.name, dice, own, judged, face_by_face=face_by_face))

    def amount(self, purpose: str, dice: Formula, who: Id | None = None, name: str = "") -> int:
        """Return a plain number as it is, or else the total of a roll that Affray may make unasked."""
        return dice if isinstance(dice, int) else amount_of(self.ask(Ask(purpose, who, name, dice)))

    @contextmanager
    def taking_bare_faces(self) -> Iterator[None]:
        """Let rolls take faces that were typed in order, even inside a rule whose own may not."""
        was, self.takes_bare = self.takes_bare, True
        try:
            yield
        finally:
            self.takes_bare = was

    def ask(self, ask: Ask) -> Rolled:
        """Get a roll from the dice that were handed in, and record it."""
        if not self.takes_bare:
            ask = replace(ask, takes_bare=lambda value: False)
        rolled = self.dice.roll(ask if self.part is WHOLE_ACTION else replace(ask, part=self.part))
        self.events.append(rolled)
        return rolled


def amount_of(roll: Rolled) -> int:
    """Return the total of a roll that is not judged, and so always has one."""
    assert roll.total is not None
    return roll.total
