"""What `attack --with` names tells the players no more than they know."""


def test_a_minus_is_hidden_though_they_do_not_own_the_weapon(duel):
    assert "mace -1" in duel('attack brom orc 19 2 --with "mace -1"')
    seen = duel("log --players")
    assert "mace" in seen and "mace -1" not in seen


def test_players_are_not_told_that_a_disguised_weapon_is_drawn(duel):
    duel('give brom "dagger +1" --as dagger')
    assert "now wields" in duel("attack brom orc 19 2 --with dagger")
    assert "now wields" not in duel("log --players")
