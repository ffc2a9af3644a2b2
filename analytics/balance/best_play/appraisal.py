"""Estimates what one combatant can do to another. The rules are asked once for each pair of builds."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from msgspec import msgpack
from msgspec.structs import replace

from analytics.balance import abilities, arming, powers
from analytics.balance.arming import ANY_ATTACK
from ledger.core import levels
from ledger.core.blow import Blow, arm_for, routine
from ledger.core.damage_plan import DamagePlan
from ledger.core.games import ruleset_of
from ledger.core.presets import tables_of
from ledger.dice.chances import spread
from ledger.dice.formula import Formula
from ledger.dice.notation import parse
from ledger.game.attack.attack import Attack
from ledger.game.attack.odds import on_any_hit
from ledger.game.effects import reach
from ledger.kernel.refusal import Refusal
from ledger.model.attack import Maneuver
from ledger.model.combatant import Combatant, Sheet
from ledger.model.effects import Effect, Power, Spell
from ledger.model.facts import Passes, Roll
from ledger.model.rulings import total_of
from ledger.model.standing import Deed, PutMark, Rule, nodes_in
from ledger.model.state import State
from ledger.readers.book.spells import known_by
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
    riders: float
    """The part of that which is done by the powers and rules that come with its hits."""
    attack: Attack
    """The routine that does so much, which is the best that they have against this foe."""

    def share_of(self, foe: Combatant) -> float:
        """Return how much of that foe the round takes out. A power takes no longer for more hit points."""
        return (self.menace - self.riders) / (to_fell(foe) + self.damage / 2) + self.riders / _A_POWER


def to_fell(one: Combatant) -> int:
    """Return the damage that would bring them down. A house rule may keep someone up at 0 hp, until the next wound."""
    return max(1, one.hp)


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


def harm_of(rule: Rule, user: Combatant, foe: Combatant) -> float:
    """Return a rough worth, in hit points, of what a rule does to a foe. Any save or other roll halves it."""
    worth = sum(map(_harm_of_a_step, abilities.harms_left(rule, user, foe)))
    return worth / 2 if any(isinstance(node, Passes) for node in nodes_in([rule])) else worth


def _harm_of_a_step(step: Deed | PutMark) -> float:
    if isinstance(step, PutMark):
        return _A_POWER * abilities.share_taken(step.condition)
    if step.word == "hurt" and isinstance(step.amount, Roll) and step.amount.per is None:
        return average(parse(step.amount.dice))
    return step.amount if step.word == "hurt" and isinstance(step.amount, int) else _A_POWER


def _plain_sheet(one: Combatant) -> Sheet:
    return replace(one.sheet, name="", max_hp=1)


def _build(one: Combatant, sheet: Sheet) -> Combatant:
    """Return the combatant with that sheet, and without the hit points and the like that tell one orc from the next."""
    marks = tuple((replace(mark, by=None), None) for mark, _ in one.conditions) if one.conditions else ()
    return replace(one, id="", joined=0, hp=1, wounds=(), reach_lost=False, items={}, conditions=marks, sheet=sheet)


_NO_SHEET = Sheet("")


class Appraisal:
    """Estimates and caches the odds between combatants, for any number of fights under one rulebook.

    Each answer depends only on the builds, so caching changes no result.
    """

    def __init__(self, state: State) -> None:
        self.state, self.ruleset = State(rulebook=state.rules, book=state.book), ruleset_of(state.rules)
        self._answers: dict[Hashable, Any] = {}
        self._keys: dict[int, tuple[Hashable, Combatant]] = {}
        self._sheet_keys: dict[int, tuple[bytes, Sheet]] = {}

    def blows(self, one: Combatant, foe: Combatant) -> Blows:
        """Return what `one` can expect from a round of attacks on `foe`."""
        return self._cached((self._key(one), self._key(foe)), self._blows, one, foe)

    def traded(self, one: Combatant, foes: Iterable[Combatant]) -> list[tuple[Blows, Blows]]:
        """Return, for each foe, the blows that `one` would give them and those that they would give back.

        A foe with a spell left is the more menacing for it.
        """
        own = self._key(one)
        return [self._cached((own, self._key(foe), "traded"), self._traded, one, foe) for foe in foes]

    def maneuver(self, one: Combatant, foe: Combatant, maneuver: Maneuver) -> float:
        """Return the chance that the manoeuvre succeeds after a hit."""

        def chance(one: Combatant, build: Combatant) -> float:
            blow = Blow(one, replace(build, hp=foe.hp), arm_for(one, routine(one, ANY_ATTACK)[0]), ANY_ATTACK)
            return _as_float(self.ruleset.odds(blow, (), True).given_hit.get(maneuver))

        return self._cached((self._key(one), self._key(foe), maneuver, foe.hp), chance, one, foe)

    def takes_effect(self, effect: Effect, one: Combatant, target: Combatant) -> float:
        """Return the chance that the effect works on the target."""

        def chance(one: Combatant, target: Combatant) -> float:
            return _as_float(reach.chance(self.state, effect, target, one))

        return self._cached((self._key(one), self._key(target), effect), chance, one, target)

    def spells(self, one: Combatant) -> list[Spell]:
        """Return the spells that they know and whose effect the rules can carry out."""
        key = (one.sheet.class_name, one.sheet.level) if one.sheet.class_name else one.prepared
        if key not in self._answers:
            self._answers[key] = [each for each in known_by(self.state, one) if each.effect or each.on_a_foe]
        found: list[Spell] = self._answers[key]
        return found

    def _cached(self, key: Hashable, work: Callable[[Combatant, Combatant], T], one: Combatant, other: Combatant) -> T:
        if key not in self._answers:
            if len(self._answers) > _MOST_KEPT:
                self._answers.clear()
            self._answers[key] = work(_build(one, _plain_sheet(one)), _build(other, _plain_sheet(other)))
        answer: T = self._answers[key]
        return answer

    def _key(self, one: Combatant) -> Hashable:
        if (known := self._keys.get(id(one))) is None:
            if len(self._keys) > _MOST_KEPT:
                self._keys.clear()
                self._sheet_keys.clear()
            # Each is kept beside its key, so that its address is not used again. A sheet is large and seldom changes.
            if (sheet := self._sheet_keys.get(id(one.sheet))) is None:
                sheet = self._sheet_keys[id(one.sheet)] = msgpack.encode(_plain_sheet(one)), one.sheet
            known = self._keys[id(one)] = (sheet[0], msgpack.encode(_build(one, _NO_SHEET))), one
        return known[0]

    def _traded(self, one: Combatant, foe: Combatant) -> tuple[Blows, Blows]:
        theirs = self.blows(foe, one)
        if foe.ready or any(levels.slots_left(tables_of(self.state.rules), foe)):
            theirs = theirs._replace(menace=theirs.menace + _A_POWER)
        return self.blows(one, foe), theirs

    def _blows(self, one: Combatant, foe: Combatant) -> Blows:
        best = max((self._routine(one, foe, each) for each in arming.open_routines(one)), key=lambda each: each.menace)
        at_a_distance = max((self._power(power, one, foe) for power in one.sheet.powers), default=0.0)
        return best._replace(menace=best.menace + at_a_distance)

    def _routine(self, one: Combatant, foe: Combatant, attack: Attack) -> Blows:
        hits = damage = riders = 0.0
        for means in () if any(mark.cannot_attack for mark in one.marks) else blows_of(self.state, one, attack, [foe]):
            blow = foreseen(self.state, Blow(one, foe, arm_for(one, means), attack))
            if self.ruleset.against_blow(blow) or self.ruleset.turns_aside(blow):
                continue
            odds = self.ruleset.odds(blow, on_any_hit(self.state, blow), False)
            hit = float(odds.hit)
            hits += hit
            if odds.damage is not None:
                damage += hit * _mean_damage(odds.damage)
            riders += hit * sum(self._power(power, one, foe) for power in blow.arm.powers)
            riders += hit * sum(harm_of(rule, one, foe) for rule in abilities.after_a_hit(self.state, blow))
        return Blows(hits, damage / hits if hits else 0.0, damage + riders, riders, attack)

    def _power(self, power: Power, one: Combatant, foe: Combatant) -> float:
        if not (power.effect and powers.can_harm(power, one, foe)):
            return 0.0
        return _A_POWER * _as_float(reach.chance(self.state, power.effect, foe, one))


def _as_float(chance: Fraction | str | None) -> float:
    """Return the chance as a float, or 0 if the rules gave a reason why there is none."""
    return float(chance) if isinstance(chance, Fraction) else 0.0
