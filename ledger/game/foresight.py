"""Finds out beforehand whether a command would be refused, so that it need not be offered."""

from ledger.core.command import GameCommand
from ledger.core.decision import NO_REMARKS
from ledger.core.dice_supply import DiceSupply, MissingRoll
from ledger.game.deciding import decide
from ledger.kernel.events import Remarks
from ledger.kernel.refusal import Refusal
from ledger.model.state import State


def sure_refusal(state: State, command: GameCommand, remarks: Remarks = NO_REMARKS) -> Refusal | None:
    """Return the refusal that the command meets with low dice and with high, or None if it might be allowed."""
    found = None
    # A die's very highest face might explode for ever.
    for dice in (
        DiceSupply("", tool=lambda roll, die, sides: 1),
        DiceSupply("", tool=lambda roll, die, sides: max(1, sides - 1)),
    ):
        try:
            decide(state, command, dice, 0, remarks)
        except MissingRoll:
            return None
        except Refusal as refusal:
            found = refusal
        else:
            return None
    return found
