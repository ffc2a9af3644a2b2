"""Blows that a house rule gives keep their own dice in an amendment."""

TWICE_MORE = "when blow over, if natural 1: self attacks again; self attacks again"


def test_a_miss_that_becomes_a_hit_does_not_take_the_next_blows_damage(gm):
    gm.play("init --rules bx\nadd Brom --class fighter --hp 9 --wield sword\nadd orc --hp 40")
    gm(["rules", "add", "flurry", "--rule", TWICE_MORE])
    gm("attack brom orc 1 2 19 5")
    assert gm.status("orc")["hp"] == 35
    assert "damage" in gm.call("amend 5 -d hit.2=19 --yes").err
    told = gm("amend 5 -d hit.2=19 -d damage.new=1 --yes")
    assert told.index("hp 40 → 39") < told.index("hp 39 → 34")


def test_a_blow_that_an_extra_blow_set_off_keeps_its_dice_when_an_earlier_one_falls_away(gm):
    gm.play("init --rules bx\nadd Brom --class fighter --hp 9 --wield sword\nadd orc --hp 40")
    gm(["rules", "add", "flurry", "--rule", TWICE_MORE])
    gm(["rules", "add", "riposte", "--rule", "when blow taken, if natural 2: self attacks attacker"])
    gm("attack brom orc 1 2 19 1 2 20 4")
    assert gm.status("brom")["hp"] == 4
    gm("amend 6 -d hit.2=3 --yes")
    assert gm.status("brom")["hp"] == 5
