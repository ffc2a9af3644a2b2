"""Handles Action Points, which are rolled each turn, are spent on attacks, and set the order of play."""

from itertools import groupby

from ledger.core.decision import Decision, amount_of
from ledger.core.dice_supply import Ask
from ledger.game.action_points import PointsGained, PointsSpent
from ledger.game.rounds import InitiativeRolled, OrderSet
from ledger.model.combatant import Combatant
from ledger.model.rulebook import OldeRules
from ledger.rulesets.olde import stats


def roll(decision: Decision, rules: OldeRules, able: list[Combatant]) -> None:
    """Roll each combatant's Action Points for the turn, and set the order of play."""
    for one in able:
        rolled = decision.ask(Ask("initiative", one.id, one.name, stats.effect_dice(rules, stats.finesse(rules, one))))
        decision.emit(InitiativeRolled(one.id, rolled.id, (), amount_of(rolled)))
        decision.emit(PointsGained(one.id, amount_of(rolled)))
    _set_order(decision, rules, {one.id for one in able})


def spend(decision: Decision, rules: OldeRules, one: Combatant, kind: str) -> None:
    """Spend the points for one kind of attack, and put the order of play right afterwards."""
    cost, in_turn = rules.attacks[kind], decision.state.round.number > 0
    if in_turn and cost.points > one.points:
        decision.note(f"{one.name} has {one.points} Action Points left, and that attack costs {cost.points}.")
    decision.emit(PointsSpent(one.id, kind, min(cost.points, one.points), cost.defense))
    if in_turn:
        _set_order(decision, rules, {who for step in decision.state.round.order for who in step})


def give_up(decision: Decision, rules: OldeRules, one: Combatant) -> None:
    """Spend all the points that they have left, on nothing."""
    decision.emit(PointsSpent(one.id, "pass", one.points, 0))
    _set_order(decision, rules, {who for step in decision.state.round.order for who in step})


def _set_order(decision: Decision, rules: OldeRules, ordered: set[str]) -> None:
    """Order these combatants by Action Points and then Finesse, and record the order if it has changed."""

    def rank(one: Combatant) -> tuple[int, int]:
        return -one.points, -stats.finesse(rules, one)

    ranked = sorted((one for one in decision.state.on_stage.values() if one.id in ordered), key=rank)
    steps = tuple(tuple(one.id for one in step) for _, step in groupby(ranked, key=rank))
    if steps != decision.state.round.order:
        decision.emit(OrderSet(steps))
