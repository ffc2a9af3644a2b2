"""Tests the opposed attack, and each weapon's figures."""

from typing import NamedTuple

import pytest

from ledger.core.rolls import Rolled
from ledger.game.attack.blows import Attacked
from ledger.game.harm import Damaged
from tests.support.table import Table, of, only


class Row(NamedTuple):
    name: str
    check: str
    category: str
    one_hand: int
    two_hands: int | None
    die: int
    size: int


WEAPONS = [
    Row("shortsword", "brawn", "sword", 6, 4, 6, 2),
    Row("broadsword", "brawn", "sword", 8, 6, 8, 3),
    Row("bastard sword", "brawn", "sword", 10, 8, 10, 4),
    Row("greatsword", "brawn", "sword", 12, 10, 12, 4),
    Row("baton", "brawn", "mace", 4, 2, 4, 1),
    Row("club", "brawn", "mace", 6, 4, 6, 2),
    Row("mace", "brawn", "mace", 8, 6, 8, 3),
    Row("warhammer", "brawn", "mace", 10, 8, 10, 4),
    Row("morningstar", "brawn", "mace", 12, 10, 12, 4),
    Row("hatchet", "brawn", "axe", 4, 2, 4, 1),
    Row("battle axe", "brawn", "axe", 6, 4, 6, 2),
    Row("broad axe", "brawn", "axe", 8, 6, 8, 3),
    Row("sparth axe", "brawn", "axe", 10, 8, 10, 4),
    Row("poleaxe", "brawn", "axe", 12, 10, 12, 4),
    Row("belt knife", "finesse", "knife", 2, None, 3, 1),
    Row("dagger", "finesse", "knife", 4, None, 4, 1),
    Row("sax", "finesse", "knife", 6, None, 6, 2),
    Row("dagger:fencing", "finesse", "fencing", 4, None, 4, 1),
    Row("shortsword:fencing", "finesse", "fencing", 6, None, 6, 2),
    Row("backsword", "finesse", "fencing", 6, None, 6, 2),
    Row("rapier", "finesse", "fencing", 8, None, 8, 3),
    Row("javelin", "finesse", "spear", 6, 4, 6, 3),
    Row("spear", "finesse", "spear", 8, 6, 8, 4),
    Row("pike", "finesse", "spear", 10, 8, 10, 5),
]
each_weapon = pytest.mark.parametrize("row", WEAPONS, ids=[row.name for row in WEAPONS])
GRIPS = [(row.name, row.die, "", row.one_hand) for row in WEAPONS]
GRIPS += [(row.name, row.die, "--grip two", row.two_hands) for row in WEAPONS if row.two_hands]


def duel(lunk="", brawn=12, orc="--finesse 6"):
    given = f"add Lunk --side party --brawn {brawn} --finesse 8 --hp 20 {lunk}\nadd orc --brawn 12 --hp 50 {orc}"
    return Table("olde", given=given)


def probe(table, options=""):
    """Return the die that the attack is made with, and the sum of its modifiers."""
    events = table.do(f"attack Lunk orc -d hit=1,1 -d defense==99 {options}")
    return of(Rolled, events)[0].faces[0].sides, sum(each.amount for each in only(Attacked, events).ruling.modifiers)


def test_there_are_these_24_weapons_and_no_others():
    assert set(Table("olde").state.rules.weapons) == {row.name for row in WEAPONS}


@each_weapon
def test_a_weapon_attacks_with_its_own_check_and_its_size_does_nothing(row):
    table = duel(f'--wield "{row.name}"')
    assert table.state.rules.weapons[row.name].size == row.size
    assert probe(table) == (12 if row.check == "brawn" else 8, 0)


@each_weapon
def test_only_training_in_the_weapons_category_counts(row):
    for category in ("sword", "mace", "axe", "knife", "fencing", "spear"):
        table = duel(f'--wield "{row.name}" --training {category}=2')
        assert probe(table)[1] == (2 if category == row.category else 0)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_training_adds_its_level_to_the_attack_roll_and_nothing_to_damage(level):
    events = duel(f"--wield club --training mace={level}").do("attack Lunk orc -d hit=4,4 -d defense=3,3 -d damage=2")
    assert (only(Attacked, events).ruling.total, only(Damaged, events).amount) == (8 + level, 2)


def test_training_goes_no_higher_than_three():
    assert "training" in duel().refused("add Keen --brawn 6 --finesse 6 --training mace=4").lower()


@pytest.mark.parametrize(("weapon", "die", "grip", "minimum"), GRIPS)
@pytest.mark.parametrize(("over", "penalty"), [(-1, -1), (0, 0), (1, 0)])
def test_brawn_below_the_grips_minimum_costs_attack_and_damage_and_the_die_stays_the_same(
    weapon, die, grip, minimum, over, penalty
):
    table = duel(f'--wield "{weapon}" {grip}', minimum + over)
    assert probe(table)[1] == penalty
    assert only(Damaged, table.do(f"attack Lunk orc -d hit=hit -d damage={die},1")).amount == die + 1 + penalty


@pytest.mark.parametrize(("face", "damage"), [(7, 1), (6, 0), (2, 0)])
def test_each_missing_point_of_brawn_counts_and_damage_is_never_below_zero(face, damage):
    table = duel("--wield greatsword", brawn=6)
    assert probe(table) == (6, -6)
    table.do(f"attack Lunk orc -d hit=hit -d damage={face}")
    assert table["orc"]["hp"] == 50 - damage


@pytest.mark.parametrize("weapon", [row.name for row in WEAPONS if not row.two_hands])
def test_a_weapon_with_no_two_handed_minimum_cannot_be_held_in_two(weapon):
    assert "two hands" in duel().refused(f'wield Lunk "{weapon}" --grip two')


def test_two_hands_leave_no_shield():
    table = duel("--wield greatsword --offhand targe")
    assert table["Lunk"]["offhand"] == "targe"
    assert "both hands" in table.refused("wield Lunk greatsword --grip two --offhand targe")
    table.do("wield Lunk greatsword --grip two")
    assert table["Lunk"]["offhand"] is None


@pytest.mark.parametrize(("weapon", "usual"), [("shortsword", (12, 1)), ("dagger", (8, 2))])
def test_a_shortsword_or_dagger_may_be_used_for_fencing_on_any_attack(weapon, usual):
    table = duel(f"--wield {weapon} --training sword=1 --training knife=2 --training fencing=3")
    assert [probe(table), probe(table, f"--with {weapon}:fencing"), probe(table)] == [usual, (8, 3), usual]


def test_fencing_is_for_one_hand_only():
    assert "one hand" in duel("--wield shortsword --grip two").refused("attack Lunk orc --with shortsword:fencing")


@pytest.mark.parametrize(("dice", "hp"), [("3,4", 50), ("4,4 -d damage=2", 48), ("5,4 -d damage=2", 48)])
def test_a_tie_hits(dice, hp):
    table = duel("--wield club")
    table.do(f"attack Lunk orc -d defense=4,4 -d hit={dice}")
    assert table["orc"]["hp"] == hp


@pytest.mark.parametrize(("finesse", "defense"), [(4, 6), (5, 5), (13, 7)])
def test_the_defence_is_a_finesse_check(finesse, defense):
    events = duel(orc=f"--finesse {finesse}").do("attack Lunk orc -d hit=1,1 -d defense=3,3")
    assert only(Attacked, events).ruling.needs == defense


def test_an_unarmed_attack_is_a_brawn_check():
    assert probe(duel()) == (12, 0)


@pytest.mark.parametrize(
    ("brawn", "faces", "damage"),
    [(10, "1", 1), (10, "6", 3), (10, "7", 4), (10, "10,3", 7), (9, "4", 3), (14, "3,3", 4), (1, "1", 0)],
)
def test_unarmed_damage_is_half_the_brawn_effect_roll_rounded_up(brawn, faces, damage):
    table = duel(brawn=brawn)
    table.do(f"attack Lunk orc -d hit=hit -d damage={faces}")
    assert table["orc"]["hp"] == 50 - damage
