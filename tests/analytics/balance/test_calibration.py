import pytest

from tests.support.gm import GM

PLAY = """
add Brom --class fighter --hp 50 --armor plate --wield sword
add Elf --class elf --hp 50 --wield "sword +1"
add orc --count 3 "AC 6, HD 1 (3 hp)" --wield spear
attack brom o1 1 {d1000}
attack o1 brom 1 {d1000}
attack o2 brom 1 {d1000}
undo
attack elf o1 1
attack brom o1 18 --choose
then damage 4 {d1000}
attack elf o2 18 4
attack o3 brom miss
"""
OCCASIONS = [(42, 3, 2), (84, 4, 4), (42, 3, 2)]
"""Length, weight and hardness: two fumbles and a kill. The magic sword is exempt, and one fumble was undone."""
ATTACKS = 6


def rate(scale):
    breaks = sum(min(1000, length * hardness * scale // (100 * weight)) for length, weight, hardness in OCCASIONS)
    return breaks / 1000 / ATTACKS


@pytest.fixture(params=["on", "off"])
def gm(request, tmp_path):
    gm = GM(tmp_path / "test.affray")
    d1000 = "-d breakage=999" if request.param == "on" else ""
    gm.play(f"init --set breakage={request.param}" + PLAY.format(d1000=d1000))
    return gm


def test_the_scale_is_the_one_that_a_plain_count_finds(gm):
    before = gm.path.read_bytes()
    for wanted in (3, 100, 500):
        found = gm.json(f"calibrate --one-in {wanted}")
        assert (found["attacks"], found["occasions"], found["few"]) == (ATTACKS, len(OCCASIONS), True)
        least = min(abs(rate(scale) - 1 / wanted) for scale in range(1, 5000))
        assert abs(rate(found["breakage_scale"]) - 1 / wanted) == pytest.approx(least)
        assert found["one_in"] == pytest.approx(1 / rate(found["breakage_scale"]))
    assert gm.path.read_bytes() == before


def test_calibrate_warns_and_prints_a_line_that_gives_the_rate(gm):
    told, found = gm("calibrate --one-in 100"), gm.json("calibrate --one-in 100")
    assert "so few" in told and "without the face (1)" in told and found["command"] in told
    gm(found["command"])
    assert gm.json("calibrate --one-in 100")["current_one_in"] == found["one_in"]


def test_a_rate_out_of_reach_gives_no_scale(gm):
    for wanted, nearest in ((1, 2), (1_000_000, 6000)):
        found = gm.json(f"calibrate --one-in {wanted}")
        assert (found["breakage_scale"], found["one_in"]) == (None, nearest)
        assert "cannot be reached" in gm(f"calibrate --one-in {wanted}")


def test_calibrate_says_when_there_is_no_data(tmp_path):
    empty, olde = GM(tmp_path / "empty.affray"), GM(tmp_path / "olde.affray")
    empty("init")
    olde("init --rules olde")
    assert empty.json("calibrate --one-in 500")["breakage_scale"] is None
    assert "No data" in empty("calibrate --one-in 500")
    assert "range" in empty.refused("calibrate --one-in 0")
    assert "no random breakage" in olde.refused("calibrate --one-in 500")


def test_claws_and_arrows_leave_the_rate_for_each_melee_weapon_roll_alone(gm):
    before = gm.json("calibrate --one-in 100")
    gm.play(
        'add cat "AC 9, HD 1 (4 hp), Att 1 x claw (1d2)"\nadd archer --hp 4 --wield shortbow\n'
        + "attack cat brom 2\n" * 120
        + "attack archer brom 2"
    )
    after = gm.json("calibrate --one-in 100")
    assert (before["melee_rolls"], after["melee_rolls"], after["attacks"]) == (4, 4, ATTACKS + 121)
    assert after["melee_scale"] == before["melee_scale"] < after["breakage_scale"] / 10
    assert after["melee_one_in"] == pytest.approx(4 / (ATTACKS * rate(after["breakage_scale"])))
    assert f"breakage_scale={after['melee_scale']}\n" in gm("calibrate --one-in 100")


def test_calibrate_takes_a_number_of_sessions(gm):
    gm.play("session end\nattack brom o3 2")
    found = gm.json("calibrate --every 4")
    assert found["sessions"] == 2
    assert ATTACKS * rate(found["breakage_scale"]) == pytest.approx(2 / 4, abs=0.002)
    assert "about once in 4 sessions" in gm("calibrate --every 4")
    for line in ("calibrate", "calibrate --every 4 --one-in 100"):
        assert "--every 4" in gm.refused(line)
