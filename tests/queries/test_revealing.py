"""A secret foe's part may be told once it has left the stage."""

import pytest

FOUGHT = """
init --set breakage=off
add Brom --class fighter --hp 12 --wield sword
add ogre --hd 4 --hp 3 --damage 1d10 --secret
add spy --hp 3 --secret
attack ogre brom 19 7
note --secret the ogre was paid
attack brom ogre 19 4
fight end
"""


@pytest.fixture
def fought(gm):
    gm.play(FOUGHT)
    return gm


def test_one_who_died_in_secret_is_revealed_with_their_past_and_nothing_else(fought):
    assert "ogre" not in fought("log --players")
    assert "ogre: revealed" in fought("set ogre secret=no")
    told = fought("log --players")
    assert "ogre hits Brom" in told and "DEAD: ogre" in told
    assert "spy" not in told and "paid" not in told and "HD 4" not in told
    assert fought.json("audit")["differences"] == []
    fought("undo")
    assert "ogre" not in fought("log --players --all")


def test_one_who_got_away_comes_back_in_the_open_and_can_be_hidden_again(fought):
    fought.play("set spy secret=no\nenter spy")
    assert "spy" in fought("status --players")
    fought("set spy secret=yes")
    assert "spy" not in fought("log --players")


@pytest.mark.parametrize("line", ["set ogre hp=1", "set ogre secret=no hp=1", "set troll secret=no"])
def test_nothing_else_can_be_set_of_the_gone(fought, line):
    assert "Nobody here" in fought.refused(line)
