"""What `attack --with` names tells the players no more than they know."""

import pytest

from tests.support.gm import GM


def test_a_minus_is_hidden_though_they_do_not_own_the_weapon(duel):
    assert "mace -1" in duel('attack brom orc 19 2 --with "mace -1"')
    seen = duel("log --players")
    assert "mace" in seen and "mace -1" not in seen


DRAGON = (
    'init --rules house\nadd Brom --class fighter --hp 9 --wield mace --offhand shield\nmeet "red dragon" --count 1'
)


@pytest.mark.parametrize(
    "blows", ["attack brom red 20 2 --with sword", "attack brom red 20 --with sword --choose\nthen damage 2"]
)
def test_a_disguised_weapon_that_is_drawn_looks_like_a_plain_one(tmp_path, blows):
    seen = []
    for at, gift in enumerate(["sword", '"sword +1 (dragons)" --as sword']):
        gm = GM(tmp_path / f"{at}.affray")
        gm.play(f"{DRAGON}\ngive brom {gift}\n{blows}")
        seen.append(gm("status brom --players --json"))
        assert "dragons" not in gm("log --players") + gm("log --players --json") + gm("explain 5 --players")
    assert seen[0] == seen[1]
    assert gm.status("red")["max_hp"] - gm.status("red")["hp"] == 2 + 3


def test_the_odds_of_a_stowed_weapon_count_its_powers(gm):
    gm.play(f'{DRAGON}\ngive brom "sword +1 (dragons)"')
    stowed = gm("odds brom red --with sword")
    gm("wield brom sword")
    assert stowed == gm("odds brom red")


def test_a_cursed_weapon_stays_in_hand(duel):
    duel('give brom "dagger -1"')
    assert "now wields" in duel("attack brom orc 19 2 --with dagger")
    assert "now wields" not in duel("log --players")
    assert "cannot be rid of" in duel.refused("wield brom sword")
