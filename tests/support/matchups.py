"""Makes varied duels, to check that `simulate` agrees with the exact figure."""

from random import Random

from analytics.balance.duels.duel import duel_state
from analytics.balance.duels.game import Game
from analytics.balance.duels.tactics import NAMED
from analytics.balance.fights.matchups import Matchup
from analytics.balance.fights.simulation import simulate
from analytics.intervals import wilson
from tests.support.table import Table

_RULES = [
    ("house",),
    ("house", "pickup=distance", "weight=heavier"),
    ("house", "bleeding=lose-round", "ties=reroll", "breakage_scale=900"),
    ("bx", "damage=variable", "initiative=individual"),
    ("odd-renaissance",),
    ("whitebox", "two_weapons=natural20"),
]
_ARMS = ["sword --offhand shield", "mace", "spear", "halberd", '"battle axe" --carry dagger', "sword --offhand dagger"]
_MONSTERS = ["orc", "ghoul", "wolf", "troll", "skeleton", "ogre"]


def matchup(seed, most_hp):
    chance = Random(seed)

    def fighter(name):
        gear = f"--armor {chance.choice(['leather', 'chain'])} --wield {chance.choice(_ARMS)}"
        return f"add {name} --class fighter --level 3 --dex 14 --hp {chance.randint(3, most_hp)} {gear}"

    monster = f"meet {chance.choice(_MONSTERS)} --as Bob --hp {chance.randint(3, most_hp)}"
    table = Table(*_RULES[seed % len(_RULES)], given=f"{fighter('Ann')}\n{chance.choice([monster, fighter('Bob')])}")
    return duel_state(table.state, ("Ann", "Bob")), chance.choices(["damage", "damage", "disarm", "break"], k=2)


def compared(seed, runs, most_hp):
    """Return the first fighter's exact chance with fixed tactics, the simulated interval, and what best play adds."""
    state, names = matchup(seed, most_hp)
    game, (mine, theirs) = Game(state), (NAMED[name] for name in names)
    exact = game.solve((mine, theirs))
    (trial,) = simulate([Matchup("today", dict(zip(("party", "foes"), names, strict=True)), state)], runs, seed)
    gain = game.solve((NAMED["best"], theirs)).score - exact.score
    return exact.wins[0], wilson(trial.wins["party"], trial.runs), gain
