"""The exact chance that a rule's facts hold, over the dice that they read.

All that the dice do not bear on is worked out first. What is left is small, and is the same for blow after blow, so
its chance is counted once and kept.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.blow import Rolls
from ledger.core.checks import Check
from ledger.core.damage_plan import DamagePlan
from ledger.dice.chances import spread
from ledger.dice.formula import D20
from ledger.kernel.refusal import Refusal
from ledger.model.facts import AllOf, Amount, AnyOf, Arithmetic, Compare, Fact, Figure, Is, Not, Passes
from ledger.model.redacted import SOMETHING
from ledger.model.standing import Moment, Rule, nodes_in
from ledger.model.state import State
from ledger.standing.checks import chance_of_passing
from ledger.standing.facts import holds, value_of
from ledger.standing.forecast import about_a_blow, as_taken, sure_changes
from ledger.standing.shapes import ATTACK_DIE, DAMAGE_DICE, shape_of
from ledger.standing.situation import Situation
from ledger.standing.words import WORDS, Reads

ONLY_ON_A_HIT: tuple[Moment, ...] = ("hit", "hurt", "after hit")
_NEVER, _ALWAYS = Fraction(0), Fraction(1)
_NOWHERE = Situation(State(), "round", SOMETHING)


class _Dice(NamedTuple):
    """The dice that a chance is counted over."""

    attack: Check | None
    needs_a_hit: bool
    plans: tuple[tuple[int | None, DamagePlan | None], ...] = ()
    """The damage for each face of the attack die, or under None for the face that was rolled."""
    hp: int = 0
    only_the_top: bool = False


def chance_of(rule: Rule, now: Situation, before_the_roll: bool = False) -> Fraction:
    """Return the chance that the rule's chancy facts hold.

    If they read the attack die, or it is `before_the_roll`, that is the chance for one attack roll, hit or miss. If
    they read only the damage, it is the chance for one damage roll. A `down` rule takes the blow's dice as they fell.
    """
    shape = shape_of(rule)
    is_a_blow = now.blow is not None and rule.when != "down"
    over_attack = is_a_blow and now.attack is not None and (before_the_roll or not shape.asks.isdisjoint(ATTACK_DIE))
    if over_attack and shape.of_the_attack_die:
        return _counted(shape.of_the_attack_die, _Dice(now.attack, rule.when in ONLY_ON_A_HIT))
    over_damage = is_a_blow and not shape.asks.isdisjoint(DAMAGE_DICE) and (over_attack or now.plan is not None)
    open_ = (ATTACK_DIE if over_attack else frozenset()) | (DAMAGE_DICE if over_damage else frozenset())
    left = _settled(AllOf(shape.chancy), now, open_)
    if left is False:
        return _NEVER
    dice = _Dice(now.attack if over_attack else None, rule.when in ONLY_ON_A_HIT)
    if over_damage and now.blow:
        plans = _plans_by_face(now) if over_attack else ((None, as_taken(now, now.plan)),)
        only_the_top = shape.asks & DAMAGE_DICE == {"damage dice"} and not _reads_the_total(shape.chancy)
        dice = dice._replace(plans=plans, hp=0 if only_the_top else now.blow.target.hp, only_the_top=only_the_top)
    try:
        return _counted(AllOf(()) if left is True else left, dice)
    except Refusal:
        # The damage dice are too many to count, so they are taken as they fell.
        return chance_as_rolled(shape.chancy, now)


def chance_as_rolled(facts: tuple[Fact, ...], now: Situation) -> Fraction:
    """Return the chance that the facts hold, with the blow's dice as the situation has them."""
    left = _settled(AllOf(facts), now, frozenset())
    return Fraction(left) if isinstance(left, bool) else _given_the_dice(left, _NOWHERE)


def possible_faces(check: Check, hit: bool) -> list[Rolls]:
    """Return each way that the attack die could have given that outcome."""
    return [rolls for _, _, rolls in _attack_rolls(check) if rolls.hit == hit]


def could_hold_on_some_damage(facts: tuple[Fact, ...], now: Situation) -> bool:
    """Return True unless the facts are false whatever the damage dice showed."""
    return _settled(AllOf(facts), now, frozenset({"damage dice"})) is not False


@lru_cache(maxsize=1024)
def _reads_the_total(facts: tuple[Fact, ...]) -> bool:
    return any(isinstance(node, Figure) and node.word == "damage roll" for node in nodes_in(facts))


def _plans_by_face(now: Situation) -> tuple[tuple[int, DamagePlan | None], ...]:
    """Return the damage that each face of the attack die would lead to, if it hits."""
    assert now.blow and now.attack
    plans = []
    for face, _, rolls in _attack_rolls(now.attack):
        if rolls.hit:
            changes = sure_changes(about_a_blow(now.state, "hit", now.blow, now.given, rolls))
            plans.append((face, as_taken(now, now.ruleset.damage_plan(now.blow, changes))))
    return tuple(plans)


def _settled(fact: Fact, now: Situation, open_: frozenset[Reads]) -> Fact | bool:
    """Return the fact with all worked out but the words that read the open dice. A roll of its own becomes a chance."""
    match fact:
        case Is():
            return fact if WORDS[fact.word].reads in open_ else holds(fact, now)
        case Compare():
            left, right = _filled(fact.left, now, open_), _filled(fact.right, now, open_)
            if left is None or right is None:
                return False
            known = Compare(left, fact.sign, right)
            return holds(known, now) if isinstance(left, int) and isinstance(right, int) else known
        case Passes():
            ways, out_of = chance_of_passing(fact, now).as_integer_ratio()
            return bool(ways) if out_of == 1 else Passes("in", amount=ways, out_of=out_of)
        case Not():
            inner = _settled(fact.fact, now, open_)
            return not inner if isinstance(inner, bool) else Not(inner)
    decisive, left_open = isinstance(fact, AnyOf), []
    for each in fact.facts:
        part = _settled(each, now, open_)
        if part is decisive:
            return decisive
        if not isinstance(part, bool):
            left_open.append(part)
    return type(fact)(tuple(left_open)) if left_open else not decisive


def _filled(amount: Amount, now: Situation, open_: frozenset[Reads]) -> Amount | None:
    if isinstance(amount, Figure) and WORDS[amount.word].reads in open_:
        return amount
    if not isinstance(amount, Arithmetic):
        return value_of(amount, now)
    left, right = _filled(amount.left, now, open_), _filled(amount.right, now, open_)
    if left is None or right is None:
        return None
    known = Arithmetic(left, amount.sign, right)
    return value_of(known, now) if isinstance(left, int) and isinstance(right, int) else known


@lru_cache(maxsize=8192)
def _counted(fact: Fact, dice: _Dice) -> Fraction:
    attacks = _attack_rolls(dice.attack) if dice.attack else [(None, _ALWAYS, Rolls(hit=True))]
    plans, total = dict(dice.plans), _NEVER
    for face, chance, rolls in attacks:
        if rolls.hit or not dice.needs_a_hit:
            for share, all_rolls in _damage_rolls(plans.get(face), rolls, dice):
                total += chance * share * _given_the_dice(fact, replace(_NOWHERE, rolls=all_rolls))
    return total


def _attack_rolls(check: Check) -> list[tuple[int, Fraction, Rolls]]:
    ways, out_of = spread(check.dice)
    return [
        (face, Fraction(count, out_of), Rolls(min(D20.sides, face), face - check.gap, check.passes(face)))
        for face, count in ways.items()
    ]


def _damage_rolls(plan: DamagePlan | None, rolls: Rolls, dice: _Dice) -> Iterator[tuple[Fraction, Rolls]]:
    top = plan.top() if plan else None
    if plan is None or (dice.only_the_top and not top):
        yield _ALWAYS, rolls
    elif dice.only_the_top and top:
        yield top[1], replace(rolls, top=True)
        yield 1 - top[1], rolls
    else:
        for chance, shown, damage in plan.outcomes():
            is_top = top is not None and shown == top[0]
            own = None if plan.dice is None else shown
            yield chance, replace(rolls, shown=own, top=is_top, damage=damage, killed=damage >= dice.hp)


def _given_the_dice(fact: Fact, now: Situation) -> Fraction:
    """Return the chance of a settled fact once the blow's dice are known. Its own rolls are independent."""
    match fact:
        case Passes(amount=int(ways)):
            return Fraction(ways, fact.out_of)
        case Not():
            return 1 - _given_the_dice(fact.fact, now)
        case AllOf():
            return prod((_given_the_dice(each, now) for each in fact.facts), start=_ALWAYS)
        case AnyOf():
            return 1 - prod((1 - _given_the_dice(each, now) for each in fact.facts), start=_ALWAYS)
    return _ALWAYS if holds(fact, now) else _NEVER
