"""Fires the rules that someone bears when one of their moments comes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, partial
from pkgutil import resolve_name
from typing import Any, NamedTuple

from msgspec.structs import replace

from ledger.core.blow import BlowInHand
from ledger.core.decision import Decision, NotApplied, amount_of
from ledger.core.dice_supply import Ask
from ledger.core.rolls import Rolled
from ledger.core.sides import enemies_of
from ledger.dice.notation import parse
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import Combatant
from ledger.model.facts import Amount, Passes, Roll
from ledger.model.rulings import parts
from ledger.model.standing import Adjust, Branch, Change, ForEach, Moment, RollOnTable, Step, Whom
from ledger.model.words import listed
from ledger.standing import chances
from ledger.standing.asking import friends
from ledger.standing.bearing import Borne, as_borne, bears_any, borne_at, circumstances_in
from ledger.standing.choices import is_chosen
from ledger.standing.events import Outcome, RuleTried, TableRolled
from ledger.standing.facts import first_that_fails, holds, value_of
from ledger.standing.forecast import change_for
from ledger.standing.shapes import ATTACK_DIE, changes_a_figure, shape_of
from ledger.standing.situation import Situation, of_the_blow
from ledger.standing.uses import is_used_up

_BEFORE_A_ROLL: tuple[Moment, ...] = ("attack", "attacked", "hit", "hurt", "check", "cast", "healed")
"""At these moments a rule changes its figures at once, and does the rest when the roll or the damage is done."""
_AFTER_THE_DICE: tuple[Moment, ...] = ("hurt", "down", "after hit", "blow over", "blow taken", "use", "fight end")
_CERTAIN = Fraction(1)


class Fired(NamedTuple):
    """What the rules of one moment leave for whoever called on them."""

    changes: tuple[Change, ...] = ()
    later: tuple[Callable[[], None], ...] = ()

    def finish(self) -> None:
        """Do what the rules put off."""
        for step in self.later:
            step()


NOTHING = Fired()


def fire(
    decision: Decision,
    moment: Moment,
    bearer: Combatant,
    other: Combatant | None = None,
    in_hand: BlowInHand | None = None,
    only: Callable[[Borne, list[Change]], object] | None = None,
    **details: Any,
) -> Fired:
    """Try each rule that the bearer has for this moment. `details` are more fields of the Situation.

    `only` is asked about each in turn, with the changes that have been made so far.
    """
    state, given = decision.state, decision.remarks.given
    parties = (bearer, other) if other else (bearer,)
    blow = in_hand.blow if in_hand else None
    if not bears_any(state, given, *parties) or not (borne := borne_at(state.rules, bearer, moment, blow)):
        return NOTHING
    now = _situation(decision, moment, bearer, other, of_the_blow(in_hand) | details if in_hand else details)
    changes: list[Change] = []
    later: list[Callable[[], None]] = []
    for each in borne:
        if only and not only(each, changes):
            continue
        if now.state is not decision.state:
            now = refreshed(now, decision)
        if _could_fire(decision, each, own := as_borne(now, each)):
            Firing(decision, each, own, changes, later).attempt()
    return Fired(tuple(changes), tuple(later))


def count_as_missed(
    decision: Decision, moment: Moment, bearer: Combatant, other: Combatant, in_hand: BlowInHand
) -> None:
    """Record a failed try for each rule that reads the attack die, of a moment that the blow never came to."""
    if in_hand.check is None or in_hand.rolls.natural is None:
        return
    now = None
    for borne in borne_at(decision.state.rules, bearer, moment, in_hand.blow):
        if borne.mark is None and not shape_of(borne.rule).asks.isdisjoint(ATTACK_DIE):
            now = now or _situation(decision, moment, bearer, other, of_the_blow(in_hand))
            if _could_fire(decision, borne, now) and (chance := chances.chance_of(borne.rule, now)):
                Firing(decision, borne, now).record("failed", chance)


def with_dice_rolled(decision: Decision, changes: Iterable[Change], purpose: str, roller: Combatant) -> list[Change]:
    """Return the changes, with any that are dice rolled."""

    def rolled(change: Change) -> Change:
        roll = decision.roll(purpose, roller, parse(change.dice))
        return replace(change, amount=amount_of(roll), roll=roll.id)

    return [rolled(change) if change.dice else change for change in changes]


def refreshed(now: Situation, decision: Decision) -> Situation:
    """Return the situation with both parties as they are now."""
    cast = decision.state.on_stage
    other = now.other and cast.get(now.other.id, now.other)
    return replace(now, state=decision.state, bearer=cast.get(now.bearer.id, now.bearer), other=other)


def _situation(
    decision: Decision, moment: Moment, bearer: Combatant, other: Combatant | None, details: dict[str, Any]
) -> Situation:
    given, blows = decision.remarks.given, decision.trail.blows
    return Situation(decision.state, moment, bearer, other, given, blows=blows, **details)


def _could_fire(decision: Decision, borne: Borne, now: Situation) -> bool:
    """Return True if nothing but the dice stands in the rule's way. Otherwise keep the reason, for `explain`."""
    rule, trail = borne.rule, decision.trail
    if trail.firing and rule.limit is None and (borne.name, borne.part) in trail.firing:
        return False
    failing = first_that_fails(shape_of(rule).settled, now)
    if failing is None and not (rule.limit and is_used_up(now.state, now.bearer, borne)):
        return True
    if borne.mark is None and not (borne.is_an_ability and circumstances_in(rule)):
        trail.not_applied.append(NotApplied(borne.name, rule, now.bearer.id, failing))
    return False


class Firing:
    """One rule at work, for one bearer at one moment."""

    def __init__(
        self,
        decision: Decision,
        borne: Borne,
        now: Situation,
        changes: list[Change] | None = None,
        later: list[Callable[[], None]] | None = None,
    ) -> None:
        self.decision, self.borne, self.now = decision, borne, now
        self.changes = [] if changes is None else changes
        self.later = [] if later is None else later
        self._part = decision.part

    def attempt(self) -> None:
        """Fire the rule if the dice and its bearer's choice allow, and record the try."""
        rule, shape, chance = self.borne.rule, shape_of(self.borne.rule), _CERTAIN
        if shape.chancy or "natural" in shape.reads:
            if (unknown := self._settle_announced_dice()) is not None:
                if unknown:
                    self.record("unknown", None)
                return
            chance = chances.chance_of(rule, self.now) if self.borne.mark is None else _CERTAIN
            if not self.facts_hold():
                if chance:
                    self.record("failed", chance)
                return
        if rule.may and not is_chosen(self.decision, self.borne, self.now):
            self.record("declined", chance)
            return
        self.record("fired", chance)
        for step in rule.steps:
            if type(step) is Adjust and type(step.amount) is int:
                self.changes.append(change_for(self.borne, step, self.now))
            elif rule.when in _BEFORE_A_ROLL and not changes_a_figure(step):
                self.later.append(partial(self.carry_out, (step,), True))
            else:
                self.carry_out((step,))

    def facts_hold(self) -> bool:
        """Return True if the facts that depend on dice hold, making any rolls that they take."""
        shape = shape_of(self.borne.rule)
        if first_that_fails(shape.on_the_dice, self.now) is not None:
            return False
        if not shape.tests:
            return True
        with self._at_work(is_late=False):
            return all(holds(fact, self.now, self.passes) for fact in shape.tests)

    def record(self, outcome: Outcome, chance: Fraction | None) -> None:
        """Emit the try. A mark's rule has no record of its own, unless its uses are counted."""
        borne, now = self.borne, self.now
        per = borne.rule.limit.per if borne.rule.limit and outcome == "fired" else None
        if borne.mark is None or per:
            other, weapon = now.other.id if now.other else None, now.blow.arm.name if now.blow else None
            stored = None if chance is None else parts(chance)
            tried = RuleTried(borne.name, borne.part, now.bearer.id, other, weapon, outcome, stored, per)
            self.decision.emit(replace(tried, ability=True) if borne.is_an_ability else tried)

    def carry_out(self, steps: tuple[Step, ...], is_late: bool = False) -> None:
        """Take the steps in order. They are late if they were put off until the blow's own dice were rolled."""
        with self._at_work(is_late):
            self._take(steps)

    def amount(self, amount: Amount | None, purpose: str, roller: Combatant | None = None) -> int:
        """Return an amount, rolling any dice in it."""
        if amount is None:
            return 0
        one = roller or self.now.bearer

        def roll(dice: Roll) -> int:
            return amount_of(self.decision.ask(Ask(purpose, one.id, one.name, parse(dice.dice))))

        return value_of(amount, self.now, roll) or 0

    def those_meant(self, whom: Whom, one: Combatant) -> list[Combatant]:
        """Return whom the word stands for, from that one's side. Friends and foes are those in plain sight."""
        if whom in ("self", "other"):
            other = self.now.other if one.id == self.now.bearer.id else self.now.bearer
            return [one] if whom == "self" else [other] if other else []
        own = friends(self.decision.state, one) if "foe" not in whom else []
        against = enemies_of(self.decision.state, one) if "friend" not in whom else []
        group = [each for each in (*own, *against) if one.sheet.secret or not each.sheet.secret]
        if not whom.startswith("random") or len(group) < 2:
            return group
        return [group[(self.amount(Roll(f"1d{len(group)}"), "pick", one) - 1) % len(group)]]

    def _take(self, steps: tuple[Step, ...]) -> None:
        for step in steps:
            if self.now.state is not self.decision.state:
                self.now = refreshed(self.now, self.decision)
            began = len(self.decision.events)
            if isinstance(step, Adjust):
                self.changes.append(change_for(self.borne, step, self.now))
            elif isinstance(step, Branch):
                self._take(step.then if holds(step.fact, self.now, self.passes) else step.otherwise)
            elif isinstance(step, RollOnTable):
                self._roll_on(step)
            elif isinstance(step, ForEach):
                self._take_for_each(step)
            else:
                _deeds().carry_out(self, step)
                self._keep_the_roll(began)

    def _take_for_each(self, group: ForEach) -> None:
        other = self.now.other
        for one in self.those_meant(group.whom, self.now.bearer):
            self.now = replace(self.now, other=self.decision.who(one.id))
            self._take(group.steps)
        self.now = refreshed(replace(self.now, other=other), self.decision)

    def _roll_on(self, table: RollOnTable) -> None:
        began, total = len(self.decision.events), self.amount(table.amount, "table")
        roll = self._keep_the_roll(began)
        self.now = replace(self.now, last_roll=total)
        self.decision.emit(
            TableRolled(self.borne.name, self.borne.part, self.now.bearer.id, roll.id if roll else None, total)
        )
        if table.rows:
            self._take(next((row for row in table.rows if total <= row.high), table.rows[-1]).steps)

    def passes(self, test: Passes) -> bool:
        return bool(_rolls().passes(self, test))

    def _keep_the_roll(self, began: int) -> Rolled | None:
        """Make the first roll since that event the one that `last roll` means, and return it."""
        roll = next((each for each in self.decision.events[began:] if isinstance(each, Rolled)), None)
        if roll:
            self.now = replace(self.now, last_roll=roll.total)
        return roll

    def _settle_announced_dice(self) -> bool | None:
        """Deal with a die that the rule reads, and whose face was not given.

        Return None if the rule can be ruled all the same, and otherwise whether it might have fired.
        """
        now, shape = self.now, shape_of(self.borne.rule)
        if "damage dice" in shape.reads and now.plan and now.plan.dice is not None and now.rolls.shown is None:
            return chances.could_hold_on_some_damage(shape.chancy, now)
        if "natural" not in shape.reads or now.attack is None or now.rolls.natural is not None:
            return None
        faces = chances.possible_faces(now.attack, bool(now.rolls.hit))
        ways = (replace(now.rolls, natural=face.natural, margin=face.margin) for face in faces)
        return any(chances.chance_as_rolled(shape.chancy, replace(now, rolls=rolls)) for rolls in ways)

    def _may_take_bare_faces(self, is_late: bool) -> bool:
        """Return True if no face that was typed in order can be meant for the action's own dice.

        Players often throw damage along with the d20. After a miss, that spare die is not meant for a rule.
        """
        if self.now.moment == "met" or (self.now.blow and not self.now.rolls.hit):
            return False
        return is_late or self.now.moment in _AFTER_THE_DICE

    @contextmanager
    def _at_work(self, is_late: bool) -> Iterator[None]:
        """Give the rule's rolls a part of their own, and keep it from firing again as its own consequence."""
        decision, borne, trail = self.decision, self.borne, self.decision.trail
        trail.set_off += bool(trail.firing)
        if trail.set_off > limits.RULES_SET_OFF or len(trail.firing) >= limits.RULE_CHAIN:
            names = listed([*dict.fromkeys(name for name, _ in trail.firing)], most=5)
            raise Refusal(
                f"Rules set each other off too often in one action: {names}.", "Give one a lower limit, or remove it."
            )
        was = decision.part, decision.takes_bare
        decision.part = replace(self._part, means=borne.name)
        decision.takes_bare = was[1] and self._may_take_bare_faces(is_late)
        trail.firing.append((borne.name, borne.part))
        try:
            yield
        finally:
            trail.firing.pop()
            decision.part, decision.takes_bare = was


# Deeds and rolls are named and not imported, since they are built on the features, which call on this module.
@cache
def _deeds() -> Any:
    return resolve_name("ledger.game.standing.deeds")


@cache
def _rolls() -> Any:
    return resolve_name("ledger.game.standing.rolls")
