"""How fast the party moves."""

from ledger.core.load import load_of
from ledger.declaring.parameters import Between, option
from ledger.game.days import living_party
from ledger.kernel.refusal import Refusal
from ledger.model.state import State

USUAL_SPEED = 120
"""In feet a turn."""
SPEED = Between(1, 1000)

speed_option = option("--speed", type=SPEED, metavar="MV", help="The party's movement rate this time, as on horses.")


def party_speed(state: State) -> int:
    """Return the movement rate of the party, which is that of its slowest. Refuse if a load holds one of them."""
    rates = {one.name: load.rate for one in living_party(state) if (load := load_of(state.rules, one))}
    if stuck := [name for name, rate in rates.items() if not rate]:
        raise Refusal(
            f"{stuck[0]} carries too much to move.", "Lighten the load, or give the party's rate with --speed."
        )
    return min(rates.values(), default=USUAL_SPEED)
