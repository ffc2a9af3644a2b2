"""`duel` and `simulate` agree under each rule of the library."""

import pytest

from analytics.balance.duels.duel import duel_state
from analytics.balance.duels.game import Game
from analytics.balance.duels.tactics import NAMED
from analytics.balance.fights.matchups import Matchup
from analytics.balance.fights.simulation import simulate
from ledger.readers.rules import library
from tests.support.sizes import sized
from tests.support.table import Table

RUNS = sized(250, 20_000)
ANN = "--class fighter --level 2 --hp 5 --armor chain --wield sword --offhand shield"
BOB = "--class thief --level 2 --hp 5 --side foes --armor leather --wield mace"
SET_UP = {
    "helmet-stops-a-critical": "set Ann helm=on",
    "firing-into-melee": "wield Ann shortbow\ncircumstance into Ann",
    "crossbows-reload": "wield Ann crossbow",
    "the-d30": "circumstance d30 Ann",
    "manoeuvre-or-damage": "circumstance stunt Ann",
    "slow-weapons-open-the-fight": 'wield Ann "two-handed sword"',
    "spear-set-against-a-charge": "wield Ann spear\ncircumstance braced Ann",
    "weapon-effects-on-a-19": "wield Ann handaxe",
    "two-handed-knockdown": 'wield Ann "two-handed sword"',
    "only-fighters-get-better-at-hitting": "set Bob level=9",
    "a-bigger-die-at-level-15": "set Ann level=15 thac0=19",
    "axes-at-2d4": "rules set damage=variable\nwield Ann handaxe",
}
"""What it takes for a rule to come into play."""
TOO_MANY_POSITIONS = {"fumble-table", "weapon-notches", "death-and-dismemberment"}
"""`duel` simulates these, and says so."""


SOLVED = [name for name in library.names() if name not in TOO_MANY_POSITIONS]


@pytest.mark.parametrize("name", sized(SOLVED[::4], SOLVED))
def test_duel_and_simulate_agree(name):
    table = Table("bx", given=f"rules add {name}\nadd Ann {ANN}\nadd Bob {BOB}\n{SET_UP.get(name, '')}")
    state = duel_state(table.state, ("Ann", "Bob"))
    exact = Game(state).solve((NAMED["damage"], NAMED["damage"])).wins[0]
    (trial,) = simulate([Matchup("today", {"party": "damage", "foes": "damage"}, state)], RUNS, 1)
    standard_error = (exact * (1 - exact) / RUNS) ** 0.5
    assert trial.wins["party"] / RUNS == pytest.approx(exact, abs=3.5 * standard_error + 1e-9)
