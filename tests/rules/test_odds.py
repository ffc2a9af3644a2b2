"""Tests `odds` against every face of the dice run through the real decider, and Dungeons of Olde against icepool."""

import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import icepool
import pytest

from ledger.core.presets import preset
from ledger.core.rolls import Rolled
from ledger.dice.formula import throw
from ledger.game.attack.attempts import ManeuverTried
from ledger.game.attack.blows import Attacked
from ledger.game.bleeding import WoundOpened
from ledger.game.deciding import decide
from ledger.game.harm import KnockedOut
from ledger.kernel.refusal import Refusal
from ledger.model.rulings import Face
from tests.support.sizes import sized
from tests.support.table import Table, of, only

D20_PRESETS = ["house", "bx", "bx-weapons", "odd", "odd-renaissance", "whitebox"]
SETTINGS = ["knockout=on", "bleeding=tick", "disarm=on", "break=on", "weight=heavier", "damage=variable"]
SETTINGS += ["damage=class", "two_weapons=natural20", "two_weapons=styles", "flails_ignore_shields=on", "bow_bonus=on"]
TRAITS = ["undead", "plant", "silver", "magic-only", "incorporeal", "many-headed", "regenerates", *["none"] * 20]
NO_BEARING = ("direction", "distance", "duration", "breakage")


class Walk:
    """Dice that show a given path of faces and then 1s, and note the other paths that could have been taken."""

    def __init__(self, path):
        self.path, self.sides = list(path), []

    def roll(self, ask):
        def draw(sides):
            if ask.purpose in NO_BEARING:
                return Face(sides, sides, "table")
            self.sides.append(sides)
            if len(self.path) < len(self.sides):
                self.path.append(1)
            return Face(sides, self.path[len(self.sides) - 1], "table")

        total, faces = throw(ask.dice, draw)
        return Rolled("x", ask.purpose, ask.roller, str(ask.dice), tuple(faces), total)


def every_way(table, line):
    """Return the chance of each kind of event, over all the ways that the dice can fall."""
    command, chances, paths = table.resolve(line)[1].command, Counter(), [[]]
    while paths:
        walk = Walk(start := paths.pop())
        events = decide(table.state, command, walk, 99).events
        chance = Fraction(1)
        for at, sides in enumerate(walk.sides):
            chance /= sides
            paths += [[*walk.path[:at], face] for face in range(2, sides + 1) if at >= len(start)]
        if only(Attacked, events).ruling.passed:
            chances["hit"] += chance
            chances["knockout"] += chance * bool(of(KnockedOut, events))
            chances["bleed"] += chance * bool(of(WoundOpened, events))
            chances["maneuver"] += chance * any(tried.ruling.passed for tried in of(ManeuverTried, events))
    return chances


def match_up(rules, random):
    table = Table(rules, *random.sample(SETTINGS, random.randint(0, 4)))
    weapons = list(table.state.rules.weapons)
    for name, level in (("A", random.randint(1, 9)), ("B", random.randint(1, 4))):
        kind = random.choice([f"--class fighter --level {level}", f"--class cleric --level {level}", f"--hd {level}"])
        table.do(
            f"add {name} --side {name}s {kind} --hp {random.choice([2, 5, 8, 9, 11, 20])} --str {random.randint(3, 18)}"
            f" --dex {random.randint(3, 18)} --armor {random.choice(['none', 'leather', 'chain', 'plate'])}"
            f' --wield "{random.choice(weapons)}{random.choice(["", "", "", " +1"])}" --trait {random.choice(TRAITS)}'
        )
        with suppress(Refusal):
            table.do(
                f"wield {name} --offhand {random.choice(['dagger', 'dagger', 'rapier', 'shield', 'buckler', 'hat'])}"
            )
    if random.random() < 0.05:
        table.do("mark B asleep --helpless")
    return table, random.choice(["", "", "", "--mod 12", "--ac-mod 3", "--damage-mod 2", "--damage 2d3", "--times 2"])


@pytest.mark.parametrize("rules", D20_PRESETS)
@pytest.mark.parametrize("batch", range(sized(1, 2)))
def test_odds_equal_every_face_run_through_the_decider(rules, batch):
    random, compared = Random(f"{rules}{batch}"), Counter()
    for _ in range(sized(10, 22)):
        table, options = match_up(rules, random)
        odds, struck = table.odds(f"A B {options}"), every_way(table, f"attack A B {options}")
        assert odds["hit"] == float(struck["hit"])
        if not struck["hit"]:
            continue
        for rule in ("knockout", "bleed"):
            assert (odds[rule] or 0) == float(struck[rule] / struck["hit"])
        for rule in ("disarm", "break"):
            if odds[rule] is None:
                assert table.refused(f"attack A B {options} --{rule} 20 20 1 1 1")
            else:
                assert odds[rule] == float(
                    every_way(table, f"attack A B {options} --{rule}")["maneuver"] / struck["hit"]
                )
        compared.update(rule for rule, chance in odds.items() if chance)
    assert len(compared) >= 2


def test_the_second_weapon_landing_first_is_in_the_odds_of_what_follows():
    table = Table(
        "odd-renaissance", given="add A --hd 9 --hp 9 --wield sword --offhand dagger\nadd B --hp 3 --wield sword"
    )
    tried = every_way(table, "attack A B --disarm")
    assert table.odds("A B")["disarm"] == float(tried["maneuver"] / tried["hit"]) != 9 / 20


def exploded(notation):
    count, sides, flat = re.fullmatch(r"(\d+)d(\d+)([-+]\d+)?", notation).groups()
    return int(count) @ icepool.d(int(sides)).explode(depth=30 if int(sides) < 4 else 12) + int(flat or 0)


@pytest.mark.parametrize("seed", range(0, 40, sized(3, 1)))
def test_olde_odds_equal_icepools(seed):
    random, rules = Random(seed), preset("olde")
    brawn, finesse, theirs = random.randint(1, 20), random.randint(1, 20), seed % 20 + 1
    weapon, shield = random.choice(list(rules.weapons)), random.choice(list(rules.offhand))
    kind, training, row = random.choice(list(rules.attacks)), random.randint(0, 3), rules.weapons[weapon]
    table = Table("olde")
    table.do(
        f'add A --brawn {brawn} --finesse {finesse} --hp 9 --wield "{weapon}" --training {row.category}={training}'
    )
    table.do(f"add B --brawn 9 --finesse {theirs} --hp 9 --offhand {shield}")
    bonus = training + rules.attacks[kind].attack - max(0, row.min_one_hand - brawn)
    attack = exploded(rules.stats[str(brawn if row.check == "brawn" else finesse)].check) + bonus
    defense = exploded(rules.stats[str(theirs)].check) + rules.offhand[shield].value
    assert table.odds(f"A B --kind {kind}")["hit"] == pytest.approx(
        float((attack >= defense).probability(True)), abs=1e-6
    )


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("odds brom orc", "damage 1d6+2 STR +1 magic\n"),
        ("odds brom orc --damage-mod -1 --times 2", "damage (1d6+2 STR +1 magic −1 GM)×2\n"),
        ("odds brom orc --with sling", "damage 1d6\n"),
        ("attack brom orc 19 --choose", "then damage (1d6+2 STR +1 magic)"),
    ],
)
def test_the_damage_is_shown_with_its_modifiers(duel, line, said):
    duel.play('set brom str=16\nwield brom "sword +1"')
    assert said in duel(line)


def test_so_is_the_damage_in_dungeons_of_olde(gm):
    gm.play('init --rules olde\nadd Ann --count 2 --brawn 12 --finesse 6 --hp 9 --wield "club +1"')
    assert "!+1 magic +3 GM\n" in gm("odds ann1 ann2 --damage-mod 3")
