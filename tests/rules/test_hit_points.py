import pytest

from ledger.core.adopted_tables import TablesAdopted
from ledger.core.dice_supply import DiceSupply, Typed
from ledger.game.combatants.add import Add
from ledger.game.deciding import decide
from ledger.model.details import Details, Newcomer
from tests.support.duel import dice, duel
from tests.support.table import Table


def rolled(base, options, faces):
    table = Table(base)
    return dice(table.do(f"add Ann {options} -d hp={faces}"))["hp"], table["Ann"]["hp"]


@pytest.mark.parametrize(("base", "whole", "half"), [("bx", 8, 4), ("odd", 6, 3), ("whitebox", 6, 3)])
def test_a_monster_rolls_the_bases_hit_die_or_half_of_it(base, whole, half):
    assert rolled(base, "", "5") == (f"1d{whole}", 5)
    assert rolled(base, "--hd 3", "1,2,6") == (f"3d{whole}", 9)
    assert rolled(base, "--hd 1/2", "3") == (f"1d{half}", 3)


@pytest.mark.parametrize(("hd", "faces", "hp"), [("2+1", "3,4", 8), ("1-1", "5", 4), ("1-1", "2", 1), ("1-1", "1", 1)])
def test_the_plus_or_minus_counts_once_and_leaves_at_least_1_hp(hd, faces, hp):
    assert rolled("bx", f"--hd {hd}", faces)[1] == hp


@pytest.mark.parametrize(
    ("name", "sides"),
    [("fighter", 8), ("dwarf", 8), ("cleric", 6), ("elf", 6), ("halfling", 6), ("magic-user", 4), ("thief", 4)],
)
def test_a_class_rolls_its_own_die_each_level_in_bx_and_d6_elsewhere(name, sides):
    found = [rolled(base, f"--class {name} --level 2", "3,4") for base in ("bx", "odd", "whitebox")]
    assert found == [(f"2d{sides}", 7), ("2d6", 7), ("2d6", 7)]


def test_stated_hit_points_are_not_rolled():
    table = Table("bx")
    assert dice(table.do("add Ann --hd 4 --hp 3")) == {}
    assert (table["Ann"]["hp"], table["Ann"]["max_hp"]) == (3, 3)


@pytest.mark.parametrize("base", ["bx", "odd", "whitebox"])
@pytest.mark.parametrize(("damage", "hp", "state"), [(49, 1, "up"), (50, 0, "dead"), (55, 0, "dead")])
def test_0_hp_or_less_is_dead_and_shows_as_0(base, damage, hp, state):
    table = duel(base)
    table.do(f"attack Ann Bob 19 --damage {damage}")
    assert (table["Bob"]["hp"], table["Bob"]["state"]) == (hp, state)


@pytest.mark.parametrize(
    ("name", "level", "formula"),
    [
        *[("fighter", 9, "9d8"), ("fighter", 12, "9d8+6"), ("fighter", 20, "9d8+22"), ("dwarf", 12, "9d8+9")],
        *[("cleric", 10, "9d6+1"), ("elf", 10, "9d6+2"), ("magic-user", 14, "9d4+5"), ("thief", 11, "9d4+4")],
    ],
)
def test_past_ninth_level_bx_gives_flat_hit_points(name, level, formula):
    assert rolled("bx", f"--class {name} --level {level}", ",".join("1" * 9))[0] == formula


def test_the_other_bases_keep_a_die_a_level():
    assert rolled("odd", "--class fighter --level 12", ",".join("1" * 12)) == ("12d6", 12)


@pytest.mark.parametrize("option", ["--hp", "--max-hp"])
def test_stated_hit_points_win_at_any_level(option):
    assert Table("bx", given=f"add Ann --class fighter --level 12 {option} 40")["Ann"]["hp"] == 40


@pytest.mark.parametrize(("level", "formula", "tables_logged"), [(9, "9d8+9", False), (12, "9d8+15", True)])
def test_the_rules_work_out_the_dice_and_log_the_tables_only_if_they_need_them(level, formula, tables_logged):
    details = Details({"class_name": "fighter", "level": level, "constitution": 13})
    supply = DiceSupply("2.1", [Typed(1)] * 9)
    events = decide(Table("bx").state, Add((Newcomer("Orm", None, details),)), supply, 2).events
    assert dice(events) == {"hp": formula}
    assert any(isinstance(event, TablesAdopted) for event in events) == tables_logged


def hurt_pair():
    return Table("bx", given="add Ann --hp 10 --max-hp 20\nadd Bob --hp 3 --max-hp 5")


@pytest.mark.parametrize(
    ("fields", "hp", "max_hp"),
    [
        *[("hp=+2", 12, 20), ("hp=2", 2, 20), ("hp=+15", 25, 25), ("hp=+1d4+1 -d 3", 14, 20), ("hp=4 hp=+2", 6, 20)],
        *[("max_hp=+5", 10, 25), ("max_hp=−12", 8, 8), ("max_hp=-50", 1, 1), ("max_hp=-1d6 -d =4", 10, 16)],
        *[("max_hp=+1d8 hp=+1d8 -d 6", 16, 26), ("hp=+11 max_hp=+1", 21, 21)],
    ],
)
def test_a_sign_makes_a_change(fields, hp, max_hp):
    table = hurt_pair()
    table.do(f"set Ann {fields}")
    assert (table["Ann"]["hp"], table["Ann"]["max_hp"]) == (hp, max_hp)


@pytest.mark.parametrize(
    ("fields", "said"), [("hp=-2", "hurt NAME 2"), ("hp=+12 max_hp=+1", "more than"), ("hp=+1 hp=+2", "twice")]
)
def test_a_doubtful_change_is_refused(fields, said):
    assert said in hurt_pair().refused(f"set Ann {fields}")


def test_a_change_is_to_each_of_a_group_and_raises_none_of_its_dead():
    table = hurt_pair()
    table.do("set foes hp=+1")
    assert (table["Ann"]["hp"], table["Bob"]["hp"]) == (11, 4)
    table.do("hurt Bob 4")
    table.do("set foes hp=+1")
    assert (table["Ann"]["hp"], table["Bob"]["state"]) == (12, "dead")


def test_a_signed_ac_and_a_newcomers_signed_hp_are_the_figures_themselves():
    table = Table("bx", given="add Ann --hp +4 --ac 5\nset Ann ac=+2")
    assert (table["Ann"]["hp"], table["Ann"]["ac"]) == (4, 2)


def test_an_amendment_to_an_earlier_blow_carries_through_a_change(gm):
    gm.play("init\nadd Ann --hp 20\nhurt Ann 1d10 8\nset Ann hp=+2")
    gm("amend 3 -d 5 --yes")
    assert gm.status("Ann")["hp"] == 17
    assert gm.json("audit")["differences"] == []
