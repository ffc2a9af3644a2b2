import msgspec
import pytest

from ledger.core import presets
from ledger.kernel.refusal import Refusal
from tests.support.duel import damage_die, duel, swing
from tests.support.table import Table

D20 = ["house", "bx", "bx-weapons", "odd", "odd-renaissance", "whitebox"]
SPECIALS = [True, False, True, False, False, False]
MANEUVERS = [True, False, False, False, True, False]
DIFFERING = {
    "base": ["bx", "bx", "bx", "odd", "odd", "whitebox"],
    "damage": ["hands", "d6", "hands", "d6", "d6", "variable"],
    "two_weapons": ["stances", "off", "stances", "off", "styles", "off"],
    "axe_bonus": SPECIALS,
    "knockout": SPECIALS,
    "pole_initiative": SPECIALS,
    "large_shields": SPECIALS,
    "bleeding": ["tick", "off", "tick", "off", "off", "off"],
    "disarm": MANEUVERS,
    "break": MANEUVERS,
    "hp_step": [5, 5, 5, 3, 3, 3],
    "breakage": [True, False, False, False, False, False],
}
COMMON = {
    "load": "off",
    "disarm_target": 11,
    "break_target": 16,
    "weight": "lighter",
    "breakage_scale": 100,
    "initiative": "side",
    "ties": "simultaneous",
    "monster_specials": True,
    "flails_ignore_shields": False,
    "bow_bonus": False,
    "pickup": "round",
    "pickup_feet": 10,
    "break_weight": "same",
    "breakage_by": "ac",
    "reach": "all",
    "axe_ac": 7,
}


SWITCHES = [
    "axe_bonus",
    "knockout",
    "pole_initiative",
    "large_shields",
    "disarm",
    "break",
    "breakage",
    "monster_specials",
    "flails_ignore_shields",
    "bow_bonus",
]


def settings(table):
    return msgspec.to_builtins(table.state.rules.settings)


def test_there_are_eight_presets_and_house_is_the_default():
    assert sorted(presets.names()) == sorted([*D20, "tuned", "olde"])
    assert presets.DEFAULT == "house"


def test_tuned_is_house_with_four_changes():
    changes = {"pickup": "after", "disarm_target": 13, "break_target": 13, "axe_ac": 5}
    assert settings(Table("tuned")) == settings(Table("house")) | changes


@pytest.mark.parametrize("name", D20)
def test_each_preset_has_its_published_settings(name):
    assert settings(Table(name)) == COMMON | {key: row[D20.index(name)] for key, row in DIFFERING.items()}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("damage", each) for each in ("d6", "variable", "fighters", "class")],
        *[("two_weapons", each) for each in ("off", "styles", "natural20")],
        *[("bleeding", each) for each in ("off", "lose-round")],
        *[("weight", each) for each in ("heavier", "off")],
        *[("base", each) for each in ("odd", "whitebox")],
        ("initiative", "individual"),
        ("ties", "reroll"),
        ("hp_step", 1),
        ("disarm_target", 13),
        ("break_target", 18),
        ("breakage_scale", 50),
    ],
)
def test_a_setting_changes_in_mid_campaign_and_leaves_the_others_alone(key, value):
    table = duel("house")
    before = settings(table)
    table.do(f"rules set {key}={value}")
    assert settings(table) == before | {key: value}


@pytest.mark.parametrize("key", SWITCHES)
def test_a_switch_goes_on_and_off(key):
    assert [settings(Table("house", f"{key}={word}"))[key] for word in ("on", "off")] == [True, False]


def test_a_changed_setting_counts_from_the_next_blow():
    table = duel("bx", "--wield sword")
    assert damage_die(table) == "1d6"
    table.do("rules set damage=variable")
    assert damage_die(table) == "1d8"


def test_a_table_row_changes_in_mid_campaign():
    table = duel("bx damage=variable", "--wield sword")
    table.do("rules set weapons.sword.damage=1d12")
    assert damage_die(table) == "1d12"


def test_a_rules_file_extends_a_preset_and_can_put_axes_at_2d4(tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text('extends = "bx"\n[settings]\ndamage = "variable"\n[weapons."battle axe"]\ndamage = "2d4"\n')
    table = duel("house", '--wield "battle axe"')
    table.do(f'rules load "{file}"')
    assert settings(table) == settings(Table("bx")) | {"damage": "variable"}
    table.do("attack Ann Bob 19 -d damage=3,4")
    assert table["Bob"]["hp"] == 43


def test_changing_the_base_brings_its_tables():
    table = duel("bx", bob="--ac 9", ann="--hd 3")
    needs = [swing(table).needs]
    table.do("rules set base=whitebox")
    assert [*needs, swing(table).needs] == [17 - 9, 16 - 9]


def test_the_base_cannot_cross_to_olde():
    assert "cannot cross" in Table("bx").refused("rules set base=olde")


@pytest.mark.parametrize("key", [*DIFFERING, *COMMON])
def test_olde_takes_none_of_the_d20_settings(key):
    value = settings(Table("house"))[key]
    assert "no use for" in Table("olde").refused(f"rules set {key}={value}")


@pytest.mark.parametrize("pair", ["hp_step=0", "hp_step=-1", "breakage_scale=-1", "damage=lots", "knockout=maybe"])
def test_an_absurd_value_is_refused(pair):
    with pytest.raises(Refusal, match=pair.partition("=")[0]):
        Table("house", pair)
