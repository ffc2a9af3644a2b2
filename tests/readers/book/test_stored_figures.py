"""Book entries and plans are stored as figures, so a change to a reader cannot change them."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from ledger.game.combatants.add import try_adding
from ledger.kernel.refusal import Refusal
from ledger.model.book import Entry
from ledger.queries.book import all_entries, whole
from ledger.readers.book import monster_reading, spells
from ledger.readers.book.trials import with_figures
from ledger.readers.effects import effect_phrases, effects, phrases
from ledger.readers.files.books import loading
from ledger.readers.sheets import sheet_fields
from tests.release.pins import GOLDEN
from tests.support.table import Table

BOOK = """
[monsters]
hag = "AC 6, HD 3*, hp 9, Att 2 x claw (1d4 + paralysis) or 1 x breath (2d6 fire), SV F5, NA 1d3; Special: hates bells"
crone = { like = "hag", stats = "AC 2, Special: paralysis for 1d6 rounds; regenerates 2; immune to ordinary fire" }
[spells]
zap = "magic-user 1, 2 rounds; 1d6 a level cold damage; save against spells for half; on a foe: blinded"
"big zap" = { like = "zap", stats = "magic-user 2; 3d6 damage; it hums" }
[items]
tonic = "uses up oil; heals 1d6+1"
[wandering]
fen = "1-2: 1d6 hags; 3-4: a cold wind, and the crone"
"""
PREPARATION = """
add Mira --class magic-user --level 5 --hp 20
give mira 3 oil
book load own.toml
plan lair crone --count 2 --as Nan --wield "mace +1" --carry rope --hd 5 --trait plant
plan pit grub "AC 8, HD 1, Att 1 x bite (1d4 + poison), Special: poison, save +2" --hp 3
"""
USES = [
    "meet hag --appearing",
    "meet crone",
    "meet lair",
    "meet pit",
    "cast mira zap",
    "cast mira big zap",
    "use mira tonic",
    "explore --table fen",
]


@pytest.fixture
def prepared(gm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.toml").write_text(BOOK, encoding="utf-8")
    gm.play(f"init --rules bx{PREPARATION}")
    return gm


def table_of(gm):
    table = Table("bx")
    with closing(gm.open()) as campaign:
        table.state = campaign.state()
    return table


def break_the_readers(monkeypatch):
    def refuse(*arguments):
        raise Refusal("This reader has changed.", "Write it another way.")

    monkeypatch.setattr(monster_reading, "read_stat_block", refuse)
    monkeypatch.setattr(phrases, "read", refuse)
    monkeypatch.setattr(effects, "clauses", refuse)
    monkeypatch.setattr(effect_phrases, "read", refuse)
    for option in ("wield", "carry", "hd", "hp"):
        monkeypatch.setitem(sheet_fields.FIELDS, option, refuse)


@pytest.mark.parametrize("line", USES)
def test_a_changed_reader_does_not_change_what_was_stored(prepared, monkeypatch, line):
    on_the_day = table_of(prepared).resolve(line)[1].command
    break_the_readers(monkeypatch)
    assert table_of(prepared).resolve(line)[1].command == on_the_day
    assert "has changed" in prepared.refused("meet ghoul")


def test_a_reader_that_learns_a_phrase_applies_it_only_once_the_entry_is_loaded_again(prepared, monkeypatch):
    monkeypatch.setitem(phrases.TOPICS, "regeneration", r"hates bells|regenerat\w+")
    assert "regenerates" not in prepared.json("book hag")["entry"]["traits"]
    prepared("book load own.toml")
    assert "regenerates" in prepared.json("book hag")["entry"]["traits"]


def test_a_plan_meets_what_the_same_words_would(prepared):
    table = table_of(prepared)
    planned = table.resolve("meet lair --appearing --carry sack --trait person --side Fen")[1].command
    options = '--as Nan --wield "mace +1" --carry rope,sack --hd 5 --trait plant,person --side Fen'
    assert planned.newcomers == table.resolve(f"meet crone --appearing {options}")[1].command.newcomers


def test_a_planned_side_is_spelt_as_it_is_on_the_day(prepared):
    prepared.play("plan camp orc --side redhand --hireling\nadd Chief --side RedHand\nmeet camp")
    assert prepared.status("orc")["side"] == "RedHand"


def test_a_plan_whose_weapon_has_left_the_rules_is_refused_until_it_is_given_another(prepared):
    Path("ours.toml").write_text('extends = "bx"\n[weapons.scimitar]\nlike = "sword"', encoding="utf-8")
    prepared.play("rules load ours.toml\nplan camp orc --wield scimitar\nrules load bx")
    assert "scimitar" in prepared.refused("meet camp")
    prepared("meet camp --wield club")


def test_a_variant_and_a_plan_follow_a_model_that_is_amended(prepared):
    prepared.play("meet lair\nmeet crone")
    Path("own.toml").write_text(BOOK.replace("hp 9", "hp 14, ML 11"), encoding="utf-8")
    prepared("amend 4 --yes -- book load own.toml")
    assert prepared.status("crone")["hp"] == 14
    assert {one.sheet.morale for one in table_of(prepared).state.everyone if one.sheet.kind} == {11}
    assert prepared.json("audit")["differences"] == []


def test_a_variants_own_move_takes_away_none_of_its_models_powers():
    table = Table("bx")
    text = "shade: AC 5, HD 2, MV 60, immune to cold\nquick shade: like shade, MV 150"
    table.state = loading.with_entries(table.state, loading.read(table.state, text, "own.txt", [], try_adding).entries)
    table.do("meet quick shade --hp 5")
    (one,) = table.state.everyone
    assert (one.sheet.immune, one.sheet.remarks) == (("cold",), "MV 150")


def test_every_built_in_entry_is_the_same_when_built_from_stored_figures():
    state = Table("bx").state
    built_in = all_entries(state)
    stored = msgspec.json.encode([replace(with_figures(state, entry), text="") for entry in built_in])
    own = replace(state, book=msgspec.json.decode(stored, type=tuple[Entry, ...]))
    for entry, copy in zip(built_in, own.book, strict=True):
        assert whole(own, copy)[1][1:] == whole(state, entry)[1][1:], entry.name


def test_the_example_in_the_docs_is_what_is_stored():
    page = (Path(__file__).parents[3] / "docs/format.md").read_text(encoding="utf-8")
    example = json.loads(re.search(r"(?s)```json\n(.*?)```", page)[1])
    entry = Entry(example["section"], example["name"], example["text"], example["like"])
    assert json.loads(msgspec.json.encode(with_figures(Table().state, entry))) == example


def test_text_stored_by_the_release_that_cannot_be_read_now_refuses_only_its_own_use(gm, monkeypatch):
    shutil.copy(GOLDEN / "abbey.affray", gm.path)
    with closing(sqlite3.connect(gm.path)) as database:
        (body,) = database.execute("SELECT body FROM events WHERE type = 'EntriesLoaded'").fetchone()
    assert "figures" not in body
    break_the_readers(monkeypatch)
    assert "has changed" in gm.refused("meet cellar")
    assert "frost lance" in gm("book export")
    assert "cellar" in gm("plan")
    gm("hurt mira 1")
    assert gm.json("audit")["differences"] == []


def test_a_spell_that_cannot_be_read_does_not_hide_the_others():
    table = Table("bx", given="add Odo --class cleric --level 2 --hp 9")
    state = replace(table.state, book=(Entry("spells", "mumble", "cleric 1, a while"),))
    assert "cure light wounds" in [spell.name for spell in spells.on_list(state, state.everyone[0])]
