"""Handles Action Points, which are rolled each turn, are spent on attacks, and set the order of play."""

from itertools import groupby

from ledger.dice.cup import Ask
from ledger.model.combatant import Combatant
from ledger.model.events import InitiativeRolled, OrderSet, PointsGained, PointsSpent
from ledger.model.rulebook import OldeRules
from ledger.rules.core.scene import Scene, amount_of
from ledger.rules.olde import stats


def roll(scene: Scene, rules: OldeRules, able: list[Combatant]) -> None:
    """Roll each combatant's Action Points for the turn, and set the order of play."""
    for one in able:
        rolled = scene.ask(Ask("initiative", one.id, one.name, stats.effect_dice(rules, stats.finesse(rules, one))))
        scene.emit(InitiativeRolled(one.id, rolled.id, (), amount_of(rolled)))
        scene.emit(PointsGained(one.id, amount_of(rolled)))
    _set_order(scene, rules, {one.id for one in able})


def spend(scene: Scene, rules: OldeRules, one: Combatant, kind: str) -> None:
    """Spend the points for one kind of attack, and put the order of play right afterwards."""
    cost, in_turn = rules.attacks[kind], scene.state.round.number > 0
    if in_turn and cost.points > one.points:
        scene.note(f"{one.name} has {one.points} Action Points left, and that attack costs {cost.points}.")
    scene.emit(PointsSpent(one.id, kind, min(cost.points, one.points), cost.defense))
    if in_turn:
        _set_order(scene, rules, {who for step in scene.state.round.order for who in step})


def _set_order(scene: Scene, rules: OldeRules, ordered: set[str]) -> None:
    """Order these combatants by Action Points and then Finesse, and record the order if it has changed."""

    def rank(one: Combatant) -> tuple[int, int]:
        return -one.points, -stats.finesse(rules, one)

    ranked = sorted((one for one in scene.state.cast.values() if one.id in ordered), key=rank)
    steps = tuple(tuple(one.id for one in step) for _, step in groupby(ranked, key=rank))
    if steps != scene.state.round.order:
        scene.emit(OrderSet(steps))
