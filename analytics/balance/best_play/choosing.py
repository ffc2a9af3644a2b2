"""Chooses whom to strike, how, and whether something else is worth more. Worth is counted in foes' hit points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from analytics.balance import abilities
from analytics.balance.best_play import magic
from analytics.balance.best_play.appraisal import Appraisal, harm_of, to_fell
from analytics.balance.best_play.magic import ValuedCommand
from ledger.core.command import GameCommand
from ledger.core.sides import rivals_of
from ledger.game.bleeding import Bandage
from ledger.game.hands.wield import Wield
from ledger.game.standing.offered import UseRule, why_not
from ledger.game.turning import TurnUndead
from ledger.model.attack import Choice
from ledger.model.combatant import Combatant, Hands
from ledger.model.details import Grasp
from ledger.model.ids import Id
from ledger.model.state import State

_LITTLE = 0.05
"""This stands in for no damage at all, to avoid dividing by zero."""
_NOT_YET_ACTED = 1.2
"""A foe who has yet to act is this much more urgent, since felling them saves this round's blow too."""


class Outlook(NamedTuple):
    """An estimate of how the fight stands for one side."""

    exchange: float
    """How many of the foes' hit points the side takes for each one that it loses."""
    rounds: float
    """How many rounds will pass before one side is beaten."""
    dealt: float
    """The harm that the side does in a round."""


class BestPlay:
    """Makes the choices of the "best" tactic during one fight."""

    def __init__(self, appraisal: Appraisal) -> None:
        self.appraisal = appraisal
        self._maneuvers = appraisal.ruleset.maneuvers()
        self._outlooks: dict[tuple[str, int], Outlook] = {}
        self._have_turned: set[Id] = set()

    def ranked(self, state: State, one: Combatant, foes: Sequence[Combatant]) -> list[Combatant]:
        """Sort the foes, starting with the one whose threat can be ended soonest."""
        urgency = {}
        for foe, (mine, theirs) in zip(foes, self.appraisal.traded(one, foes), strict=True):
            ended = (theirs.menace + _LITTLE) * mine.share_of(foe)
            urgency[foe.id] = ended * (1 if foe.id in state.round.acted else _NOT_YET_ACTED)
        return sorted(foes, key=lambda foe: urgency[foe.id], reverse=True)

    def instead_of_attacking(
        self, state: State, one: Combatant, target: Combatant, may_bandage: bool = True
    ) -> GameCommand | None:
        """Return a spell, a turning, an action or a bandaging that is worth more than attacking, or None."""
        if not one.fighting:
            return None
        options = [*self._bandaging(state, one)] if may_bandage else []
        if not (options := [*options, *self._magic(state, one), *self._actions(state, one, target)]):
            return None
        best, mine = max(options, key=lambda option: option.worth), self.appraisal.blows(one, target)
        if best.worth <= mine.hits * min(mine.damage, to_fell(target)) + mine.riders:
            return None
        if isinstance(best.command, TurnUndead):
            self._have_turned.add(one.id)
        return best.command

    def weapon_that_can_hurt(self, one: Combatant, target: Combatant) -> Wield | None:
        """Return a command to draw a weapon that can hurt the target, if the one in hand cannot."""
        if one.fighting and one.hands.carried and not self.appraisal.blows(one, target).menace:
            for item in one.hands.carried:
                is_weapon = item.name in self.appraisal.state.rules.weapons
                if is_weapon and self.appraisal.blows(replace(one, hands=Hands(item)), target).menace:
                    return Wield(one.id, Grasp(item))
        return None

    def use_of_a_hit(self, state: State, one: Combatant, foe: Combatant) -> Choice:
        """Choose whether a hit on this foe should do damage, disarm or break."""
        mine = self.appraisal.blows(one, foe)
        if not (self._maneuvers and one.hands.main and foe.hands.main) or to_fell(foe) <= mine.damage:
            return "damage"
        outlook, armed = self._outlook(state, one), self.appraisal.blows(foe, one).menace
        # No manoeuvre could be worth more than all the harm that he has left to do.
        lasts = to_fell(foe) / outlook.dealt
        if armed * max(1, lasts) * outlook.exchange <= mine.damage:
            return "damage"
        weapons = state.rules.weapons
        spare = next((item for item in (foe.hands.offhand, *foe.hands.carried) if item and item.name in weapons), None)
        lost = armed - self.appraisal.blows(replace(foe, hands=Hands(spare)), one).menace
        spared = {"break": lost * lasts, "disarm": lost * lasts if spare else armed}
        worths: dict[Choice, float] = {"damage": mine.damage}
        for each in self._maneuvers:
            worths[each] = self.appraisal.maneuver(one, foe, each) * spared[each] * outlook.exchange
        return max(worths, key=worths.__getitem__)

    def _bandaging(self, state: State, one: Combatant) -> Iterator[ValuedCommand]:
        if one.wounds and self.appraisal.ruleset.wounds_bleed_each_round():
            outlook = self._outlook(state, one)
            saved = min(to_fell(one), len(one.wounds) * (outlook.rounds - 1))
            yield ValuedCommand(saved * outlook.exchange, Bandage(one.id))

    def _actions(self, state: State, one: Combatant, target: Combatant) -> Iterator[ValuedCommand]:
        for rule in abilities.actions(one):
            if not why_not(state, one, rule.called, target):
                yield ValuedCommand(harm_of(rule, one, target), UseRule(one.id, rule.called, (target.id,)))

    def _magic(self, state: State, one: Combatant) -> Iterator[ValuedCommand]:
        if magic.has_any(state, one):
            foes = rivals_of(state, one)
            yield from magic.spells(self.appraisal, state, one, foes, self._outlook(state, one).exchange)
            if one.id not in self._have_turned:
                yield from magic.turning_undead(state, one, foes)

    def _outlook(self, state: State, one: Combatant) -> Outlook:
        """Return the outlook for this combatant's side. It is worked out once a round."""
        if (key := (one.side, state.clock)) not in self._outlooks:
            ours = [each for each in state.on_stage.values() if each.side == one.side and each.fighting] or [one]
            theirs = rivals_of(state, one)
            dealt, taken = self._menace(ours, theirs), self._menace(theirs, ours)
            rounds = min(sum(map(to_fell, theirs)) / dealt, sum(map(to_fell, ours)) / taken)
            self._outlooks[key] = Outlook(dealt / taken, rounds, dealt)
        return self._outlooks[key]

    def _menace(self, side: Sequence[Combatant], others: Sequence[Combatant]) -> float:
        """Return the harm that a side does in a round, if its members spread their attacks evenly."""
        pairs = ((one, others[at % len(others)]) for at, one in enumerate(side) if others)
        return sum(self.appraisal.blows(*pair).menace for pair in pairs) + _LITTLE
