"""Tests that a power is recorded like any other ruling, with every figure that it used."""

import shutil

import pytest
from msgspec.structs import replace

from ledger.core import presets
from ledger.model.tables import Career, Level
from ledger.readers.catalogue import entries
from tests.release.pins import GOLDEN


@pytest.fixture
def bitten(gm):
    gm.play("""
        init --rules bx
        add Brom --class fighter --level 4 --hp 22 --wield sword
        add Lir --class elf --hp 9
        meet ghoul --hp 9
        attack ghoul brom 15 2 3 1 2 --with bite
    """)
    return gm


def test_explain_gives_the_power_its_rule_and_its_chance(bitten):
    page = bitten("explain 5")
    assert "ghoul's paralysis: save against paralysis or paralysed for 2d4 turns" in page
    assert "the chance of that was 55%" in page and "B/X" in page


def test_amending_the_save_takes_the_paralysis_away(bitten):
    bitten("amend 5 -d save=19 --yes")
    assert bitten.status("brom")["conditions"] == []
    assert bitten.json("audit")["differences"] == []


def test_a_player_is_asked_for_their_own_save(bitten):
    bitten("undo")
    bitten("set brom dice=table")
    assert "Brom's save roll" in bitten.refused("attack ghoul brom 15 2 --with bite")


def test_players_learn_of_a_power_only_what_they_saw(bitten):
    bitten.play("""
        attack ghoul lir 20 1 --with bite
        meet troll --hp 30 --as brute
        hurt brute 30 1 3
        meet wraith --as shape
        attack lir shape 20 --with sword
        meet "red dragon" --as wyrm
        meet "giant rat"
        attack rat lir 20 1
    """)
    queries = ["log --players", "status wyrm --players", "status brute --players", "report", "odds wyrm lir --players"]
    shown = "".join(map(bitten, [*queries, *(f"explain {n} --players" for n in range(5, 14))]))
    assert "Brom: paralysed" in shown
    for secret in ("is an elf", "spares", "troll", "rises", "regenerat", "silver", "breath", "dragon", "disease"):
        assert secret in bitten("log") + bitten("status wyrm") or secret in ("troll", "dragon")
        assert secret not in shown, secret


def test_an_old_campaign_meets_a_troll_and_a_wight_and_audits_clean_after_the_packaged_data_change(gm, monkeypatch):
    shutil.copy(GOLDEN / "house.affray", gm.path)
    gm.play("""
        add Ulf --class fighter --level 4 --hp 40 --wield sword
        tally ulf xp 9000
        meet troll --as Grum --hp 30
        meet wight --as Pale
        hurt grum 9
        attack pale ulf 20
        wait 5 rounds --force
    """)
    assert (gm.status("grum")["hp"], gm.status("ulf")["tallies"]["xp"]) == (27, 6000)
    weaker = [replace(each, text="AC 9, HD 1") for each in entries.built_in("monsters")]
    career = Career({str(level): Level(level, level) for level in range(1, 9)})
    changed = replace(presets.tables(), classes={"fighter": career})
    monkeypatch.setattr(entries, "built_in", lambda section: weaker)
    monkeypatch.setattr(presets, "tables", lambda: changed)
    gm("meet troll --as Runt")
    assert gm.status("runt")["ac"] == 9
    assert gm.json("audit")["differences"] == []
