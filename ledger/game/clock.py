"""`wait`, which lets time pass, and `clock`, which says what time it is."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core import calendar
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, not_told, public
from ledger.core.narrator import Narrator
from ledger.core.presets import tables_of
from ledger.core.said import Said
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option, rule_options
from ledger.declaring.parameters import Between, FormField, argument, option
from ledger.game.days import spend_time
from ledger.game.effects.spans import rounds_in, rounds_in_a
from ledger.game.money.hirelings import carry_wages_over
from ledger.game.rest import finish_rest
from ledger.game.weariness import rest_from_the_road
from ledger.model import limits
from ledger.model.effects import Span
from ledger.model.rulebook import TURNS_IN_A_DAY
from ledger.model.state import State
from ledger.model.tables import RATION
from ledger.readers.words import times, values
from ledger.readers.words.finder import Finder


class ClockSet(GameEvent, frozen=True, tag="ClockSet"):
    """The day and the hour were moved by some turns, with no time passing."""

    turns: int

    for_players = public("turns")

    def apply(self, state: State) -> State:
        return replace(state, clock_set_by=state.clock_set_by + self.turns)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"It is {calendar.day_and_time(narrator.after)}")


class ExploringEnded(GameEvent, frozen=True, tag="ExploringEnded"):
    """The party stopped exploring for so long that its turns are no longer counted."""

    for_players = public()
    tell = not_told

    def apply(self, state: State) -> State:
        return replace(state, exploring=replace(state.exploring, went_in=None))


class Wait(GameCommand, frozen=True, tag="wait"):
    """Let some time pass on the campaign's clock."""

    span: Span

    phase = "downtime"
    rolls = ("duration", "damage", "hp")

    def decide(self, decision: Decision) -> None:
        _wait(decision, rounds_in(decision, self.span))


class WaitUntil(GameCommand, frozen=True, tag="wait until"):
    """Let time pass until the clock next shows a time of day, given in minutes after midnight."""

    minutes: int

    phase = "downtime"
    rolls = Wait.rolls

    def decide(self, decision: Decision) -> None:
        state = decision.state
        whole_turns = (calendar.turn_of_the_day(self.minutes) - calendar.turns_since_dawn(state) - 1) % TURNS_IN_A_DAY
        _wait(decision, state.rounds_left_in_turn + whole_turns * state.rules.base.rounds_per_turn)


class SetClock(GameCommand, frozen=True, tag="clock"):
    """Say what time it is, in minutes after midnight, and perhaps what day."""

    minutes: int
    day: int | None = None

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        state = decision.state
        days = self.day - calendar.day(state) if self.day else 0
        turns = calendar.turn_of_the_day(self.minutes) - calendar.turns_since_dawn(state)
        decision.emit(ClockSet(days * TURNS_IN_A_DAY + turns))
        carry_wages_over(decision, state)
        if days and any(one.wages.from_day or RATION in one.items for one in state.everyone):
            decision.note("No time has passed, so no wages or rations are due. To let days pass, use `wait`.")

    def is_meant_for_players(self) -> bool:
        return True


@play(
    "wait",
    "wait 1 day 2 hours",
    "wait until dusk",
    listed=Listed("Exploring", "Let time pass", "wait 2 turns"),
    position=50,
)
@argument(
    "time",
    nargs=-1,
    required=True,
    metavar="N rounds|minutes|turns|hours|days",
    fields=[
        FormField("n", "number"),
        FormField("unit", "choice", choices=("rounds", "minutes", "turns", "hours", "days")),
    ],
)
@dice_option
@rule_options
def parse_wait(find: Finder, time: tuple[str, ...]) -> Wait | WaitUntil:
    """Let time pass, or wait `until` a time of day. Days use rations and restore spells.

    Timers and bleeding run, and it is refused if someone would die of wounds or poison.
    """
    text = " ".join(time)
    first, _, rest = text.partition(" ")
    return WaitUntil(times.time_of_day(rest)) if first.lower() in ("until", "till") else Wait(values.span(text))


@play("clock", "clock 9pm --day 12", listed=Listed("Exploring", "Set the time of day", "clock 14:30"), position=55)
@argument("hour", nargs=-1, required=True, metavar="TIME")
@option("--day", type=Between(1, limits.WAIT), metavar="N", help="The day too.")
def parse_clock(find: Finder, hour: tuple[str, ...], day: int | None) -> SetClock:
    """Set the time of day. No time passes, so nothing burns down and nobody eats."""
    return SetClock(times.time_of_day(" ".join(hour)), day)


def _wait(decision: Decision, rounds: int) -> None:
    """Let rounds pass. A whole day has a night's sleep in it, and is a rest from the road."""
    rules = decision.state.rules
    spend_time(decision, rounds)
    if rounds >= rounds_in_a(rules, "days"):
        finish_rest(decision, slept=True)
        rest_from_the_road(decision)
    elif calendar.turn_inside(decision.state) and rounds >= rounds_in_a(rules, "hours", tables_of(rules).night_hours):
        decision.emit(ExploringEnded())
