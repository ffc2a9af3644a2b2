"""`travel`: days on the road, with each day's rolls for losing the way and for an encounter."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from msgspec.structs import replace

from ledger.core.checks import Check
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, changes_nothing, hidden, public
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.presets import adventuring_of
from ledger.core.said import Said
from ledger.core.transition import GameTransition
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option, rule_options
from ledger.declaring.parameters import FormField, argument, option
from ledger.dice.formula import D6
from ledger.game.days import living_party, spend_time
from ledger.game.effects.spans import rounds_in_a
from ledger.game.exploring import WanderingChecked, find_wandering_table, roll_encounter
from ledger.game.passing_time import TimePassed
from ledger.game.rest import finish_rest
from ledger.game.spare_lights import leave_behind
from ledger.game.speed import party_speed, speed_option
from ledger.game.weariness import FOOTSORE, tire
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.adventuring import Adventuring, Terrain
from ledger.model.book import WanderingTable
from ledger.model.rulings import Modifier, Ruling
from ledger.model.state import State
from ledger.model.words import counted
from ledger.readers.words import values
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import pick

_LENGTH = re.compile(r"(?i)(?:for )?(a|[0-9]+)? ?(day|week)s?")
_OPEN_PACE = 6


class DayTravelled(GameEvent, frozen=True, tag="DayTravelled"):
    """The party spent a day travelling."""

    terrain: str
    miles: int
    forced_march: bool = False

    for_players = public("terrain miles forced_march")

    def apply(self, state: State) -> State:
        days = state.exploring.days_on_the_road + 1
        return replace(state, exploring=replace(state.exploring, days_on_the_road=days, forced_march=self.forced_march))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        # All the action's days share one line, which the first of them gives.
        days = narrator.all_of(DayTravelled)
        if self is days[0]:
            miles = counted(sum(each.miles for each in days), "mile")
            yield Said(f"Travelling: {counted(len(days), 'day')}, {miles} ({self.terrain})")


class LostChecked(GameEvent, frozen=True, tag="LostChecked"):
    """The GM checked whether the party lost its way on a day of the journey. The ruling passes if it did."""

    day: int
    ruling: Ruling

    apply = changes_nothing
    for_players = hidden

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        if self.ruling.passed:
            face = sums.shown(narrator.rolls[self.ruling.roll or ""])
            yield Said(f"LOST on day {self.day} of the journey: {face}. You choose where its miles lead.", "notable")
            return
        kept = [each for each in narrator.all_of(LostChecked) if not each.ruling.passed]
        if self is kept[-1]:
            faces = ", ".join(sums.shown(narrator.rolls[each.ruling.roll or ""]) for each in kept)
            yield Said(f"On course: {faces}", "quiet")


class Travel(GameCommand, frozen=True, tag="travel"):
    """Travel for some days, and stop early after one that brings an encounter."""

    days: int
    terrain: str
    road: bool = False
    guided: bool = False
    forced_march: bool = False
    speed: int | None = None
    table: WanderingTable | None = None

    rolls = ("lost", "wandering", "encounter")
    reads_the_book = True

    def decide(self, decision: Decision) -> None:
        if decision.state.fight.open:
            raise Refusal("Nobody travels in the middle of a fight.", "Close it first with `fight end` or `flee`.")
        if not living_party(decision.state):
            raise Refusal("None of the party is on stage to travel.", "Bring them in with `add` or `enter`.")
        limits.at_most(limits.DAYS_OF_REST, self.days, "days in one `travel`")
        tables = decision.adventuring()
        terrain, travelled = terrain_in(tables, self.terrain), 0
        leave_behind(decision)
        for travelled in range(1, self.days + 1):
            self._go_for_a_day(decision, tables, terrain)
            if terrain.lost and not (self.road or self.guided):
                decision.emit(LostChecked(travelled, _roll_in_six(decision, "lost", terrain.lost)))
            ruling = _roll_in_six(decision, "wandering", terrain.wandering)
            decision.emit(WanderingChecked(ruling))
            if ruling.passed:
                roll_encounter(decision, self.table)
                break
        finish_rest(decision, slept=True)
        if travelled < self.days:
            decision.note(f"The journey stops, with {counted(self.days - travelled, 'day')} still to go.")
        if _is_due_a_rest(decision.state, tables):
            decision.note("A day of rest is due: rest 1 day")

    def _go_for_a_day(self, decision: Decision, tables: Adventuring, terrain: Terrain) -> None:
        state = decision.state
        miles = Fraction((self.speed or party_speed(state)) * terrain.pace, tables.speed_for_a_mile * _OPEN_PACE)
        if self.road:
            miles *= Fraction(tables.road_percent, 100)
        if self.forced_march:
            miles *= Fraction(tables.forced_march_percent, 100)
        decision.emit(DayTravelled(self.terrain, int(miles), self.forced_march))
        spend_time(decision, rounds_in_a(state.rules, "days"))
        if _is_due_a_rest(state, tables):
            tire(decision, FOOTSORE)

    def summary(self, step: GameTransition) -> dict[str, object]:
        events = step.version.events
        days = [event for event in events if isinstance(event, DayTravelled)]
        return {
            "days": len(days),
            "miles": sum(day.miles for day in days),
            "lost": any(event.ruling.passed for event in events if isinstance(event, LostChecked)),
            "wandering": any(event.ruling.passed for event in events if isinstance(event, WanderingChecked)),
        }

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # The line about the days travelled takes the place of those about time passing.
        return () if isinstance(event, TimePassed) else event.tell(narrator)


@play(
    "travel",
    "travel 2 days --terrain hills -d lost=4,1 -d wandering=6,5",
    "travel 1 week --road",
    listed=Listed("Exploring", "Go overland for some days", "travel 3 days"),
    position=30,
    up_front="terrain road",
)
@argument("length", nargs=-1, metavar="[N days]", fields=[FormField("n", "number", optional=True)])
@option("--terrain", metavar="NAME", default="clear", complete=completions.terrain, help="Clear, unless you say.")
@option("--road", is_flag=True, help="On a good road, which is faster, and where nobody is lost.")
@option("--guided", is_flag=True, help="With a guide, trail, river or landmark, so nobody is lost.")
@option("--hurry", is_flag=True, help="A forced march, after which a day of rest is due.")
@speed_option
@option("--table", metavar="NAME", complete=completions.table, help="The wandering table for this journey.")
@dice_option
@rule_options
def parse_travel(
    find: Finder,
    length: tuple[str, ...],
    terrain: str,
    road: bool,
    guided: bool,
    hurry: bool,
    speed: int | None,
    table: str | None,
) -> Travel:
    """Go overland for N days, or one. It gives the miles, uses rations, restores spells and stops for an encounter."""
    wandering = find_wandering_table(find, table) if table else None
    return Travel(_days_in(" ".join(length)), find_terrain(find, terrain), road, guided, hurry, speed, wandering)


def find_terrain(find: Finder, text: str) -> str:
    """Return the name of the terrain that the text means."""
    known = adventuring_of(find.state.rules).terrain
    return pick(text, [(word, name) for name, row in known.items() for word in (name, *row.aliases)], "terrain")


def terrain_in(tables: Adventuring, name: str) -> Terrain:
    """Return a terrain's figures, or refuse if an amendment has taken it out of the rules."""
    if name not in tables.terrain:
        raise Refusal(f'The rules have no terrain "{name}".', "`rules export --all` shows those that there are.")
    return tables.terrain[name]


def _days_in(text: str) -> int:
    found = _LENGTH.fullmatch(text)
    if text and not found and not text.isdigit():
        raise Refusal(f'"{text[:80]}" is no number of days.', "For example: travel 3 days --terrain hills")
    number, unit = found.groups() if found else (text, "day")
    count = (
        values.number(number, "The length of the journey", 1, limits.DAYS_OF_REST) if (number or "").isdigit() else 1
    )
    return count * 7 if unit.lower() == "week" else count


def _roll_in_six(decision: Decision, purpose: str, chance: int) -> Ruling:
    return Check(D6, (), (Modifier("terrain", chance),), under=True).judge(decision.roll(purpose, None, D6))


def _is_due_a_rest(state: State, tables: Adventuring) -> bool:
    return state.exploring.forced_march or 0 < tables.rest_after_days <= state.exploring.days_on_the_road
