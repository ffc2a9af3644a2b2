"""`turn`: a cleric against the undead."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from ledger.core import levels
from ledger.core.checks import Check, foregone
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, changes_nothing
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import takes_faces
from ledger.declaring.parameters import argument
from ledger.dice.formula import TWO_D6
from ledger.game.acting import check_able, spend_round
from ledger.game.effects.applying import EffectSource, apply, within_reach
from ledger.game.effects.unapplied import Spared
from ledger.game.harm import Routed
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant
from ledger.model.effects import Effect, Quota
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.rulings import Modifier, Ruling
from ledger.model.standing import Condition
from ledger.model.state import State
from ledger.readers.words.finder import Finder

TURNED = "turned"
_COLUMNS = {0: 0, 1: 0, 2: 1, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 7, 9: 7}
"""Maps hit dice to a column of the turning table. Undead of 2 hit dice with a star use the column after."""
_TURNED = Effect(routs=True, condition=Condition(TURNED))
_DESTROYED = Effect(kills=True)
_HOLY_SYMBOL = "holy symbol"


class TurningTried(GameEvent, frozen=True, tag="TurningTried"):
    """A cleric tried to turn one target. The hit dice that can be turned are rolled afterwards."""

    who: Id
    target: Id
    ruling: Ruling
    destroys: bool

    warehouse_table = "turnings"
    apply = changes_nothing

    def for_players(self, redactor: Redactor) -> Event | None:
        # They see the dice, and then who flees. The number needed would reveal the target's hit dice.
        # If all the undead are unseen, one try stands for them all.
        tries = redactor.events.all(TurningTried)
        stands_for_all = self is tries[0] and not any(redactor.sees(each.target) for each in tries)
        if not (redactor.sees(self.who) and (stands_for_all or redactor.sees(self.target))):
            return None
        roll = self.ruling.roll if redactor.show_if_plain(self.ruling.roll, self.who) else None
        ruling = only(self.ruling, roll=roll, modifiers=(), basis=(), passed=False)
        return only(self, "who", target=redactor.id(self.target), destroys=False, ruling=ruling)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        ruling, roll = self.ruling, narrator.rolls.get(self.ruling.roll or "")
        if self is narrator.all_of(TurningTried)[0]:
            shown = next((each for each in narrator.rolls.values() if each.purpose == "turning"), None)
            total = f": {sums.added_up(shown, (), shown.total)}" if shown else ""
            yield Said(f"{narrator.name(self.who)} tries to turn the undead{total}", "notable")
        if ruling.chance is None:
            return
        if roll:
            outcome = "can be turned" if ruling.passed else "stands"
            verdict = f"needs {ruling.needs}, and {outcome}"
        elif self.destroys:
            verdict = "can be destroyed"
        else:
            verdict = "can be turned with no roll" if ruling.passed else "too strong"
        yield from narrator.about(self.target, f": {verdict}", "plain" if ruling.passed else "quiet")


class TurnUndead(GameCommand, frozen=True, tag="turn"):
    """Try to turn the undead. One roll says which of them can be turned, and a second how many hit dice are."""

    who: Id
    targets: tuple[Id, ...]

    rolls = ("turning", "hd")

    def decide(self, decision: Decision) -> None:
        if not ruleset_of(decision.state.rules).has_turning():
            raise Refusal("Dungeons of Olde has no clerics to turn the undead.", "Use `roll` and `set`.")
        cleric, tables = decision.who(self.who), decision.tables()
        row = levels.level_reached(tables, cleric.sheet)
        if row is None or not row.turning:
            raise Refusal(
                f"{cleric.name} is not a cleric, and cannot turn the undead.", "Check the name with `status`."
            )
        check_able(decision, cleric, "turn the undead")
        targets = [one for one in decision.living(self.targets, "Pick another target.") if one.id != cleric.id]
        spend_round(decision, cleric.id)
        if cleric.sheet.class_name == "cleric" and cleric.items.get(_HOLY_SYMBOL) == 0:
            decision.note(f"{cleric.name} has no {_HOLY_SYMBOL} left, and by the book a cleric must carry one.")
        for one in targets:
            if "undead" not in one.sheet.traits:
                decision.emit(Spared(one.id, cleric.id, "turning", "not_undead"))
        undead = [one for one in targets if "undead" in one.sheet.traits]
        # Those who are fleeing already would use up the hit dice.
        undead = [one for one in undead if not any(mark.label == TURNED for mark in one.marks)] or undead
        entries = {one.id: _table_entry(row.turning, one) for one in undead}
        roll = (
            decision.roll("turning", cleric, TWO_D6, judged=True) if any(map(str.isdigit, entries.values())) else None
        )
        shaken = []
        for one in undead:
            entry = entries[one.id]
            ruling = foregone(entry != "-")
            if roll and entry.isdigit():
                ruling = _turning_check(entry).judge(roll)
            decision.emit(TurningTried(cleric.id, one.id, ruling, entry == "D"))
            if ruling.passed:
                shaken.append(one)
        source = EffectSource(cleric, "turning", "turning")
        reached = within_reach(decision, Effect(quota=Quota(tables.turning_hd, at_least_one=True)), shaken, source)
        apply(decision, _DESTROYED, [one for one in reached if entries[one.id] == "D"], source)
        apply(decision, _TURNED, [one for one in reached if entries[one.id] != "D"], source)

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # The mark that they are turned tells of the rout.
        return () if isinstance(event, Routed) else event.tell(narrator)

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]


@play(
    "turn",
    "turn odo skeletons 4 4 2 3",
    "turn odo foes =9 =5",
    listed=Listed("Magic", "Turn the undead", "turn odo foes"),
    position=10,
)
@argument("name", complete=completions.name)
@argument("targets", complete=completions.names)
@takes_faces
def parse_turn(find: Finder, name: str, targets: str) -> TurnUndead:
    """Turn the undead: 2d6 against each kind, and then 2d6 for how many hit dice, the weakest first."""
    return TurnUndead(find.one(name), find.many(targets))


def turning_chance(row: tuple[str, ...], one: Combatant) -> Fraction:
    """Return the chance that a cleric with that row of the table can turn the target, before hit dice are rolled."""
    entry = _table_entry(row, one)
    return _turning_check(entry).chance if entry.isdigit() else Fraction(entry != "-")


def _table_entry(row: tuple[str, ...], one: Combatant) -> str:
    """Return the table's entry for the target: the number needed, T for turned, D for destroyed, or - for no chance."""
    column = _COLUMNS.get(one.rank, len(row))
    if one.rank == 2 and one.sheet.stars > 0:
        column += 1
    return row[column] if column < len(row) else "-"


def _turning_check(entry: str) -> Check:
    return Check(TWO_D6, (), (Modifier("turning", int(entry)),))
