"""`explore`: going on turn by turn, with checks for wandering monsters."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ledger.core.checks import Check
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, hidden, not_told, public
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.said import Said
from ledger.core.transition import GameTransition
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import takes_faces
from ledger.declaring.parameters import argument, option
from ledger.dice.formula import D6
from ledger.dice.notation import parse
from ledger.game.days import spend_time
from ledger.game.passing_time import TimePassed
from ledger.game.spare_lights import leave_behind
from ledger.game.weariness import WEARY, tire
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import WanderingTable
from ledger.model.rulings import Modifier, Ruling
from ledger.model.state import State, Wanderers
from ledger.model.words import counted
from ledger.readers.catalogue import entries
from ledger.readers.words import values
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import the_one
from ledger.readers.words.name_matching import by_whole_name, find_titles_in_line
from ledger.readers.words.splitting import line_of


class TurnExplored(GameEvent, frozen=True, tag="TurnExplored"):
    """The party spent a turn exploring."""

    for_players = public()
    tell = not_told

    def apply(self, state: State) -> State:
        so_far = state.exploring
        went_in = state.turns - 1 if so_far.went_in is None else so_far.went_in
        now = replace(so_far, turns=so_far.turns + 1, since_rest=so_far.since_rest + 1, went_in=went_in)
        return replace(state, exploring=now)


class TableChosen(GameEvent, frozen=True, tag="TableChosen"):
    """This wandering table is in use from now on."""

    name: str | None

    for_players = hidden

    def apply(self, state: State) -> State:
        return replace(state, exploring=replace(state.exploring, table=self.name))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"Wandering table from now on: {self.name or 'none'}", "quiet")


class WanderingChecked(GameEvent, frozen=True, tag="WanderingChecked"):
    """The GM checked for wandering monsters. The ruling passes if they come."""

    ruling: Ruling

    warehouse_table = "time"
    for_players = hidden

    def apply(self, state: State) -> State:
        return replace(state, wanderers=Wanderers()) if self.ruling.passed else state

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        # All the action's checks share one line, which the last of them gives.
        checks = narrator.all_of(WanderingChecked)
        if self is checks[-1]:
            faces = ", ".join(sums.shown(narrator.rolls[each.ruling.roll or ""]) for each in checks)
            if self.ruling.passed:
                yield Said(f"WANDERING MONSTERS: {faces}", "notable")
            else:
                yield Said(f"No wandering monsters: {faces}", "quiet")


class WanderersCame(GameEvent, frozen=True, tag="WanderersCame"):
    """A row of the wandering table came up."""

    table: str
    roll: str
    row: str
    lines: tuple[str, ...] = ()
    """The `meet` lines that bring them on."""

    for_players = hidden

    def apply(self, state: State) -> State:
        return replace(state, wanderers=Wanderers(self.lines))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        roll = narrator.rolls[self.roll]
        yield Said(f"{self.table}, {sums.added_up(roll, (), roll.total)}: {self.row}", "notable")


class Explore(GameCommand, frozen=True, tag="explore"):
    """Explore for some turns, and stop early if wandering monsters come."""

    turns: int = 1
    table: WanderingTable | None = None

    rolls = ("wandering", "encounter")
    reads_the_book = True

    def decide(self, decision: Decision) -> None:
        if decision.state.fight.open:
            raise Refusal("Nobody explores in the middle of a fight.", "Close it first with: fight end")
        limits.at_most(limits.EXPLORING, self.turns, "turns in one `explore`")
        tables, table = decision.tables(), self.table
        if (name := table.name if table else None) != decision.state.exploring.table:
            decision.emit(TableChosen(name))
        check = Check(D6, (), (Modifier("wandering", tables.wandering_chance),), under=True)
        leave_behind(decision)
        for _ in range(self.turns):
            spend_time(decision, decision.state.rounds_left_in_turn)
            decision.emit(TurnExplored())
            if 0 < tables.rest_after < decision.state.exploring.since_rest:
                tire(decision, WEARY)
            if tables.wandering_every and decision.state.exploring.turns % tables.wandering_every == 0:
                ruling = check.judge(decision.roll("wandering", None, D6))
                decision.emit(WanderingChecked(ruling))
                if ruling.passed:
                    roll_encounter(decision, table)
                    if table is None:
                        decision.note('Affray can say what comes if you choose a table with: explore --table "level 1"')
                    return

    def summary(self, step: GameTransition) -> dict[str, object]:
        events = step.version.events
        return {
            "turns": sum(isinstance(event, TurnExplored) for event in events),
            "wandering": any(event.ruling.passed for event in events if isinstance(event, WanderingChecked)),
        }

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # One line about the turns explored takes the place of those about time passing.
        if not isinstance(event, TimePassed):
            return event.tell(narrator)
        if event is not narrator.all_of(TimePassed)[0]:
            return ()
        return [Said(f"Exploring: {counted(len(narrator.all_of(TurnExplored)), 'turn')}")]


@play(
    "explore",
    "explore",
    "explore 6 -d wandering=3,5,1",
    'explore --table "level 1"',
    listed=Listed("Exploring", "Go on for some turns", "explore 3"),
    position=10,
    up_front="table",
)
@argument("turns", required=False, metavar="[N]")
@takes_faces
@option("--table", metavar="NAME|none", complete=completions.table, help="The wandering table, from now on.")
def parse_explore(find: Finder, turns: str | None, table: str | None) -> Explore:
    """Go on for N turns, or one. It stops if wandering monsters come, and says when a rest is due."""
    return Explore(
        values.number(turns or "1", "The number of turns", 1, limits.EXPLORING), find_wandering_table(find, table)
    )


def roll_encounter(decision: Decision, table: WanderingTable | None) -> None:
    """Roll on the wandering table, if one is in use."""
    if table:
        roll = decision.roll("encounter", None, parse(table.dice))
        if (row := table.rows.get(str(roll.total))) is None:
            raise Refusal(f"{table.name} has no row {roll.total}.", f"It is rolled on {table.dice}.")
        decision.emit(WanderersCame(table.name, roll.id, row, table.lines.get(str(roll.total), ())))


def find_wandering_table(find: Finder, text: str | None) -> WanderingTable | None:
    """Return the wandering table that the text names, or with no text the one in use.

    It is looked up each time, so that it follows any change to the book.
    """
    from ledger.readers.book import wandering

    state, in_use = find.state, find.state.exploring.table
    known = entries.entries(state.book, "wandering")
    if text is None:
        if in_use and (found := by_whole_name(in_use, known)):
            return wandering.table(state, known[found[0]])
        if own := [entry.name for entry in state.book if entry.section == "wandering"]:
            find.notes.append(f"No wandering table is in use. Choose one: {line_of(['explore', '--table', min(own)])}")
        return None
    if text.lower() == "none":
        return None
    fitting = find_titles_in_line(text, known)
    return wandering.table(state, known[the_one(fitting, text, known, "wandering table")])
