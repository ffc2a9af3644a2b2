"""`wait`, and what time does: wounds bleed or close, fires burn, and timers run out."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision, amount_of
from ledger.core.dice_supply import Ask, Part
from ledger.core.event import GameEvent
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.phrases import sheets
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option
from ledger.declaring.parameters import FormField, argument
from ledger.dice.notation import parse
from ledger.game.effects.conditions import Unmarked
from ledger.game.effects.spans import rounds_in
from ledger.game.harm import Damaged, Died, Healed, Recovered
from ledger.game.regeneration import Regenerated, hp_to_regain, regenerate
from ledger.kernel.events import Event
from ledger.model import limits
from ledger.model.combatant import Combatant
from ledger.model.effects import Condition, Span
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.words import values
from ledger.readers.words.finder import Finder
from ledger.text.quoting import quoted

_SLOW_DEATHS = {
    "bleeding": ("bleed to death", "First: bandage {}."),
    "poison": ("die of poison", "If they are cured first: unmark {} poisoned."),
}
"""Maps a cause of death to its words and its remedy. Time that would bring such a death passes only if forced."""


class TimePassed(GameEvent, frozen=True, tag="TimePassed"):
    """Some rounds passed on the campaign's clock."""

    rounds: int

    warehouse_table = "time"

    def apply(self, state: State) -> State:
        return replace(state, clock=state.clock + self.rounds, surprised=())

    def for_players(self, redactor: Redactor) -> Event | None:
        redactor.shows_durations = True
        return only(self, "rounds")

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        spans = narrator.all_of(TimePassed)
        if self is spans[0]:
            yield Said(f"Time passes: {sheets.duration(sum(each.rounds for each in spans), narrator.after.rules)}")


class Wait(GameCommand, frozen=True, tag="wait"):
    """Let some time pass on the campaign's clock."""

    span: Span

    phase = "downtime"
    rolls = ("duration", "damage", "hp")

    def decide(self, decision: Decision) -> None:
        pass_time(decision, rounds_in(decision, self.span))


@play("wait", "wait 1 day 2 hours", listed=Listed("Exploring", "Let time pass", "wait 2 turns"), position=50)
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
def parse_wait(find: Finder, time: tuple[str, ...]) -> Wait:
    """Let time pass. Timers and bleeding run, and it is refused if someone would die of wounds or poison."""
    return Wait(values.span(" ".join(time)))


def pass_time(decision: Decision, rounds: int) -> None:
    """Let rounds pass: one at a time while anyone's hit points are changing, and then all the rest at once.

    Refuse, unless forced, if someone would die of wounds or poison meanwhile.
    """
    left, ticks, harms, start = rounds, 0, 0, len(decision.events)
    while left and (suffering := [one for one in decision.state.on_stage.values() if _changes_each_round(one)]):
        ticks, began = ticks + 1, len(decision.events)
        hint = f"Wait for less, or first `bandage` or `unmark` {listed([one.name for one in suffering], most=5)}."
        limits.at_most(limits.TICKING_ROUNDS, ticks, "rounds of harm", hint)
        decision.emit(TimePassed(1))
        tick(decision)
        harms += sum(isinstance(each, Damaged) for each in decision.events[began:])
        limits.at_most(limits.HARMS, harms, "burns and bleeds in one `wait`", hint)
        left -= 1
    if left:
        decision.emit(TimePassed(left))
        _run_timers(decision)
    deaths = [each for each in decision.events[start:] if isinstance(each, Died) and each.cause in _SLOW_DEATHS]
    for death in deaths:
        dying = [decision.who(each.who) for each in deaths if each.cause == death.cause]
        fate, remedy = _SLOW_DEATHS[death.cause]
        one = decision.who(death.who)
        cause = f"{listed([each.name for each in dying])} would {fate}."
        decision.forbid("wait", one, cause, remedy.format(quoted(one.name)))


def tick(decision: Decision) -> None:
    """Do what the start of a round does: regeneration, bleeding, conditions that harm or heal, and timers."""
    ruleset = ruleset_of(decision.state.rules)
    for one in decision.state.on_stage.values():
        regenerate(decision, one)
        if one.wounds:
            ruleset.bleed(decision, decision.who(one.id))
        for condition, ends in one.conditions:
            if ends is None or ends >= decision.state.clock:
                _tick_condition(decision, one, condition)
    _run_timers(decision)


def _run_timers(decision: Decision) -> None:
    """End the conditions whose time is up, and wake those who are due to. A fatal condition kills as it ends."""
    clock = decision.state.clock
    for one in decision.state.on_stage.values():
        ended = [condition for condition, ends in one.conditions if ends is not None and ends <= clock]
        if fatal := next((condition for condition in ended if condition.fatal), None):
            decision.emit(Died(one.id, "poison", fatal.by))
            continue
        if one.wakes_at is not None and one.wakes_at <= clock:
            if one.hp == 0 and one.sheet.regeneration:
                decision.emit(Regenerated(one.id, 1))
            decision.emit(Recovered(one.id))
        for condition in ended:
            decision.emit(Unmarked(one.id, condition.label))


def _changes_each_round(one: Combatant) -> bool:
    """Return True if the combatant loses or regains hit points each round, or is waiting to rise from 0 hp."""
    rising = one.wakes_at is not None and one.hp == 0
    harmed = bool(one.wounds) or any(condition.each_round for condition, _ in one.conditions)
    mending = one.hp < one.sheet.max_hp and any(mark.heals_each_round for mark in one.marks)
    return (one.hp > 0 and (harmed or mending)) or rising or hp_to_regain(one) > 0


def _tick_condition(decision: Decision, one: Combatant, condition: Condition) -> None:
    """Deal one round's damage and healing from a condition."""

    def rolled(purpose: str, dice: str) -> tuple[int, str]:
        # Bare faces after `round` are for initiative, whoever happens to be on fire.
        part = Part(means=condition.label)
        roll = decision.ask(Ask(purpose, one.id, one.name, parse(dice), takes_bare=lambda value: False, part=part))
        return max(0, amount_of(roll)), roll.id

    if condition.each_round and _can_burn(decision.who(one.id)):
        amount, roll = rolled("damage", condition.each_round)
        burn = Damaged(one.id, amount, "condition", condition.by, condition.label, roll, element=condition.element)
        ruleset_of(decision.state.rules).suffer(decision, burn)
    if condition.heals_each_round and 0 < (hp := decision.who(one.id).hp) < one.sheet.max_hp:
        amount, roll = rolled("hp", condition.heals_each_round)
        decision.emit(Healed(one.id, min(amount, one.sheet.max_hp - hp), condition.by, roll))


def _can_burn(one: Combatant) -> bool:
    """Return True if a condition can still harm them. Fire goes on working on a regenerator that is at 0 hp."""
    return one.hp > 0 or (one.sheet.regeneration is not None and not one.dead)
