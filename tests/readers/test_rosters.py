from contextlib import closing
from pathlib import Path

import pytest

from tests.support.gm import ROOT

CLEAN = (
    "name,class,level,hp,armor,wield,offhand\nZoë,fighter,3,18,chain,mace,shield\nSly,thief,2,7,leather,short sword,\n"
)


def cast_from(gm, data):
    Path("party.csv").write_bytes(data)
    gm.play("init\nadd --from party.csv")
    return [(one["name"], one["hp"], one["ac"], one["main"]) for one in gm.json("status")["combatants"]]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        f"```csv\n{CLEAN}```\n".encode(),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", " , ").encode("utf-8-sig"),
        f"sep=,\nOur party,,\n,,\n{CLEAN}\n,,,,,,\n".replace("\nSly", "\n\nSly").encode(),
        CLEAN.replace("name,class,level,hp,armor,wield", "NAME,Class,Lvl.,Hit Points,Armour,Weapon").encode(),
        CLEAN.replace("18", "18.0").replace("sword,", "sword,-").replace("Zoë", '"Zoë"').encode(),
        CLEAN.replace("offhand", "Shield").replace("shield", "yes").replace("sword,", "sword,no").encode(),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(gm, data):
    assert cast_from(gm, data) == [("Zoë", 18, 4, "mace"), ("Sly", 7, 7, "short sword")]


def test_all_bad_rows_are_listed_at_once_and_nobody_is_added(duel):
    rows = ["Ann,fihgter,1,5,,,", "Bob,thief,1,many,,,", "zoe,elf,1,4,,,", "Cy,elf,1,4,,maul,shield", "Di,elf,1,4,,,,x"]
    Path("party.csv").write_text(CLEAN + "\n".join(rows), encoding="utf-8")
    message = duel.refused("add --from party.csv")
    assert "5 bad rows" in message and '"fighter"' in message and "already called Zoë" in message
    assert all(f"line {number}:" in message for number in range(4, 9))


def test_an_unknown_column_is_named(duel):
    Path("party.csv").write_text("Name,Strenght\nAnn,18\n")
    assert '"Strenght"' in duel.call("add --from party.csv").err


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "no header"),
        (b"name,hp\n", "no rows"),
        (b"PK\x03\x04", "not plain text"),
        (b"name,hp,hits\nA,1,2", "two columns"),
    ],
)
def test_what_is_no_roster_says_why(duel, data, said):
    Path("party.csv").write_bytes(data)
    assert said in duel.refused("add --from party.csv")


def test_the_example_roster_is_the_example_campaigns_party(gm):
    names = [name for name, *_ in cast_from(gm, (ROOT / "examples" / "party.csv").read_bytes())]
    assert names == ["Brom", "Odo", "Hild", "Sly"]


def added(gm, text, options=""):
    Path("foes.csv").write_text(text, encoding="utf-8")
    result = gm.call(f"add --from foes.csv {options}")
    assert result.status == 0, result.err
    return result


@pytest.mark.parametrize(
    ("columns", "cells", "routine"),
    [
        ("Attacks", '"2 x claw (1d3), bite (1d6)"', "2 × claw 1d3, bite 1d6"),
        ("Attacks", '"2 x claw (1d3)\nbite\n(1d6)"', "2 × claw 1d3, bite 1d6"),
        ("Atk,Dam", "2 claws/1 bite,1-3/1-3/1-6", "1d3, bite 1d6"),
        ("#AT,Dmg", "2,1d8", "2 × attack 1d8"),
        ("Damage", "1d4/1d4", "2 × attack 1d4"),
        ("Dam", "2d6", "attack 2d6"),
        ("Atk", "+4", "THAC0 15"),
    ],
)
def test_attacks_and_damage_are_read_as_in_a_stat_line(duel, columns, cells, routine):
    result = added(duel, f"Name,HD,HP,AC,{columns}\nbeast,3,9,5,{cells}\n")
    assert "HD 3, hp 9, AC 5" in result.out and routine in result.out and not result.err


def test_a_rows_own_damage_wins_over_the_option(duel):
    told = added(duel, "Name,HP,Atk,Dam\nbeast,9,2,1d8\n", "--damage 1d4").out
    assert "2 × attack 1d8" in told and "1d4" not in told


def test_a_cell_may_hold_two_figures(duel):
    told = added(duel, "Name,Class,HP\nAnn,Fighter 3,12/20\n").out
    assert "fighter 3, hp 20" in told and "joins with 12 hp" in told
    assert (duel.status("ann")["hp"], duel.status("ann")["max_hp"]) == (12, 20)


@pytest.mark.parametrize("text", ["Name,Class,Level\nAnn,Fighter 3,4", "Name,Max HP,HP\nAnn,30,12/20"])
def test_cells_that_disagree_are_refused(duel, text):
    Path("party.csv").write_text(text)
    assert "Keep one" in duel.refused("add --from party.csv")


def test_a_quoted_cell_may_hold_line_breaks_and_commas(duel):
    text = (
        '"Hit\nPoints",Name,Notes,Gear\n5,Ann,"tall, grim, old,\nslow, deaf","dagger, mace,\nspear\nsling" \n6,Bob,,\n'
    )
    added(duel, text)
    assert [duel.status(name)["hp"] for name in ("ann", "bob")] == [5, 6]
    assert "dagger 1d6; carries mace, spear, sling" in duel("status ann")


@pytest.mark.parametrize("rows", ['Ann,"tall\nBob,short\n', 'Ann,"tall\nBob,"short"\n'])
def test_an_open_quote_does_not_swallow_the_rows_below(duel, rows):
    Path("party.csv").write_text(f"Name,Notes\n{rows}")
    assert "line 2: a quote is not closed" in duel.refused("add --from party.csv")


def test_a_row_of_totals_is_nobody(duel):
    result = added(duel, "Name,HP\nAnn,5\nBob,6\nTotal,11\n")
    assert "Total" not in result.out and "Line 4 of foes.csv is a row of totals" in result.err


def test_a_numbered_row_is_no_comment(duel):
    added(duel, "#,Name,HP\n#1,Ann,5\n# not yet,Bob,5\n")
    assert duel.status("ann")["hp"] == 5 and "Bob" not in duel("status")


def test_only_a_misspelt_column_gets_a_hint(duel):
    own = "Race,Notes,Move,Size,Age,Con,Int,Wis,Cha,Treasure,Alignment,Special,Spells,Gold,Type,Init,Page,Status,Title"
    notes = added(duel, f"Name,Wepon,{own}\nAnn\n").err
    assert notes.count("Did you mean") == 1 and 'Did you mean "weapon"?' in notes


def sheets_from(gm, text):
    Path("party.csv").write_text(text, encoding="utf-8")
    gm.play("init\nadd --from party.csv")
    with closing(gm.open()) as campaign:
        return list(campaign.state().on_stage.values())


@pytest.mark.parametrize("headings", ["INT,WIS,CON,CHA", "Int.,Wis.,Con.,Char", "Intelligence,Wisdom,Constitution,Chr"])
def test_abilities_and_hirelings_reach_the_sheet(gm, headings):
    wat, orc = sheets_from(gm, f"Name,{headings},Hireling\nWat,9,13 (+1),16,7,✓\norc,,,,,no\n")
    sheet = wat.sheet
    assert (sheet.intelligence, sheet.wisdom, sheet.constitution, sheet.charisma) == (9, 13, 16, 7)
    assert (sheet.hireling, wat.side, orc.sheet.hireling, orc.side) == (True, "party", False, "foes")


@pytest.mark.parametrize("cell", ["1700", '"1,700"', "1700/2000", '"1,700 / 2,000"', "1700 XP"])
def test_xp_is_what_a_party_member_has_earned_and_what_a_foe_is_worth(gm, cell):
    cast = sheets_from(gm, f"Name,Class,XP\nAnn,fighter,{cell}\norc,,10\n")
    assert [(one.tallies, one.sheet.xp) for one in cast] == [({"xp": 1700}, 0), ({}, 10)]


def test_columns_that_say_which_xp_they_hold(gm):
    cast = sheets_from(gm, "Name,Class,Earned,XP,XP Value\nAnn,fighter,1700,,20\norc,,,10,\n")
    assert [(one.tallies, one.sheet.xp) for one in cast] == [({"xp": 1700}, 20), ({}, 10)]
    Path("party.csv").write_text("Name,Class,Earned,XP\nBob,thief,900,1200\n")
    assert "XP earned is given as 1200 and 900" in gm.refused("add --from party.csv")


def test_a_foes_total_xp_and_a_score_in_words_are_left_out(gm):
    cast = sheets_from(gm, "Name,Count,Int,XP,Total XP\norc,2,Low,10,20\n")
    assert [(one.tallies, one.sheet.xp, one.sheet.intelligence) for one in cast] == [({}, 10, 10)] * 2


def test_a_row_that_names_a_monster_brings_its_entry(gm):
    cast = sheets_from(gm, "Name,Class,Attacks\nghoul,,1 x bite (1d8)\ntroll chief,,1 x club (1d8)\nWolf,thief,\n")
    assert [(one.sheet.kind, one.sheet.hit_dice.whole) for one in cast] == [("ghoul", 2), ("troll chief", 1), (None, 1)]
    assert [(each.damage, each.on_hit[0].name) for each in cast[0].sheet.strikes] == [("1d8", "paralysis")]


def test_bold_cells_and_full_width_digits_are_read_as_plain_ones(gm):
    gm("init")
    Path("a.md").write_text(
        "| **Name** | Class | Level | HP |\n|-|-|-|-|\n| **Brom** | fighter | ３ | **21** |", "utf-8"
    )
    gm("add --from a.md")
    brom = gm.status("brom")
    assert (brom["name"], brom["level"], brom["hp"]) == ("Brom", 3, 21)


def test_a_number_in_scientific_notation_is_refused_with_the_cause(gm):
    gm("init")
    Path("a.csv").write_text("Name,Class,HP,Earned\nBrom,fighter,21,1.2E+05")
    assert 'line 2: XP earned is "1.2E+05", in scientific notation' in gm.refused("add --from a.csv")


def test_a_stray_full_stop_among_the_equipment_is_passed_over(gm):
    assert cast_from(gm, b'name,class,hp,equipment\nAnn,fighter,5,"sword, ."\n') == [("Ann", 5, 9, "sword")]
