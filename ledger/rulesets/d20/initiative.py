"""Rolls initiative and sets the order of play."""

from collections.abc import Mapping
from itertools import groupby

from ledger.core.changes import last_set, summed_terms
from ledger.core.decision import Decision, amount_of
from ledger.core.dice_supply import Ask
from ledger.core.rolls import Rolled
from ledger.dice.formula import D6
from ledger.game.rounds import InitiativeRolled, OrderSet
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.rulebook import D20Rules
from ledger.model.rulings import Modifier, modifiers, total_of
from ledger.model.standing import Change
from ledger.model.tables import by_score
from ledger.rulesets.d20.lookups import weapon_of


def is_slow(rules: D20Rules, one: Combatant) -> bool:
    """Return True if the combatant's weapon makes them act last in the round."""
    weapon = weapon_of(rules, one.hands.main)
    if weapon is None:
        return False
    if weapon.hands == 2 and weapon.use != "missile":
        return rules.base.slow_weapons or rules.settings.damage == "hands"
    return rules.base.slow_weapons and "slow" in weapon.traits


def roll(decision: Decision, rules: D20Rules, able: list[Combatant], changes: Mapping[Id, tuple[Change, ...]]) -> None:
    """Roll for each side or each combatant, and record the order. Those with slow weapons follow all the others.

    Under side initiative, one with a bonus of their own acts as if their side's die had shown that much more.
    """
    by_side = rules.settings.initiative == "side"
    rollers = {one.id: one.side if by_side else one.id for one in able}
    bonuses = {who: summed_terms("initiative", 0, own) for who, own in changes.items()}
    ranks = _ranked(decision, rules, {roller: roller for roller in rollers.values()}, {} if by_side else bonuses)
    first_totals = dict(reversed(decision.state.round.initiative))
    rank_of = {roller: at for at, rank in enumerate(ranks) for roller in rank}

    def place(one: Combatant) -> tuple[int, int, int]:
        order, roller = last_set("order", changes.get(one.id, ())), rollers[one.id]
        total = first_totals[roller] + (total_of(bonuses.get(one.id, ())) if by_side else 0)
        return (
            order.amount if order else is_slow(rules, one),
            -total,
            rank_of[roller] if rules.settings.ties == "reroll" else 0,
        )

    places = {one.id: place(one) for one in able}
    steps = groupby(sorted(places, key=places.__getitem__), key=places.get)
    decision.emit(OrderSet(tuple(tuple(step) for _, step in steps)))


def _ranked(
    decision: Decision, rules: D20Rules, dice: dict[str, str], bonuses: Mapping[Id, tuple[Modifier, ...]]
) -> list[list[str]]:
    """Roll, and return the rollers from highest to lowest, with those who tie in one list.

    `dice` maps each roller to a key for their die. Rollers with the same key share one roll.
    """
    rolls: dict[str, Rolled] = {}
    totals = {}
    for roller, die in dice.items():
        one = decision.state.on_stage.get(roller) if rules.settings.initiative == "individual" else None
        if die not in rolls:
            rolls[die] = decision.ask(Ask("initiative", roller, one.name if one else roller, D6))
        totals[roller] = _total(decision, rules, roller, one, rolls[die], bonuses.get(roller, ()))
    ordered = sorted(dice, key=lambda roller: -totals[roller])
    ranks = [list(tied) for _, tied in groupby(ordered, key=totals.get)]
    if rules.settings.ties == "simultaneous":
        return ranks
    # Those who shared a die stay together: they roll again only against others, and again with one die.
    ties = [{roller: rolls[dice[roller]].id for roller in tied} for tied in ranks]
    untied = []
    for tie in ties:
        if len(set(tie.values())) > 1:
            untied += _ranked(decision, rules, tie, bonuses)
        else:
            untied.append(list(tie))
    return untied


def _total(
    decision: Decision, rules: D20Rules, roller: str, one: Combatant | None, rolled: Rolled, bonus: tuple[Modifier, ...]
) -> int:
    """Record one roller's initiative, and return its total."""
    quick = by_score(rules.base.dexterity_initiative, one.sheet.dexterity) if one and rolled.faces else 0
    terms = modifiers(dexterity=quick) + (bonus if rolled.faces else ())
    total = amount_of(rolled) + total_of(terms)
    decision.emit(InitiativeRolled(roller, rolled.id, terms, total))
    return total
