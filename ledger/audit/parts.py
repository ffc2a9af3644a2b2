"""Finds out which blow, target or condition each recorded roll was for."""

from contextlib import suppress

from ledger.core.dice_supply import DiceSupply, Part
from ledger.core.rolls import rolls_of
from ledger.core.transition import GameTransition
from ledger.game.deciding import decide_again
from ledger.kernel.refusal import Refusal


def parts_of(step: GameTransition) -> list[Part] | None:
    """Return the part of the action that each of its rolls belongs to.

    The log does not store this, so the action is decided again. None if today's rules would ask for other rolls.
    """
    version, rolls = step.version, rolls_of(step.version)
    dice = DiceSupply("", recorded=rolls)
    with suppress(Refusal):
        decide_again(step.before, version, dice)
    if [(ask.purpose, ask.roller) for ask in dice.asked] != [(roll.purpose, roll.roller) for roll in rolls]:
        return None
    return [ask.part for ask in dice.asked]
