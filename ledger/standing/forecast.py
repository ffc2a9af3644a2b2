"""Finds the changes that rules are sure to make, with no roll and no question. Odds and sheets are made from these."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from ledger.core.blow import Blow, Rolls, arm_for, routine
from ledger.core.changes import changed_figure, changes_to, last_set
from ledger.core.damage_plan import DamagePlan
from ledger.core.games import ruleset_of
from ledger.dice.notation import tidy
from ledger.model import limits
from ledger.model.attack import AttackDetails
from ledger.model.combatant import Combatant, Item, Strike
from ledger.model.facts import Amount, Arithmetic, Roll
from ledger.model.rulebook import Rulebook
from ledger.model.standing import Adjust, Branch, Change, Moment, Step, has_dice
from ledger.model.state import State
from ledger.standing.bearing import Borne, bears_any, borne_at
from ledger.standing.facts import dice_of, first_that_fails, holds, value_of
from ledger.standing.shapes import ATTACK_DIE, DAMAGE_DICE, reads_of, shape_of, takes_a_roll
from ledger.standing.situation import NO_ROLLS, Situation, bearer_and_other
from ledger.standing.uses import is_used_up

EVERY_CHOICE = "*"
"""Among the choices: yes to every rule that may be used, as in a simulated fight."""
BEFORE_ANY_BLOW = ("blows", "routine")
"""The figures that are settled once for a whole attack."""
_AFTER_THE_DAMAGE: tuple[Moment, ...] = ("after hit", "blow over", "blow taken")
_MOST_BLOWS = 10 * limits.ROUTINE


def change_for(borne: Borne, step: Adjust, now: Situation) -> Change:
    """Return the change that a step makes now. Any dice in it are left to be rolled."""
    key = borne.key_for(step.how if step.how == "at worst" else step.figure)
    if type(step.amount) is int:
        return Change(key, step.figure, step.how, step.amount, of_a_spell=bool(borne.mark and borne.mark.caster_level))
    if has_dice(step.amount):
        return Change(key, step.figure, step.how, dice=as_dice(step.amount, now))
    return Change(key, step.figure, step.how, value_of(step.amount, now) or 0)


def as_dice(amount: Amount, now: Situation) -> str:
    """Return an amount as dice notation, with its figures filled in. Its dice are only added, taken or multiplied."""
    if isinstance(amount, Roll):
        return dice_of(amount, now)
    if isinstance(amount, Arithmetic) and has_dice(amount):
        return tidy(f"({as_dice(amount.left, now)}){amount.sign}({as_dice(amount.right, now)})")
    return str(value_of(amount, now) or 0)


def sure_changes(
    now: Situation, chosen: Sequence[str] = (), only: Callable[[Borne], object] | None = None
) -> tuple[Change, ...]:
    """Return the changes that the bearer's rules are sure to make. `chosen` are the rules that they will use."""
    found: list[Change] = []
    for borne in borne_at(now.state.rules, now.bearer, now.moment, now.blow):
        rule, shape = borne.rule, shape_of(borne.rule)
        if not shape.figures or shape.tests or (only and not only(borne)):
            continue
        if (rule.may and borne.name not in chosen and EVERY_CHOICE not in chosen) or not _is_known(shape.asks, now):
            continue
        if first_that_fails(rule.facts, now) is None and not is_used_up(now.state, now.bearer, borne):
            found += _sure_steps(borne, rule.steps, now)
    return tuple(found)


def _is_known(reads: frozenset[str], now: Situation) -> bool:
    return now.rolls.hit is not None or reads.isdisjoint(ATTACK_DIE)


def _sure_steps(borne: Borne, steps: tuple[Step, ...], now: Situation) -> Iterator[Change]:
    for step in steps:
        if isinstance(step, Adjust) and (type(step.amount) is int or _is_known(reads_of([step]), now)):
            yield change_for(borne, step, now)
        elif isinstance(step, Branch) and not takes_a_roll(step.fact) and _is_known(reads_of([step.fact]), now):
            yield from _sure_steps(borne, step.then if holds(step.fact, now) else step.otherwise, now)


def about_a_blow(
    state: State, moment: Moment, blow: Blow, given: tuple[str, ...] = (), rolls: Rolls = NO_ROLLS
) -> Situation:
    """Return a moment of a blow that has yet to be struck, from the side whose moment it is."""
    bearer, other = bearer_and_other(moment, blow)
    return Situation(state, moment, bearer, other, given, blow, rolls)


def foreseen(
    state: State,
    blow: Blow,
    given: tuple[str, ...] = (),
    chosen: Sequence[str] = (),
    only: Callable[[Borne], object] | None = None,
) -> Blow:
    """Return the blow with the changes that are sure to be made before its attack roll."""
    if not bears_any(state, given, blow.attacker, blow.target):
        return blow
    own, theirs = (
        sure_changes(about_a_blow(state, each, blow, given), chosen, only) for each in ("attack", "attacked")
    )
    return replace(blow, changes=own + theirs)


def on_the_damage_taken(state: State, blow: Blow, given: tuple[str, ...] = ()) -> tuple[Change, ...]:
    """Return the changes that are sure to be made to a blow's damage as it lands, such as a mummy's halving of it."""
    own: tuple[Change, ...] = ()
    if bears_any(state, given, blow.target):
        now = replace(about_a_blow(state, "hurt", blow, given), kind=blow.element, cause="attack", means=blow.arm.name)
        own = sure_changes(now, only=lambda borne: shape_of(borne.rule).reads.isdisjoint(DAMAGE_DICE))
    return tuple(change for change in changes_to("damage taken", (*blow.changes, *own)) if not change.dice)


def as_taken(now: Situation, plan: DamagePlan | None) -> DamagePlan | None:
    """Return the plan for what the target would really lose, if the moment is one that follows the damage."""
    if plan and now.blow and now.moment in _AFTER_THE_DAMAGE:
        return replace(plan, changes=(*plan.changes, *on_the_damage_taken(now.state, now.blow, now.given)))
    return plan


def blows_of(
    state: State, one: Combatant, command: AttackDetails, targets: Sequence[Combatant] = (), given: tuple[str, ...] = ()
) -> list[Strike | Item | None]:
    """Return the means of each blow that someone makes: their routine, repeated or cut short as rules say.

    The number is settled before the first blow, and is the least that any of the targets allows. Of several
    multipliers, such as two hastes, only the largest counts.
    """
    usual: list[Strike | Item | None] = routine(one, command)
    if not (command.choice and bears_any(state, given, one)):
        return usual
    if all(shape_of(each.rule).figures.isdisjoint(BEFORE_ANY_BLOW) for each in borne_at(state.rules, one, "attack")):
        return usual
    if not command.using and last_set("routine", sure_changes(Situation(state, "attack", one, given=given))):
        usual = [each for each in one.sheet.strikes if each.routine == 1 for _ in range(each.count)] or usual

    def number_against(target: Combatant | None) -> int:
        blow = Blow(one, target, arm_for(one, usual[0]), command) if target else None
        changes = changes_to("blows", sure_changes(Situation(state, "attack", one, target, given, blow)))
        times = max((change.amount for change in changes if change.how == "multiply"), default=1)
        return changed_figure(len(usual), (change for change in changes if change.how != "multiply")) * times

    number = min(map(number_against, targets)) if targets else number_against(None)
    return [*islice(cycle(usual), max(0 if len(command.attackers) > 1 else 1, min(_MOST_BLOWS, number)))]


def armor_class(rules: Rulebook, one: Combatant) -> int | None:
    """Return the AC for a sheet: in melee, under the rules that do not depend on the attacker or the scene."""
    changes: tuple[Change, ...] = ()
    if bears_any(nowhere := State(rulebook=rules), (), one):
        changes = sure_changes(Situation(nowhere, "attacked", one), only=_depends_on_the_bearer_alone)
    return ruleset_of(rules).armor_class(one, changes)


def _depends_on_the_bearer_alone(borne: Borne) -> bool:
    shape = shape_of(borne.rule)
    return not (shape.about_the_other or borne.rule.limit) and shape.reads <= {"", "mark", "health"}
