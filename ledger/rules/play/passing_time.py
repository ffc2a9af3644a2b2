"""`round` and `wait`: wounds bleed or close, fires burn, and timers run out."""

from ledger.dice.cup import Ask, Part
from ledger.dice.notation import parse
from ledger.model import limits
from ledger.model.combatant import Combatant
from ledger.model.commands import NextRound, Wait
from ledger.model.effects import Condition
from ledger.model.events import (
    Damaged,
    Died,
    Healed,
    Recovered,
    Regenerated,
    RoundBegan,
    TimePassed,
    Unmarked,
)
from ledger.model.words import listed
from ledger.rules.core import regeneration
from ledger.rules.core.scene import Scene, amount_of
from ledger.rules.effects.spans import rounds_in
from ledger.rules.games import ruleset_of
from ledger.rules.play.chapters import open_fight
from ledger.rules.quoting import quoted

_SLOW_DEATHS = {
    "bleeding": ("bleed to death", "First: bandage {}."),
    "poison": ("die of poison", "If they are cured first: unmark {} poisoned."),
}
"""Time does not pass through these unless the GM insists."""


def next_round(scene: Scene, command: NextRound) -> None:
    open_fight(scene)
    begin_round(scene, command)
    roll_initiative(scene)


def begin_round(scene: Scene, command: NextRound) -> None:
    caught = (one.id for one in scene.state.cast.values() if one.side in scene.state.surprised)
    surprised = (
        *(scene.who(who).id for who in command.surprised),
        *(who for who in caught if who not in command.surprised),
    )
    scene.emit(RoundBegan(surprised))
    _tick(scene)


def roll_initiative(scene: Scene) -> None:
    able = [one for one in scene.state.cast.values() if one.fighting and one.id not in scene.state.round.sitting_out]
    ruleset_of(scene.state.rules).roll_initiative(scene, able)


def wait(scene: Scene, command: Wait) -> None:
    pass_time(scene, rounds_in(scene, command.span), command.most_harms)


def pass_time(scene: Scene, rounds: int, most_harms: int | None = limits.HARMS) -> None:
    left, ticks, harms, start = rounds, 0, 0, len(scene.events)
    while left and (suffering := [one for one in scene.state.cast.values() if _suffers(one)]):
        ticks, began = ticks + 1, len(scene.events)
        hint = f"Wait for less, or first `bandage` or `unmark` {listed([one.name for one in suffering], most=5)}."
        limits.at_most(limits.TICKING_ROUNDS, ticks, "rounds of harm", hint)
        scene.emit(TimePassed(1))
        _tick(scene)
        harms += sum(isinstance(each, Damaged) for each in scene.events[began:])
        if most_harms is not None:
            limits.at_most(most_harms, harms, "burns and bleeds in one `wait`", hint)
        left -= 1
    if left:
        scene.emit(TimePassed(left))
        _run_timers(scene)
    deaths = [each for each in scene.events[start:] if isinstance(each, Died) and each.cause in _SLOW_DEATHS]
    for death in deaths:
        dying = [scene.who(each.who) for each in deaths if each.cause == death.cause]
        fate, remedy = _SLOW_DEATHS[death.cause]
        one = scene.who(death.who)
        cause = f"{listed([each.name for each in dying])} would {fate}."
        scene.forbid("wait", one, cause, remedy.format(quoted(one.name)))


def _suffers(one: Combatant) -> bool:
    """Or mends: either way, time must pass for them round by round."""
    rising = one.wakes_at is not None and one.hp == 0
    harmed = bool(one.wounds) or any(condition.each_round for condition, _ in one.conditions)
    mending = one.hp < one.sheet.max_hp and any(mark.heals_each_round for mark in one.marks)
    return (one.hp > 0 and (harmed or mending)) or rising or regeneration.to_regain(one) > 0


def _tick(scene: Scene) -> None:
    ruleset = ruleset_of(scene.state.rules)
    for one in scene.state.cast.values():
        regeneration.tick(scene, one)
        if one.wounds:
            ruleset.bleed(scene, scene.who(one.id))
        for condition, ends in one.conditions:
            if ends is None or ends >= scene.state.clock:
                _work_on(scene, one, condition)
    _run_timers(scene)


def _work_on(scene: Scene, one: Combatant, condition: Condition) -> None:
    def rolled(purpose: str, dice: str) -> tuple[int, str]:
        # Bare faces after `round` are for initiative, whoever happens to be on fire.
        part = Part(means=condition.label)
        roll = scene.ask(Ask(purpose, one.id, one.name, parse(dice), takes_bare=lambda value: False, part=part))
        return max(0, amount_of(roll)), roll.id

    if condition.each_round and _can_burn(scene.who(one.id)):
        amount, roll = rolled("damage", condition.each_round)
        burn = Damaged(one.id, amount, "condition", condition.by, condition.label, roll, element=condition.element)
        ruleset_of(scene.state.rules).suffer(scene, burn)
    if condition.heals_each_round and 0 < (hp := scene.who(one.id).hp) < one.sheet.max_hp:
        amount, roll = rolled("hp", condition.heals_each_round)
        scene.emit(Healed(one.id, min(amount, one.sheet.max_hp - hp), condition.by, roll))


def _can_burn(one: Combatant) -> bool:
    return one.hp > 0 or (one.sheet.regeneration is not None and not one.dead)


def _run_timers(scene: Scene) -> None:
    clock = scene.state.clock
    for one in scene.state.cast.values():
        ended = [condition for condition, ends in one.conditions if ends is not None and ends <= clock]
        if fatal := next((condition for condition in ended if condition.fatal), None):
            scene.emit(Died(one.id, "poison", fatal.by))
            continue
        if one.wakes_at is not None and one.wakes_at <= clock:
            if one.hp == 0 and one.sheet.regeneration:
                scene.emit(Regenerated(one.id, 1))
            scene.emit(Recovered(one.id))
        for condition in ended:
            scene.emit(Unmarked(one.id, condition.label))
