"""How fast the party moves."""

from ledger.core.load import load_of
from ledger.declaring.parameters import Between, option
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY
from ledger.model.state import State

USUAL_SPEED = 120
"""In feet a turn."""
SPEED = Between(1, 1000)

speed_option = option("--speed", type=SPEED, metavar="MV", help="The party's movement rate this time, as on horses.")


def party_speed(state: State) -> int:
    """Return the movement rate of the party, which is that of its slowest. Refuse if a load holds one of them."""
    walkers = (one for one in state.on_stage.values() if one.side == PARTY and not one.dead)
    rates = {one.name: load.rate for one in walkers if (load := load_of(state.rules, one))}
    if stuck := [name for name, rate in rates.items() if not rate]:
        raise Refusal(
            f"{stuck[0]} carries too much to move.", "Lighten the load, or give the party's rate with --speed."
        )
    return min(rates.values(), default=USUAL_SPEED)
