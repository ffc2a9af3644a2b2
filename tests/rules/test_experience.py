import pytest

from ledger.game.level import LevelGained
from tests.support.table import Table, only

BROM = "add Brom --class fighter --hp 9 --wield sword\n"


def earned(lines):
    return Table("bx", given=BROM + lines.replace("; ", "\n"))["Brom"]["tallies"].get("xp")


@pytest.mark.parametrize(
    ("lines", "xp"),
    [
        ("meet orc --hp 1; hurt orc 1; award", 10),
        ("meet orc --hp 1; hurt orc 1; award; fight start; fight end; award --xp 1", 11),
        ("meet orc --hp 1; leave orc --as captive; award", 10),
        ("meet orc --hp 1; fight start; leave orc --as fled; fight end; enter orc; hurt orc 1; award", 10),
        ("meet orc --hp 1; fight start; hurt orc 1; fight end; tally brom xp 7; award --xp 1", 8),
        ("add Sly --class thief --hp 4; meet orc --hp 1; hurt orc 1; tally brom xp 7; award", 12),
        ("add Sly --class thief --hp 4; meet orc --hp 1; hurt orc 1; tally party xp 7; award --xp 2", 8),
        ("meet orc --hp 1; hurt orc 1; tally party xp -3; award", 7),
        ("meet orc --hp 1; fight start; hurt orc 1; fight end; set brom earned=100; award", 110),
        ("meet orc --hp 1; fight start; fight end; award --xp 1", 1),
        ("rules set xp_per_gp=2; award --gp 50", 100),
    ],
)
def test_each_foe_is_counted_once_since_the_last_award_or_tally(lines, xp):
    assert earned(lines) == xp


@pytest.mark.parametrize(
    ("scores", "xp"),
    [
        ("elf --int 16 --str 13", 110),
        ("elf --int 18 --str 12", 100),
        ("elf --int 3", 100),
        ("halfling --str 13", 105),
        ("halfling --str 13 --dex 13", 110),
        ("cleric --wis 5 --str 18", 80),
        ("thief --dex 13 --hireling", 52),
    ],
)
def test_prime_requisites(scores, xp):
    assert Table("bx", given=f"add X --hp 5 --class {scores}\naward --xp 100")["X"]["tallies"]["xp"] == xp


def test_gold_is_shared_among_the_living_with_a_hireling_counting_half():
    t = Table("bx", given=f"{BROM}add Wat --hireling --hp 4\nadd Ann --class elf --hp 1\nhurt ann 1\naward --gp 100")
    assert [t[name]["tallies"].get("gp") for name in ("Brom", "Wat", "Ann")] == [66, 33, None]
    assert t.state.fund == {"gp": 1}


@pytest.mark.parametrize(
    ("sheet", "faces", "gain"),
    [
        ("fighter --con 3", 2, 1),
        ("fighter --con 18", 2, 5),
        ("fighter --con 18", "=2", 2),
        ("dwarf --level 9 --con 18", "", 3),
    ],
)
def test_the_hit_points_of_a_new_level(sheet, faces, gain):
    t = Table("bx", given=f"add X --hp 5 --max-hp 20 --earned 999999 --class {sheet}")
    assert only(LevelGained, t.do(f"level X {faces}")).hp == gain
    assert (t["X"]["hp"], t["X"]["max_hp"]) == (5 + gain, 20 + gain)


def test_there_is_no_level_past_the_table():
    assert "no level 9" in Table("bx", given="add X --hp 5 --class halfling --level 8").refused("level X 3")


def test_con_counts_in_rolled_hit_points():
    assert Table("bx", given="add X --class thief --level 2 --con 16 -d hp=1,2")["X"]["hp"] == 7


def test_setting_xp_on_a_party_member_gets_a_note():
    assert "earned=" in Table("bx", given="add X --class thief --hp 4\nset x xp=900").notes[0]


def test_voiding_the_last_blow_changes_the_award_that_followed(gm):
    gm.play(f"init --rules bx\n{BROM}meet orc --count 2 --hp 1\na brom o1 20 1\na brom o2 20 1\nfight end\naward")
    gm("amend 5 --void --yes")
    assert gm.status("brom")["tallies"]["xp"] == 10 and gm.json("audit")["differences"] == []
