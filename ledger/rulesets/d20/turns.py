"""Judges whose turn it is: who acts out of turn, and who still strikes as they fall."""

from ledger.model.combatant import Combatant
from ledger.model.rulebook import D20Rules
from ledger.model.state import State
from ledger.model.words import listed
from ledger.rulesets.d20 import pole


def _step_of(state: State, who: str) -> int | None:
    """Return the combatant's position in this round's order, or None if they have none."""
    return next((at for at, step in enumerate(state.round.order) if who in step), None)


def strikes_while_falling(rules: D20Rules, state: State, one: Combatant) -> bool:
    """Return True if someone who has just fallen may still attack.

    Tied sides act together, so one who falls in that step still makes that step's attack.
    """
    now, at = state.round, _step_of(state, one.id)
    if at is None or one.id in now.acted or one.id not in now.felled_by:
        return False
    rivals = [other for who in now.order[at] if (other := state.on_stage.get(who)) and other.side != one.side]
    by = now.felled_by[one.id]
    together = any(by is None or (other.id == by and not pole.outreaches(rules, other, one)) for other in rivals)
    return together and not _play_has_passed(rules, state, at)


def turn_is_over(rules: D20Rules, state: State, one: Combatant) -> bool:
    """Return True if the combatant has acted this round, has been passed over, or is not in its order."""
    at = _step_of(state, one.id)
    return at is None or one.id in state.round.acted or _play_has_passed(rules, state, at)


def _play_has_passed(rules: D20Rules, state: State, at: int) -> bool:
    """Return True if someone later in the order has acted. A pole weapon's early strike does not count."""
    now = state.round
    later = (who for step in now.order[at + 1 :] for who in now.acted.intersection(step) if who in state.on_stage)
    return not all(pole.holds_pole(rules, state.on_stage[who]) for who in later)


def out_of_turn(rules: D20Rules, state: State, one: Combatant, target: Combatant) -> str | None:
    """Return a note for the GM if this attack is out of turn, or else None."""
    now = state.round
    if not now.number:
        return None
    if one.id in now.acted:
        return f"{one.name} has already acted this round."
    at = _step_of(state, one.id)
    if at is None:
        return f"{one.name} is not in this round's order."
    ready = target.fighting and target.id not in now.acted and target.id not in now.sitting_out
    if ready and pole.outreaches(rules, target, one):
        return f"{target.name}'s {target.hands.main} strikes before {one.name}."
    begun = not now.acted.isdisjoint(now.order[at])
    if begun or pole.outreaches(rules, one, target):
        return None
    # Many a turn goes on something that is not logged, so only a step that nobody has begun counts as skipped.
    skipped = [
        other.name
        for step in now.order[:at]
        if now.acted.isdisjoint(step)
        for who in step
        if (other := state.on_stage.get(who)) and other.fighting
    ]
    return f"{one.name} acts out of turn, ahead of {listed(skipped, most=3)}." if skipped else None
