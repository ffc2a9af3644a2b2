"""Each rule of the library, through the real deciders with typed dice. A test is named after its rule."""

import pytest

from ledger.game.attack.blows import Attacked
from ledger.game.effects.unapplied import Reminded
from ledger.readers.rules import library
from tests.support.duel import bonus, damage_die, dealt, dice, swing
from tests.support.table import Table, of, only

FIGHTER = "--class fighter --level 2 --wield sword"


@pytest.fixture
def playing(request):
    """Give a function that sets up Ann against Bob, under the rule that the test is named after."""
    name = request.node.originalname.removeprefix("test_").replace("_", "-")

    def table(ann=FIGHTER, bob="--wield club", rules="bx", more=""):
        ann_hp, bob_hp = ("" if "--hp" in each else "--hp 50" for each in (ann, bob))
        cast = f"add Ann --side party {ann_hp} {ann}\nadd Bob --side foes {bob_hp} {bob}"
        return Table(*rules.split(), given=f"rules add {name}\n{cast}\n{more}")

    return table


def one(table, name):
    return next(each for each in table.state.on_stage.values() if each.name == name)


def marks(table, name):
    return [mark.label for mark, _ in one(table, name).conditions]


def needs(table, who="Bob Ann"):
    return swing(table, who=who).needs


def test_each_rule_has_a_test_a_credit_and_a_description():
    tested = {name.removeprefix("test_").replace("_", "-") for name in globals()}
    assert len(library.names()) == 29
    for name, rule in library.rules().items():
        assert name in tested
        assert rule.by
        assert rule.about


def test_top_damage_on_a_20(playing):
    table = playing(f"{FIGHTER} --str 16")
    assert dealt(table, "20") == 6 + 2
    assert dealt(table, "19 1") == 1 + 2


def test_fumble_table(playing):
    table = playing(more="add Cai --side party --hp 9")
    assert "table" not in dice(table.do("attack Ann Bob 1 -d check=10"))
    table.do("attack Ann Bob -d check=11 -d table=18 -d hit=1,19 -d damage=2")
    assert table["Cai"]["hp"] == 7
    table.do("attack Ann Bob -d check=11 -d table=20 -d hit=1,19 -d damage=3")
    assert table["Ann"]["hp"] == 47
    table.do("attack Ann Bob 1 -d check=11 -d table=6")
    assert one(table, "Ann").hands.main is None
    table.do("attack Ann Bob 1 -d check=11 -d table=14 -d duration=3")
    assert marks(table, "Ann") == ["blinded"]


def test_shields_shall_be_splintered(playing):
    table = playing(f'{FIGHTER} --offhand "shield +1"')
    assert dealt(table, "19 4", "Bob Ann") == 4
    assert dealt(table, "19 4 --may shields", "Bob Ann") == 0
    assert str(one(table, "Ann").hands.offhand) == "shield"
    assert dealt(table, "19 4 --may shields", "Bob Ann") == 0
    assert one(table, "Ann").hands.offhand is None
    assert dealt(table, "19 4 --may shields", "Bob Ann") == 4


@pytest.mark.parametrize(("gear", "ac"), [("", 9), ("--helm", 8), ("--armor chain", 6), ("--armor chain --helm", 5)])
def test_helmets_and_ac(playing, gear, ac):
    assert needs(playing(f"{FIGHTER} {gear}")) == 19 - ac


def test_helmet_stops_a_critical(playing):
    table = playing(f"{FIGHTER} --helm")
    assert dealt(table, "19 4 --may helmet", "Bob Ann") == 4
    assert dealt(table, "20 4 --may helmet", "Bob Ann") == 0
    assert dealt(table, "20 4 --may helmet", "Bob Ann") == 4
    table.do("give Ann magic helmet")
    assert [dealt(table, "20 4 --may helmet", "Bob Ann") for _ in range(2)] == [0, 4]
    table.do("fight end")
    table.do("enter Bob")
    table.do("surprise -d party=3 -d foes=3")
    assert list(table.state.surprised) == ["party"]


def test_weapon_notches(playing):
    table = playing("--class fighter --wield dagger")
    for face in (3, 4, 2, 1):
        table.do(f"attack Ann Bob {face}")
    assert one(table, "Ann").hands.main.counts == (("notches", 3),)
    table.do("use Ann better quality")
    table.do("attack Ann Bob 3")
    assert one(table, "Ann").hands.main is not None
    table.do("attack Ann Bob 2")
    assert [each.name for each in one(table, "Ann").broken] == ["dagger"]


@pytest.mark.parametrize(("armor", "soaked"), [("leather", 1), ("chain", 2), ("plate", 3)])
def test_armour_soaks_damage(playing, armor, soaked):
    table = playing(f"{FIGHTER} --armor {armor}")
    assert needs(table) == 10
    assert [dealt(table, f"10 {face}", "Bob Ann") for face in (6, 1)] == [6 - soaked, 1]
    table.do("give Ann great helm")
    assert dealt(table, "10 6", "Bob Ann") == 5 - soaked


@pytest.mark.parametrize(
    ("weapon", "foe", "to_hit", "damage"),
    [
        ("mace", "--armor chain", 2, 0),
        ("mace", "", 0, 0),
        ("mace", "--trait skeleton", 2, 0),
        ("handaxe", "--armor leather", 1, 0),
        ("handaxe", "", 0, 1),
        ("sword", "", 1, 0),
        ("sword", "--armor plate", 0, 0),
    ],
)
def test_weapon_against_armour(playing, weapon, foe, to_hit, damage):
    table = playing(f"--wield {weapon}", foe)
    assert (bonus(table), dealt(table, "19 2")) == (to_hit, 2 + damage)


def test_death_and_dismemberment(playing):
    def felled(faces, gear=""):
        table = playing(f"{FIGHTER} --hp 2 --max-hp 20 {gear}")
        table.do(f"attack Bob Ann 19 5 {faces}")
        return table, one(table, "Ann").standing, marks(table, "Ann")

    assert felled("-d table=1,1")[1:] == ("dead", [])
    assert felled("-d table=1,2 -d save=20 -d duration=2")[1:] == ("unconscious", ["dying"])
    assert felled("-d table=2,2 -d save=20")[1:] == ("unconscious", ["severed limb"])
    assert felled("-d table=4,4 -d duration=3,3")[1:] == ("unconscious", [])
    assert felled("-d table=4,4", "--helm")[1:] == ("up", ["stunned"])
    table, *how = felled("-d table=6,6 -d hp=2,3")
    assert (how, table["Ann"]["hp"]) == (["up", ["rallied"]], 5)
    table.do("fight end -d duration=1,1")
    assert (one(table, "Ann").standing, marks(table, "Ann")) == ("unconscious", [])


@pytest.mark.parametrize(
    ("harm", "standing"),
    [
        ("5 -d duration=2", "unconscious"),
        ("14 -d save=12 -d duration=2", "unconscious"),
        ("6 -d save=11", "dead"),
        ("15", "dead"),
    ],
)
def test_save_at_deaths_door(playing, harm, standing):
    table = playing(f"{FIGHTER} --hp 5")
    table.do(f"hurt Ann {harm}")
    assert one(table, "Ann").standing == standing
    if standing == "unconscious":
        table.do("wait 2 turns")
        assert (one(table, "Ann").standing, table["Ann"]["hp"]) == ("up", 1)


def test_negative_hit_points_by_level(playing):
    table = playing(f"{FIGHTER} --hp 5", "--hp 5")
    table.do("hurt Ann,Bob 6")
    assert [one(table, name).standing for name in ("Ann", "Bob")] == ["unconscious", "dead"]
    table.do("hurt Ann 1")
    assert one(table, "Ann").standing == "unconscious"
    table.do("hurt Ann 1")
    assert one(table, "Ann").dead


def test_cleave(playing):
    table = playing(bob="--hp 1", more="add orc --count 2 --hp 1")
    assert len(of(Attacked, table.do("attack Ann Bob 19 1 19 1"))) == 2
    assert [one(table, name).dead for name in ("Bob", "orc1", "orc2")] == [True, True, False]


def test_exploding_damage(playing):
    table = playing()
    assert dealt(table, "20 6 6 2") == 14
    assert dealt(table, "19 6") == 6


def test_binding_wounds(playing):
    table = playing(f"{FIGHTER} --hp 10 --max-hp 20", more="add Cai --side party --hp 9")
    table.do("attack Bob Ann 19 2")
    assert "a fight is going on" in table.refused("use Cai bind wounds Ann 3")
    table.do("fight end")
    table.do("use Cai bind wounds Ann 3")
    assert table["Ann"]["hp"] == 10
    assert "not marked to bind" in table.refused("use Cai bind wounds Ann 3")


def test_firing_into_melee(playing):
    table = playing("--wield shortbow --dex 18", more="add Cai --side party --hp 9")
    assert bonus(table) == 3
    first, second = of(Attacked, table.do("attack Ann Bob 10 10 4 --if into"))
    assert (first.ruling.total, second.ruling.total, table["Cai"]["hp"]) == (10 + 3 - 4, 10, 5)


def test_parry_in_place_of_attacking(playing):
    table = playing(more="round 6 1")
    table.do("use Ann parry")
    assert needs(table) == 12
    assert "cannot attack" in table.refused("attack Ann Bob 19 1")
    table.do("round 6 1")
    assert needs(table) == 10
    table.do("attack Ann Bob 2")
    assert "have acted" in table.refused("use Ann parry")


def test_the_d30(playing):
    table = playing()
    assert dice(table.do("attack Ann Bob 27 1 --if d30"))["hit"] == "1d30"
    assert dice(table.do("save Ann spells 12 --if d30"))["save"] == "1d20"
    table.do("session end")
    assert dealt(table, '19 29 --if "d30 damage"') == 29


def test_manoeuvre_or_damage(playing):
    table = playing()
    assert only(Reminded, table.do("attack Ann Bob 20 --if stunt")).text == "the stunt comes off"
    assert dealt(table, "19 3 --if stunt") == 3
    assert dealt(table, "19 3 --if stunt --may manoeuvre") == 0
    assert dealt(table, "19 3 --may manoeuvre") == 3


def test_grappling_by_hit_dice(playing):
    table = playing()
    table.do("use Ann grapple Bob 2")
    assert of(Reminded, table.do("use Ann grapple Bob 19 -d table=2,2,4"))
    table.do("use Ann grapple Bob 19 -d table=3,2,4")
    assert marks(table, "Bob") == ["pinned"]
    table.do("use Ann grapple Bob 19 -d table=1,2,4")
    assert marks(table, "Ann") == ["delayed"]


def test_slow_weapons_open_the_fight(playing):
    table = playing('--wield "two-handed sword"')
    table.do("round 1 6")
    assert table.order == [["Ann"], ["Bob"]]
    table.do("round 6 1")
    assert table.order == [["Bob"], ["Ann"]]


def test_burning_oil_that_dies_down(playing):
    table = playing(more="round 6 1\ngive Ann 2 oil")
    table.do("use Ann throw oil Bob 19")
    assert [dice(table.do(f"round 6 1 -d table={face}"))["table"] for face in (4, 3, 2)] == ["1d6", "1d6", "1d4"]
    assert (table["Bob"]["hp"], marks(table, "Bob")) == (50 - 1 - 4 - 3 - 2, [])
    table.do("use Ann throw oil Bob 19")
    table.do("use Bob beat the flames")
    assert dice(table.do("round 6 1 -d table=4"))["table"] == "1d4"


def test_spear_set_against_a_charge(playing):
    assert dealt(playing("--wield spear"), "19 7 --if braced") == 14
    assert damage_die(playing("--wield spear --offhand shield")) == "1d6"


def test_weapon_effects_on_a_19(playing):
    table = playing("--wield handaxe")
    table.do("attack Ann Bob 20 1")
    table.do("attack Ann Bob 19 1 -d save=14")
    assert marks(table, "Bob") == []
    table.do("attack Ann Bob 19 1 -d save=13")
    assert marks(table, "Bob") == ["stunned"]


def test_two_handed_knockdown(playing):
    assert "check" not in dice(playing().do("attack Ann Bob 19 1"))
    table = playing('--wield "two-handed sword"')
    table.do("attack Ann Bob 19 1 -d check=2")
    assert marks(table, "Bob") == []
    table.do("attack Ann Bob 19 1 -d check=1")
    assert marks(table, "Bob") == ["prone"]


@pytest.mark.parametrize(
    ("ann", "thac0"), [("--class fighter --level 9", 14), ("--class cleric --level 9", 18), ("--hd 9", 12)]
)
def test_only_fighters_get_better_at_hitting(playing, ann, thac0):
    table = playing(ann)
    assert needs(table, "Ann Bob") - bonus(table) == thac0 - 9


@pytest.mark.parametrize(
    ("class_", "dice_by_size"),
    [("fighter", ["1d6", "1d8", "1d10"]), ("cleric", ["1d4", "1d6", "1d8"]), ("thief", ["1d6", "1d6", "1d6"])],
)
def test_class_damage_with_a_small_weapon_column(playing, class_, dice_by_size):
    weapons = ("dagger", "sword", '"two-handed sword"')
    assert [damage_die(playing(f"--class {class_} --wield {each}")) for each in weapons] == dice_by_size


@pytest.mark.parametrize(("level", "die"), [(14, "1d8"), (15, "1d10")])
def test_a_bigger_die_at_level_15(playing, level, die):
    assert damage_die(playing(f"--class fighter --level {level} --wield sword", rules="bx damage=variable")) == die


def test_axes_at_2d4(playing):
    assert dice(playing("--wield handaxe", rules="bx damage=variable").do("attack Ann Bob 19 1 1"))["damage"] == "2d4"
    assert damage_die(playing("--wield handaxe")) == "1d6"


def test_crossbows_reload(playing):
    table = playing("--wield crossbow", more="round 6 1\nattack Ann Bob 2\nround 6 1")
    assert "reloaded" in table.refused("attack Ann Bob 2")
    table.do("round 6 1")
    table.do("attack Ann Bob 2")
