"""Finds out beforehand whether a command would be refused, so that it need not be offered."""

from ledger.core.command import GameCommand
from ledger.core.dice_supply import DiceSupply, MissingRoll
from ledger.game.deciding import decide
from ledger.kernel.refusal import Refusal
from ledger.model.state import State


def sure_refusal(state: State, command: GameCommand) -> str:
    """Return the cause for which the command is refused with low dice and with high, or "" if it might be allowed."""
    cause = ""
    # A die's very highest face might explode for ever.
    for dice in (
        DiceSupply("", tool=lambda roll, die, sides: 1),
        DiceSupply("", tool=lambda roll, die, sides: max(1, sides - 1)),
    ):
        try:
            decide(state, command, dice, 0)
        except MissingRoll:
            return ""
        except Refusal as refusal:
            cause = refusal.cause
        else:
            return ""
    return cause
