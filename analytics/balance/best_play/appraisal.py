"""Estimates what one combatant can do to another. The rules are asked once for each pair of builds."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from msgspec import msgpack
from msgspec.structs import replace

from analytics.balance import powers
from analytics.balance.arming import ANY_ATTACK
from ledger.core.blow import Blow, arm_for, routine
from ledger.core.damage_plan import DamagePlan
from ledger.core.games import ruleset_of
from ledger.dice.chances import spread
from ledger.dice.formula import Formula
from ledger.dice.notation import parse
from ledger.game.attack.odds import on_any_hit
from ledger.game.effects import reach
from ledger.kernel.refusal import Refusal
from ledger.model.attack import Maneuver
from ledger.model.combatant import Combatant
from ledger.model.effects import Effect, Spell
from ledger.model.rulings import total_of
from ledger.model.state import State
from ledger.readers.book.spells import on_list
from ledger.standing.forecast import blows_of, foreseen

T = TypeVar("T")

_A_POWER = 8
"""The hit points that a power is reckoned to be worth, when it takes effect."""
_MOST_KEPT = 20_000


class Blows(NamedTuple):
    """What one combatant can expect from a round of attacks on another."""

    hits: float
    damage: float
    """The mean damage of one hit."""
    menace: float
    """The harm done in the whole round, in hit points, counting powers too."""


@lru_cache(maxsize=256)
def average(dice: Formula) -> float:
    """Return the mean total of the dice."""
    try:
        ways, out_of = spread(dice)
    except Refusal:
        # Dice too many to count are worth rolling.
        return 100
    return sum(total * count for total, count in ways.items()) / out_of


def _mean_damage(plan: DamagePlan) -> float:
    if plan.dice is None or plan.extra or plan.each_die or plan.changes:
        return plan.amount(round(average(plan.dice or 0)), round(sum(average(parse(each.dice)) for each in plan.extra)))
    return max(1, average(plan.dice) + total_of(plan.terms))


def _build(one: Combatant) -> Combatant:
    """Return the combatant without the name, hit points and other details that tell one orc from the next."""
    sheet = replace(one.sheet, name="", max_hp=1)
    return replace(one, id="", joined=0, hp=1, wounds=(), reach_lost=False, items={}, sheet=sheet)


class Appraisal:
    """Estimates and caches the odds between combatants, for any number of fights under one rulebook.

    Each answer depends only on the builds, so caching changes no result.
    """

    def __init__(self, state: State) -> None:
        self.state, self.ruleset = State(rulebook=state.rules, book=state.book), ruleset_of(state.rules)
        self._answers: dict[Hashable, Any] = {}
        self._keys: dict[int, tuple[bytes, Combatant]] = {}

    def blows(self, one: Combatant, foe: Combatant) -> Blows:
        """Return what `one` can expect from a round of attacks on `foe`."""
        return self._kept((self._key(one), self._key(foe)), self._blows, one, foe)

    def traded(self, one: Combatant, foes: Iterable[Combatant]) -> list[tuple[Blows, Blows]]:
        """Return, for each foe, the blows that `one` would give them and the blows that they would give back."""
        own = self._key(one)
        return [self._kept((own, self._key(foe), "traded"), self._traded, one, foe) for foe in foes]

    def maneuver(self, one: Combatant, foe: Combatant, maneuver: Maneuver) -> float:
        """Return the chance that the manoeuvre succeeds after a hit."""

        def chance(one: Combatant, build: Combatant) -> float:
            blow = Blow(one, replace(build, hp=foe.hp), arm_for(one, routine(one, ANY_ATTACK)[0]), ANY_ATTACK)
            return _number(self.ruleset.odds(blow, (), True).given_hit.get(maneuver))

        return self._kept((self._key(one), self._key(foe), maneuver, foe.hp), chance, one, foe)

    def takes_effect(self, effect: Effect, one: Combatant, target: Combatant) -> float:
        """Return the chance that the effect works on the target."""

        def chance(one: Combatant, target: Combatant) -> float:
            return _number(reach.chance(self.state, effect, target, one))

        return self._kept((self._key(one), self._key(target), effect), chance, one, target)

    def spells(self, one: Combatant) -> list[Spell]:
        """Return the spells on their list that have an effect which the rules can carry out."""
        key = (one.sheet.class_name, one.sheet.level)
        if key not in self._answers:
            self._answers[key] = [each for each in on_list(self.state, one) if each.effect or each.on_a_foe]
        found: list[Spell] = self._answers[key]
        return found

    def _kept(self, key: Hashable, work: Callable[[Combatant, Combatant], T], one: Combatant, other: Combatant) -> T:
        if key not in self._answers:
            if len(self._answers) > _MOST_KEPT:
                self._answers.clear()
            self._answers[key] = work(_build(one), _build(other))
        answer: T = self._answers[key]
        return answer

    def _key(self, one: Combatant) -> bytes:
        if (known := self._keys.get(id(one))) is None:
            if len(self._keys) > _MOST_KEPT:
                self._keys.clear()
            # It is kept beside its key, so that its address is not used again.
            known = self._keys[id(one)] = msgpack.encode(_build(one)), one
        return known[0]

    def _traded(self, one: Combatant, foe: Combatant) -> tuple[Blows, Blows]:
        return self.blows(one, foe), self.blows(foe, one)

    def _blows(self, one: Combatant, foe: Combatant) -> Blows:
        hits = damage = 0.0
        extra = max((self._power(power.effect, one, foe) for power in powers.used(one)), default=0.0)
        for means in (
            () if any(mark.cannot_attack for mark in one.marks) else blows_of(self.state, one, ANY_ATTACK, [foe])
        ):
            blow = foreseen(self.state, Blow(one, foe, arm_for(one, means), ANY_ATTACK))
            if self.ruleset.against_blow(blow) or self.ruleset.turns_aside(blow):
                continue
            odds = self.ruleset.odds(blow, on_any_hit(self.state, blow), False)
            hit = float(odds.hit)
            hits += hit
            if odds.damage is not None:
                damage += hit * _mean_damage(odds.damage)
            extra += hit * sum(self._power(power.effect, one, foe) for power in blow.arm.powers)
        return Blows(hits, damage / hits if hits else 0.0, damage + extra)

    def _power(self, effect: Effect | None, one: Combatant, foe: Combatant) -> float:
        return _A_POWER * _number(reach.chance(self.state, effect, foe, one)) if effect else 0.0


def _number(chance: Fraction | str | None) -> float:
    """Return the chance as a float, or 0 if the rules gave a reason why there is none."""
    return float(chance) if isinstance(chance, Fraction) else 0.0
