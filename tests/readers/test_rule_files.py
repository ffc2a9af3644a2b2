from pathlib import Path

import pytest

from ledger.core import presets
from ledger.kernel.refusal import Refusal
from ledger.readers.files import rule_files
from ledger.readers.settings.rule_changes import from_pairs
from ledger.readers.settings.shapes import setting_names
from tests.support.gm import ROOT

EXAMPLE = ROOT / "examples" / "house-rules.toml"


def test_a_file_changes_settings_and_adds_or_changes_weapons_armour_and_classes(gm):
    gm(["init", "--rules", EXAMPLE])
    gm.play('add Pal --class paladin --armor scale --wield sabre -d hp=10\nadd orc --hp 20 --wield "battle axe"')
    assert {key: gm.status("pal")[key] for key in ("hp", "ac", "main")} == {"hp": 10, "ac": 6, "main": "scimitar"}
    gm("attack orc pal 19 4 3")
    assert gm.status("pal")["hp"] == 3
    assert gm.json("odds pal orc")["bleed"] == 1 / 8


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("preset", presets.names())
def test_an_export_reads_back_as_the_same_rules(preset, whole):
    changes = ["weapons.club.damage=2d3", "armor.ring mail.like=leather"]
    if preset != "olde":
        changes += ["base=odd", "hp_step=4"]
    rules = from_pairs(presets.preset(preset), changes)
    assert rule_files.read(rule_files.export(rules, whole), "x") == rules != presets.preset(preset)


def test_an_export_lists_only_what_differs(duel):
    assert duel("rules export") == 'extends = "house"\n\n[settings]\nbreakage = false\n'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[settings]\nbleding = 'tick'", ["line 3", '"bleeding"']),
        ("[settings]\n\nweight = 'havier'", ["line 4", '"heavier"']),
        ("[settings]\nhp_step = 0", ["line 3", "hp_step cannot be 0"]),
        ("[settings]\nhp_step = 'five'", ["line 3", "must be a whole number"]),
        ("[settings]\nhp_step = 2.5", ["line 3", "must be a whole number"]),
        ("[settings]\ndisarm = 3", ["line 3", "true or false"]),
        ("[settings]\nbase = 'olde'", ["line 3", "cannot cross"]),
        ("disarm = false", ["line 2", "under [settings]"]),
        ("[wepons.sword]\ndamage = '1d8'", ["line 2", '"weapons"']),
        ("[weapons.mace]\nhands = 1\n[weapons.sword]\nhands = 3", ["line 5", "1 or 2"]),
        ("[weapons.sword]\ndamge = '1d8'", ["line 3", '"damage"']),
        ("[weapons.swrod]\ndamage = '1d8'", ["line 2", "new row", '"sword"']),
        ("[weapons.sword]\ndamage = 8", ["line 3", "dice in quotes"]),
        ("[weapons.sword]\ndamage = '__import__(1)'", ["line 3", "Cannot read the dice"]),
        ("[weapons.sword]\nweight_lb = 0", ["line 3", "cannot be 0"]),
        ("[weapons.sword]\nfamily = 'blnt'", ["line 3", '"blunt"']),
        ("[weapons.sword]\nuse = 'both'", ["line 2", "ranges"]),
        ("[classes.monk]\nlike = 'theif'", ["line 2", '"thief"']),
        ("[classes.thief]\nlevels = []", ["line 3", "0 entries"]),
        ("[settings\n", ["not TOML", "line 2"]),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_the_nearest_word(text, said):
    with pytest.raises(Refusal) as refusal:
        rule_files.read(f"extends = 'house'\n{text}", "ours.toml")
    assert all(part in str(refusal.value) for part in ["ours.toml", *said]), refusal.value


@pytest.mark.parametrize(("text", "said"), [("", "which preset"), ("extends = 'hose'", '"house"')])
def test_a_file_must_name_its_preset(text, said):
    with pytest.raises(Refusal, match=said):
        rule_files.read(text, "ours.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_a_windows_editor_reads_the_same(encoding):
    text = EXAMPLE.read_text().replace("\n", "\r\n").replace('"house"', "“House”").replace("[armor", "[Armour")
    Path("ours.toml").write_bytes(text.encode(encoding))
    assert rule_files.load(Path("ours.toml"), None, []) == rule_files.load(EXAMPLE, None, [])


def test_changes_count_from_that_action_on_and_old_rulings_audit_clean(duel):
    duel.play("attack brom orc 15 2")
    assert "no face 8" in duel.refused("attack brom orc 15 8")
    duel(["rules", "load", EXAMPLE])
    duel("attack brom orc 15 8")
    assert duel.json("audit")["differences"] == []


def test_a_row_that_someone_uses_outlives_the_file_that_added_it(duel):
    duel(["rules", "load", EXAMPLE])
    duel.play("wield brom scimitar\nset brom armor=scale")
    assert "scimitar stays" in duel.call("rules load bx").err
    assert duel.status("brom")["ac"] == 6
    assert "paladin" not in duel("rules export")


def test_another_base_brings_its_tables_and_keeps_the_house_rules(duel):
    duel.play("rules set weapons.mace.weight_lb=9\nrules set base=whitebox")
    rules = duel.open().state().rules
    assert (rules.weapons["mace"].weight_lb, rules.weapons["dagger"].damage, rules.base.naturals) == (9, "1d6-1", False)


def test_olde_takes_no_setting_and_no_campaign_crosses_to_it(duel):
    assert "cannot cross" in duel.refused("rules load olde")
    with pytest.raises(Refusal, match="no use for"):
        from_pairs(presets.preset("olde"), ["disarm=on"])


def test_show_says_each_rule_in_force_in_a_line_with_its_author(duel):
    duel("rules set disarm_target=13")
    lines = {line.split()[0]: line for line in duel("rules show").splitlines()}
    assert "reaches 13" in lines["disarm=on"] and lines["disarm=on"].endswith("(Oakes Spalding)")
    assert lines["knockout=on"].endswith("(JB of B/X Blackrazor)")
    assert "breakage" in lines["Off:"] and "breakage=off" not in lines
    assert list(duel.json("rules show")["settings"]) == setting_names()


def test_weapons_lists_the_dice_of_the_rules_in_force(duel):
    def dice():
        return {row["weapon"]: row["damage"] for row in duel.json("rules weapons")["weapons"]}

    assert (dice()["dagger"], dice()["maul"]) == ("1d6", "1d8")
    duel("rules set damage=variable")
    assert dice()["dagger"] == "1d4"


def test_oldes_options_have_a_heading_of_their_own(gm):
    for command, option in (("add", "--brawn"), ("attack", "--kind")):
        assert option in gm(f"{command} --help").split("Dungeons of Olde:")[1].split("\n\n")[0]


def test_the_tables_for_levels_can_be_changed_before_any_ruling_has_needed_them(gm):
    gm.play("init\nadd Brom --class fighter --level 4 --hp 20\ntally brom xp 9000\nmeet wraith")
    assert "fighter.levels.3.xp=3333" in gm("rules set tables.classes.fighter.levels.3.xp=3333")
    gm("rules set base=odd")
    gm("attack wraith brom 20 1")
    assert gm.status("brom")["tallies"]["xp"] == 3333
    assert "xp = 3333" in gm("rules export") and gm.json("audit")["differences"] == []


def test_curly_quotes_inside_a_text_are_kept_through_an_export():
    text = 'extends = "bx"\n[rules.big]\nabout = "The “big” blow"\nwhen = "hit"\nthen = "double damage"'
    rules = rule_files.read(text, "ours.toml")
    assert rules.standing["big"].about == "The “big” blow"
    assert rule_files.read(rule_files.export(rules), "again.toml") == rules
