"""What time does: wounds bleed or close, fires burn, and timers run out."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.phrases import sheets
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.game.effects.conditions import Unmarked, release_the_bound
from ledger.game.harm import Damaged, Died, Healed, Recovered
from ledger.game.regeneration import Regenerated, hp_to_regain, regenerate
from ledger.game.spare_lights import burn_down
from ledger.kernel.events import Event
from ledger.model import limits
from ledger.model.combatant import Combatant
from ledger.model.redacted import only
from ledger.model.standing import Condition, deeds_in
from ledger.model.state import State
from ledger.model.words import listed
from ledger.standing.bearing import Borne, as_borne, bears_any, borne_at
from ledger.standing.facts import first_that_fails
from ledger.standing.firing import fire
from ledger.standing.shapes import shape_of
from ledger.standing.situation import Situation
from ledger.text.quoting import quoted

_SLOW_DEATHS = {
    "bleeding": ("bleed to death", "First: bandage {}."),
    "poison": ("die of poison", "If they are cured first: unmark {} poisoned."),
    "rule": ("die of what ails them", "`status {}` shows what that is."),
}
"""Maps a cause of death to its words and its remedy. Time that would bring such a death passes only if forced."""


_WEARING = ("hurt", "heal", "die", "count up", "count down")


class TimePassed(GameEvent, frozen=True, tag="TimePassed"):
    """Some rounds passed on the campaign's clock."""

    rounds: int

    warehouse_table = "time"

    def apply(self, state: State) -> State:
        return replace(state, clock=state.clock + self.rounds, surprised=(), wanderers=None)

    def for_players(self, redactor: Redactor) -> Event | None:
        redactor.shows_durations = True
        return only(self, "rounds")

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        spans = narrator.all_of(TimePassed)
        if self is spans[0]:
            yield Said(f"Time passes: {sheets.duration(sum(each.rounds for each in spans), narrator.after.rules)}")


def pass_time(decision: Decision, rounds: int) -> None:
    """Let rounds pass: one at a time while anyone's hit points are changing, and then all the rest at once.

    Refuse, unless forced, if someone would die of wounds or poison meanwhile.
    """
    left, ticks, harms, start = rounds, 0, 0, len(decision.events)
    while left and (
        suffering := [one for one in decision.state.on_stage.values() if _changes_each_round(decision, one)]
    ):
        ticks, began = ticks + 1, len(decision.events)
        hint = f"Wait for less, or first `bandage` or `unmark` {listed([one.name for one in suffering], most=5)}."
        limits.at_most(limits.TICKING_ROUNDS, ticks, "rounds of harm", hint)
        decision.emit(TimePassed(1))
        tick(decision, is_fought=False)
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


def tick(decision: Decision, is_fought: bool = True) -> None:
    """Do what the start of a round does: regeneration, bleeding, the rules for a round, and timers."""
    ruleset = ruleset_of(decision.state.rules)
    release_the_bound(decision)
    for who in [*decision.state.on_stage]:
        one = decision.state.on_stage[who]
        regenerate(decision, one)
        if one.wounds:
            ruleset.bleed(decision, decision.who(who))
        if bears_any(decision.state, decision.remarks.given, one) and not (one := decision.who(who)).dead:
            fire(decision, "round", one, only=partial(_ticks, decision.state, one, is_fought))
    _run_timers(decision)


def sets_the_order(borne: Borne, so_far: object = ()) -> bool:
    """Return True for a rule that waits for initiative to be rolled."""
    return not shape_of(borne.rule).figures.isdisjoint(("initiative", "order"))


def _ticks(state: State, one: Combatant, is_fought: bool, borne: Borne, so_far: object = ()) -> bool:
    """Return True if a rule for a round comes into this one.

    While time only passes, that is so of one that works on hit points or counts, for as long as a mark or a hurt lasts.
    """
    if sets_the_order(borne):
        return False
    if borne.mark:
        ends = next(ends for mark, ends in one.conditions if mark is borne.mark)
        if ends is not None and ends < state.clock:
            return False
    if is_fought:
        return True
    lingers = borne.mark or not shape_of(borne.rule).asks.isdisjoint(("mark", "health"))
    return bool(lingers) and not deeds_in(borne.rule.steps).isdisjoint(_WEARING)


def _run_timers(decision: Decision) -> None:
    """End the marks whose time is up, with whatever their ending does, and wake those who are due to."""
    clock = decision.state.clock
    for who in decision.state.on_stage:
        one = decision.state.on_stage[who]
        if not one.conditions and one.wakes_at is None:
            continue
        for mark in _ended(one, clock):
            by = decision.state.on_stage.get(mark.by or "")
            fire(decision, "mark ends", decision.who(who), by, only=partial(_is_about, mark), mark=mark.label)
        one = decision.who(who)
        if one.wakes_at is not None and one.wakes_at <= clock:
            if one.hp == 0:
                decision.emit(Regenerated(who, 1) if one.sheet.regeneration else Healed(who, 1, None, None))
            decision.emit(Recovered(who))
        for mark in _ended(one, clock):
            decision.emit(Unmarked(who, mark.label))
    burn_down(decision)


def _ended(one: Combatant, clock: int) -> list[Condition]:
    return [mark for mark, ends in one.conditions if ends is not None and ends <= clock]


def _is_about(mark: Condition, borne: Borne, so_far: object) -> bool:
    return borne.mark is None or borne.mark.label == mark.label


def _changes_each_round(decision: Decision, one: Combatant) -> bool:
    """Return True if the combatant loses or regains hit points each round, or is waiting to rise from 0 hp."""
    rising = one.wakes_at is not None and one.hp == 0 and one.sheet.regeneration is not None
    if (one.hp > 0 and one.wounds) or rising or hp_to_regain(one) > 0:
        return True
    now = Situation(decision.state, "round", one, given=decision.remarks.given)
    return not one.dead and any(
        _is_at_work(borne, as_borne(now, borne)) for borne in borne_at(decision.state.rules, one, "round")
    )


def _is_at_work(borne: Borne, now: Situation) -> bool:
    one = now.bearer
    if not _ticks(now.state, one, False, borne) or first_that_fails(shape_of(borne.rule).settled, now):
        return False
    if borne.mark and one.hp == 0:
        return False
    return deeds_in(borne.rule.steps) != {"heal"} or one.hp < one.sheet.max_hp
